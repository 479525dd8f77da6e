# scripts/translations keeps the template and the languages up to date.
catalogues = i18n.gettext(meson.project_name(), preset: 'glib')[0]
po_folder = meson.current_source_dir()
