<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="app.mosaic.Mosaic" path="/app/mosaic/Mosaic/">
    <key name="window-width" type="i">
      <default>1280</default>
      <summary>The window's width</summary>
    </key>
    <key name="window-height" type="i">
      <default>800</default>
      <summary>The window's height</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximised</summary>
    </key>
    <key name="recent-projects" type="aay">
      <default>[]</default>
      <summary>The paths of the projects that were opened or saved last</summary>
    </key>
    <key name="export-format" type="s">
      <default>".jpg"</default>
      <summary>The suffix of the last export</summary>
    </key>
  </schema>
</schemalist>
