#include "pipeline/drawing-options.h"

#include "export/profile.h"
#include "image/lettering.h"
#include "settings/paper.h"

MosaicLook mosaic_settings_look(const MosaicSettings *settings) {
  guint32 background = (guint32)mosaic_settings_number(settings, MOSAIC_SETTING_BACKGROUND);
  return (MosaicLook){
      .correction = {.relight = mosaic_settings_number(settings, MOSAIC_SETTING_RELIGHT) / 100,
                     .colour_adjust = mosaic_settings_number(settings, MOSAIC_SETTING_COLOUR_ADJUST) / 100,
                     .overlay = mosaic_settings_number(settings, MOSAIC_SETTING_OVERLAY) / 100,
                     .tone = mosaic_settings_integer(settings, MOSAIC_SETTING_TONE)},
      .gap = mosaic_settings_number(settings, MOSAIC_SETTING_GAP) / 100,
      .background = {background >> 24, background >> 16, background >> 8, background},
  };
}

MosaicExportOptions mosaic_settings_export_options(const MosaicSettings *settings) {
  MosaicPaper page = {0};
  mosaic_paper_parse(mosaic_setting(MOSAIC_SETTING_PAGE_SIZE)
                         ->choices[mosaic_settings_integer(settings, MOSAIC_SETTING_PAGE_SIZE)]
                         .name,
                     &page);
  return (MosaicExportOptions){
      .tile_pixels = mosaic_settings_integer(settings, MOSAIC_SETTING_TILE_PIXELS),
      .width = mosaic_settings_integer(settings, MOSAIC_SETTING_WIDTH),
      .print = mosaic_settings_paper(settings, MOSAIC_SETTING_PRINT),
      .dpi = mosaic_settings_number(settings, MOSAIC_SETTING_DPI),
      .panel = mosaic_settings_paper(settings, MOSAIC_SETTING_PANEL),
      .bleed = mosaic_settings_number(settings, MOSAIC_SETTING_BLEED),
      .border = mosaic_settings_number(settings, MOSAIC_SETTING_BORDER),
      .caption = mosaic_settings_text(settings, MOSAIC_SETTING_CAPTION),
      .font = mosaic_settings_text(settings, MOSAIC_SETTING_FONT),
      .profile = mosaic_settings_text(settings, MOSAIC_SETTING_PROFILE),
      .quality = mosaic_settings_integer(settings, MOSAIC_SETTING_QUALITY),
      .single_file = mosaic_settings_integer(settings, MOSAIC_SETTING_SINGLE_FILE),
      .video_shape = mosaic_settings_integer(settings, MOSAIC_SETTING_VIDEO_SHAPE),
      .video_seconds = mosaic_settings_number(settings, MOSAIC_SETTING_VIDEO_SECONDS),
      .video_photo = mosaic_settings_text(settings, MOSAIC_SETTING_VIDEO_PHOTO),
      .page = page,
  };
}

MosaicHeeds mosaic_format_heeds(const char *path, MosaicExportKind kind, const MosaicSettings *settings) {
  MosaicExportOptions options = mosaic_settings_export_options(settings);
  options.kind = kind;
  return mosaic_export_heeds(path, &options);
}

gboolean mosaic_check_print_settings(const MosaicSettings *given, const MosaicSettings *settings, GError **error) {
  MosaicExportOptions options = mosaic_settings_export_options(given);
  MosaicLettering caption = {options.caption, mosaic_settings_text(settings, MOSAIC_SETTING_FONT), FALSE};
  return (!options.profile || mosaic_profile_check(options.profile, &(gboolean){0}, error)) &&
         (!options.caption || mosaic_lettering_check(caption, error));
}
