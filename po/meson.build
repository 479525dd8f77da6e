# scripts/translations keeps the template and the languages up to date.
catalogues = i18n.gettext(meson.project_name(), preset: 'glib')[0]
po_folder = meson.current_source_dir()
catalogue_environment = {'MOSAIC_LOCALE_DIR': meson.current_build_dir()}
meson.add_devenv(catalogue_environment)
