<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/mosaic/Mosaic">
    <file>style.css</file>
    <file>gtk/help-overlay.ui</file>
    <file>views/cell-panel.ui</file>
    <file>views/crop-dialog.ui</file>
    <file>views/export-dialog.ui</file>
    <file>views/library-panel.ui</file>
    <file>views/library-view.ui</file>
    <file>views/mosaic-view.ui</file>
    <file>views/settings-panel.ui</file>
    <file>views/shape-panel.ui</file>
    <file>views/shapes-view.ui</file>
    <file>views/start-page.ui</file>
    <file>widgets/input-list.ui</file>
    <file>widgets/job-bar.ui</file>
    <file>widgets/photo-choice.ui</file>
    <file>widgets/problem-bar.ui</file>
    <file>window/window.ui</file>
    <file>gschemas.compiled</file>
  </gresource>
  <gresource prefix="/app/mosaic/Mosaic/icons/scalable/actions">
    <file alias="crop-symbolic.svg">icons/crop-symbolic.svg</file>
    <file alias="focus-symbolic.svg">icons/focus-symbolic.svg</file>
    <file alias="shapes-symbolic.svg">icons/shapes-symbolic.svg</file>
  </gresource>
  <gresource prefix="/app/mosaic/Mosaic/icons/scalable/apps">
    <file alias="app.mosaic.Mosaic.svg">scalable/apps/app.mosaic.Mosaic.svg</file>
    <file alias="app.mosaic.Mosaic-symbolic.svg">symbolic/apps/app.mosaic.Mosaic-symbolic.svg</file>
  </gresource>
</gresources>
