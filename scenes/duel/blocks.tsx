<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="blocks" tilewidth="16" tileheight="16" tilecount="2" columns="0" objectalignment="bottom">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="stone">
  <image source="../../assets/duel/stone.png" width="16" height="16"/>
 </tile>
 <tile id="1" type="grass">
  <image source="../../assets/duel/grass.png" width="16" height="16"/>
 </tile>
</tileset>
