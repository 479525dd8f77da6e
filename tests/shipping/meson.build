# What is installed beside the programs. A check whose tool is missing is skipped aloud.
with_tools = find_program('with-tools.sh')
shipping_checks = {
  'man-page': ['mandoc', files('check-man-page.sh'), descriptions['man'], mosaic_cli],
  'bash-completion': ['bash', files('check-completion.sh'), 'bash', descriptions['bash']],
  'zsh-completion': ['zsh', files('check-completion.sh'), 'zsh', descriptions['zsh']],
  'fish-completion': ['fish', files('check-completion.sh'), 'fish', descriptions['fish']],
  'arrows': ['python3', 'python3', '-B', files('test_arrows.py')],
  'count-tests': ['python3', 'python3', '-B', files('test_count_tests.py')],
  'fetch-model': ['curl python3', 'python3', '-B', files('test_fetch_model.py')],
  'languages': ['localedef', files('check-languages.sh'), po_folder, mosaic_cli],
}
if is_variable('mosaic_gui')
  # Mosaic has no home page. Older versions neither ask for one nor know the name of that complaint.
  appstreamcli = find_program('appstreamcli', version: '>= 1.0', required: false)
  leniency = appstreamcli.found() ? ['--override=url-homepage-missing=info'] : []
  shipping_checks += {
    'desktop-file': ['desktop-file-validate', 'desktop-file-validate', desktop_file],
    'metainfo': ['appstreamcli', 'appstreamcli', 'validate', '--no-net', leniency, metainfo_file],
    'mime-types': ['update-mime-database gio vips', files('check-mime-types.sh'), mime_file, mosaic_cli],
    'app-man-page': ['mandoc', files('check-man-page.sh'), app_man_page],
  }
endif

foreach name, arguments : shipping_checks
  test(name, with_tools, args: arguments, env: model_environment + catalogue_environment, depends: catalogues,
    suite: 'shipping', timeout: 300,
  )
endforeach
