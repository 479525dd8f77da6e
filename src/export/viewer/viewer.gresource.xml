<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/viewer">
    <file>cells.js</file>
    <file>leaflet-licence.txt</file>
    <file>leaflet.css</file>
    <file>leaflet.min.js</file>
    <file>page.html</file>
    <file>painter.js</file>
    <file>pyramid.js</file>
    <file>spotlight.js</file>
    <file>viewer.css</file>
    <file>viewer.js</file>
    <file>words.js</file>
  </gresource>
</gresources>
