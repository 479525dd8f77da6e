<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/cuda">
    <file>kernels.fatbin</file>
    <file>bound.fatbin</file>
  </gresource>
</gresources>
