<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="32" columns="8">
 <image source="../../assets/dungeon/tiles.png" width="128" height="64"/>
</tileset>
