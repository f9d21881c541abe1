<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="props" tilewidth="192" tileheight="176" tilecount="12" columns="0" objectalignment="bottom">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="oak">
  <image source="../../assets/woodland/oak.png" width="160" height="176"/>
 </tile>
 <tile id="1" type="maple">
  <image source="../../assets/woodland/maple.png" width="160" height="176"/>
 </tile>
 <tile id="2" type="pine">
  <image source="../../assets/woodland/pine.png" width="112" height="176"/>
 </tile>
 <tile id="3" type="bush">
  <image source="../../assets/woodland/bush.png" width="56" height="44"/>
 </tile>
 <tile id="4" type="rock">
  <image source="../../assets/woodland/rock.png" width="48" height="36"/>
 </tile>
 <tile id="5" type="stump">
  <image source="../../assets/woodland/stump.png" width="40" height="32"/>
 </tile>
 <tile id="6" type="cottage">
  <image source="../../assets/woodland/cottage.png" width="192" height="176"/>
 </tile>
 <tile id="7" type="lantern" x="0" y="0" width="32" height="64">
  <image source="../../assets/woodland/lantern.png" width="64" height="64"/>
 </tile>
 <tile id="8" type="campfire" x="0" y="0" width="40" height="48">
  <image source="../../assets/woodland/campfire.png" width="160" height="48"/>
 </tile>
 <tile id="9" type="glowcap">
  <image source="../../assets/woodland/mushroom.png" width="24" height="28"/>
 </tile>
 <tile id="10" type="owl" x="0" y="0" width="32" height="40">
  <image source="../../assets/woodland/owl.png" width="64" height="40"/>
 </tile>
 <tile id="11" type="hero" x="0" y="0" width="32" height="48">
  <image source="../../assets/woodland/hero.png" width="192" height="144"/>
 </tile>
</tileset>
