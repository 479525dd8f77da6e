describe = executable('describe', 'completions.c', 'main.c', 'man.c', 'options.c',
  link_with: cli_library,
  dependencies: engine,
)

descriptions = {}
foreach reader, place : {
  'man': ['mosaic.1', get_option('mandir') / 'man1'],
  'bash': ['mosaic', get_option('datadir') / 'bash-completion/completions'],
  'zsh': ['_mosaic', get_option('datadir') / 'zsh/site-functions'],
  'fish': ['mosaic.fish', get_option('datadir') / 'fish/vendor_completions.d'],
}
  descriptions += {
    reader: custom_target(reader, output: place[0], command: [describe, reader], capture: true,
      install: true, install_dir: place[1],
    ),
  }
endforeach

options_page = custom_target('options-page', output: 'options.md', command: [describe, 'manual'], capture: true)
kept_options_page = meson.project_source_root() / 'docs/options.md'
run_target('update-options', command: ['cp', options_page, kept_options_page])
