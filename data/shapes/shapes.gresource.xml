<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/mosaic/shapes">
    <file>square.mcs</file>
    <file>brick.mcs</file>
    <file>hexagon.mcs</file>
    <file>circle.mcs</file>
    <file>triangle.mcs</file>
    <file>diamond.mcs</file>
    <file>puzzle.mcs</file>
    <file>scale.mcs</file>
    <file>star.mcs</file>
  </gresource>
</gresources>
