if not is_variable('mosaic_gui')
  subdir_done()
endif

# The tests keep away from the user's desktop: its settings, its session bus and its screen reader.
app_environment = environment(model_environment + {
  'MOSAIC_PROGRAM': mosaic_cli.full_path(),
  'MOSAIC_GUI_PROGRAM': mosaic_gui.full_path(),
  'GSETTINGS_SCHEMA_DIR': meson.project_build_root() / 'ui',
  'GSETTINGS_BACKEND': 'memory',
  'DBUS_SESSION_BUS_ADDRESS': 'disabled:',
  'GIO_USE_VFS': 'local',
  'GTK_A11Y': 'test',
  'GDK_BACKEND': 'x11',
  'GDK_SCALE': '1',
  'GSK_RENDERER': 'cairo',
  'LC_ALL': 'C.UTF-8',
  'LANGUAGE': '',
})
app_test_support = [test_support, app]

test('app-wording', executable('test-app-wording', 'test-wording.c', dependencies: app_test_support))
test('app-geometry', executable('test-app-geometry', 'test-geometry.c', dependencies: app_test_support))
foreach name : ['model', 'look', 'projects', 'saving']
  test('app-' + name, executable('test-app-' + name, 'test-@0@.c'.format(name), 'studio.c', dependencies: app_test_support),
    env: app_environment, depends: mosaic_cli, timeout: 900,
  )
endforeach

xvfb_run = find_program('xvfb-run', required: false)
gtk_x11 = dependency('gtk4-x11', required: false, include_type: 'system')
if xvfb_run.found() and gtk_x11.found() and find_program('xdotool', required: false).found()
  # Fontconfig and GIO lose memory of their own, and their stacks are too short to tell from ours.
  window_environment = app_environment
  window_environment.set('LSAN_OPTIONS', 'detect_leaks=0')
  foreach name : ['window', 'look-window', 'choice-window', 'poster-window']
    window_test = executable('test-' + name, 'test-' + name + '.c', 'driver.c', 'studio.c',
      dependencies: [app_test_support, gtk_x11],
    )
    # Two that start together could pick the same display.
    test(name, xvfb_run, args: ['--auto-servernum', '--server-args=-screen 0 1600x1200x24', window_test],
      suite: 'window', env: window_environment, depends: [mosaic_cli, mosaic_gui, app_schemas], timeout: 1800,
      is_parallel: name == 'window',
    )
  endforeach
else
  test('window', find_program('sh'), args: ['-c', 'echo Skipped: it needs xvfb-run and xdotool.; exit 77'], suite: 'window')
endif
