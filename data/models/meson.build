model_dir = get_option('datadir') / meson.project_name() / 'models'
config.set_quoted('MOSAIC_MODEL_DIR', model_dir)
install_data('yunet_n_320_320.LICENSE', install_dir: model_dir)

fetch_model = find_program(meson.project_source_root() / 'scripts/fetch-model')
model_search = run_command(fetch_model, '--check',
  env: get_option('models') == '' ? {} : {'MOSAIC_MODELS': get_option('models')},
  check: false,
)
model_environment = {}
if model_search.returncode() == 0
  model = model_search.stdout().strip()
  install_data(model, install_dir: model_dir)
  model_environment = {'MOSAIC_MODELS': import('fs').parent(model)}
else
  warning('The face model will not be installed. Run scripts/fetch-model, then meson setup --reconfigure.')
endif
meson.add_devenv(model_environment)
