/* The flags that choose photos, in the commands that make a library or look at one. */
#include "cli/library.h"

MosaicLibrary *cli_choose_photos(const CliArguments *arguments, MosaicLibrary *library, int first, MosaicTask *task,
                                 GError **error) {
  g_autoptr(MosaicDocument) choice = mosaic_document_new();
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++)
    if (mosaic_setting_chooses_photos(id) && mosaic_settings_is_given(cli_settings(arguments), id))
      mosaic_document_set(choice, id, mosaic_settings_get(cli_settings(arguments), id));
  for (const char *const *text = cli_values(arguments, "exclude"); *text; text++)
    mosaic_document_exclude_named(choice, *text);
  if (!mosaic_document_check_choice(choice, library, task, error))
    return NULL;
  g_autofree gboolean *excluded = mosaic_document_find_excluded(choice, library);
  g_autoptr(GArray) photos = g_array_new(FALSE, FALSE, sizeof(int));
  for (int photo = first; photo < mosaic_library_count(library); photo++)
    if (excluded[photo])
      g_array_append_val(photos, photo);
  if (photos->len == 0)
    return mosaic_library_ref(library);
  mosaic_task_notify(task, MOSAIC_NOTICE_INFO,
                     NGETTEXT("%u photo is excluded.", "%u photos are excluded.", photos->len), photos->len);
  return mosaic_library_remove(library, (const int *)photos->data, (int)photos->len, error);
}
