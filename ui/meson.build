gtk = dependency('gtk4', version: '>= 4.8', required: get_option('gui'), include_type: 'system')
adwaita = dependency('libadwaita-1', version: '>= 1.2', required: get_option('gui'), include_type: 'system')
if not gtk.found() or not adwaita.found()
  subdir_done()
endif

# The model needs no display.
app_sources = files(
  'model/backup.c',
  'model/choice.c',
  'model/crop-frame.c',
  'model/drawing.c',
  'model/edits.c',
  'model/export.c',
  'model/focus.c',
  'model/framing.c',
  'model/history.c',
  'model/inputs.c',
  'model/job.c',
  'model/layer.c',
  'model/names.c',
  'model/painters.c',
  'model/paper.c',
  'model/photo-list.c',
  'model/preferences.c',
  'model/project.c',
  'model/recovery.c',
  'model/session.c',
  'model/shape-draft.c',
  'model/styles.c',
  'model/usage.c',
  'model/viewport.c',
  'model/wording.c',
)
app_sources += files(
  'application.c',
  'canvas/canvas-cells.c',
  'canvas/canvas-focus.c',
  'canvas/canvas-input.c',
  'canvas/canvas-proof.c',
  'canvas/canvas-sheet.c',
  'canvas/canvas-snapshot.c',
  'canvas/canvas-view.c',
  'canvas/canvas.c',
  'canvas/framer.c',
  'views/cell-panel.c',
  'views/crop-dialog.c',
  'views/export-dialog.c',
  'views/help-window.c',
  'views/library-panel.c',
  'views/library-view.c',
  'views/mosaic-view.c',
  'views/paper-group.c',
  'views/settings-panel.c',
  'views/shape-panel.c',
  'views/shapes-view.c',
  'views/start-page.c',
  'widgets/chooser.c',
  'widgets/crop-area.c',
  'widgets/helpers.c',
  'widgets/input-list.c',
  'widgets/job-bar.c',
  'widgets/paper-rows.c',
  'widgets/photo-choice.c',
  'widgets/photo-drag.c',
  'widgets/problem-bar.c',
  'widgets/setting-choice.c',
  'widgets/setting-control.c',
  'widgets/setting-compose.c',
  'widgets/setting-focus.c',
  'widgets/setting-number.c',
  'widgets/setting-row.c',
  'widgets/setting-style.c',
  'widgets/status-bar.c',
  'widgets/thumbnail.c',
  'widgets/tiling.c',
  'window/window-actions.c',
  'window/window-messages.c',
  'window/window-saving.c',
  'window/window.c',
)

gnome = import('gnome')
app_schema = application_id + '.gschema.xml'
app_schemas = gnome.compile_schemas(depend_files: app_schema)
app_resources = gnome.compile_resources('resources', 'resources.gresource.xml',
  source_dir: ['.', '../data/icons/hicolor'],
  dependencies: app_schemas,
  c_name: 'app',
  extra_args: '--manual-register',
)

# The compiler flags any call that is newer than the oldest versions we run on.
app_base = declare_dependency(
  dependencies: [engine, gtk, adwaita],
  include_directories: include_directories('.'),
  compile_args: [
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
    '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  ],
)
app_library = static_library('mosaic-app', app_sources, app_resources, dependencies: app_base,
  c_pch: 'widgets/precompiled.h',
)
app = declare_dependency(link_with: app_library, dependencies: app_base)

mosaic_gui = executable('mosaic-gui', 'main.c', program_parts, dependencies: app, win_subsystem: 'windows', install: true)

install_data(app_schema, install_dir: get_option('datadir') / 'glib-2.0/schemas')
