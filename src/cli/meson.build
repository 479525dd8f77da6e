cli_sources = files('arguments.c', 'commands.c', 'files.c', 'help.c', 'interrupt.c', 'options.c', 'terminal.c')
cli_sources += files('cell-flags.c', 'document-flags.c', 'generate.c', 'outputs.c', 'project-commands.c')
cli_sources += files('sample-command.c')
cli_sources += files('library-edit.c', 'library-show.c')
cli_sources += files('shape-commands.c')

cli_library = static_library('mosaic-cli', cli_sources, dependencies: engine)
cli_main = files('main.c')
mosaic_cli = executable('mosaic', cli_main, link_with: cli_library, dependencies: engine, install: true)
