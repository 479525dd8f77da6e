project('mosaic', 'c',
  version: '2.0.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'optimization=3', 'debug=true'],
)

cc = meson.get_compiler('c')
is_linux = host_machine.system() == 'linux'
application_id = 'app.mosaic.Mosaic'

# Contraction stays off so that every compiler and instruction set rounds alike. The two -fno flags change no
# value; they let loops with square roots and selects vectorise.
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-ffp-contract=off',
  '-fno-math-errno',
  '-fno-trapping-math',
  '-Wno-unused-parameter',
  '-Wmissing-prototypes',
  '-Wshadow',
  '-Wformat-security',
  language: 'c',
)
# Without it a function cannot be chosen by the processor when the program starts.
if not cc.has_function_attribute('ifunc')
  add_project_arguments('-DMOSAIC_LACKS_IFUNC', language: 'c')
endif
if host_machine.system() == 'darwin'
  # Its locale.h lacks the locales of a thread.
  add_project_arguments('-include', 'xlocale.h', language: 'c')
endif
if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

gio = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
json_glib = dependency('json-glib-1.0', include_type: 'system')
vips = dependency('vips', version: '>= 8.14', include_type: 'system')

config = configuration_data()
config.set_quoted('MOSAIC_VERSION', meson.project_version())
config.set_quoted('MOSAIC_APPLICATION_ID', application_id)
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('MOSAIC_PREFIX', get_option('prefix'))
config.set_quoted('MOSAIC_PROGRAM_DIR', get_option('bindir'))
config.set_quoted('MOSAIC_LOCALE_DIR', get_option('localedir'))

i18n = import('i18n')

# What every program is linked with.
program_parts = []
if host_machine.system() == 'windows'
  subdir('packaging/windows')
  program_parts = windows_resources
  # Threads get stacks as large as on Linux.
  add_project_link_arguments('-Wl,--stack,8388608', language: 'c')
endif

subdir('po')
subdir('data/models')
subdir('src')
subdir('ui')
subdir('data')

cmocka = dependency('cmocka', required: get_option('tests'), include_type: 'system')
if cmocka.found()
  subdir('tests')
endif
if cmocka.found() and is_linux
  subdir('bench')
endif
