#include "image/face-model.h"

#include "mosaic/base.h"
#include "mosaic/i18n.h"
#include "mosaic/picture.h"
#include "platform/files.h"
#include "platform/process.h"

#include <stdatomic.h>

#define MODEL_NAME "yunet_n_320_320.onnx"
#define MODEL_BYTES 317434
#define MODEL_SHA256 "81dbde155e982455488235acb8ec2dec5d647edf7cf7080d33e4abb69b93a0d2"
#define MODEL_URL                                                                                                      \
  "https://raw.githubusercontent.com/ShiqiYu/libfacedetection.train/0047ac24afb1a50a0c6105001c89d1b5b805dbf1/"         \
  "onnx/" MODEL_NAME

static const MosaicNetwork *network;
static char *fault; /* why there is no network */

/* NULL unless the file is the model. */
static GBytes *read_model(const char *path, GError **error) {
  MosaicStatus status;
  char *contents;
  gsize length;
  if (!mosaic_status_of(path, &status) || status.stamp.size != MODEL_BYTES ||
      !g_file_get_contents(path, &contents, &length, error))
    return NULL;
  g_autoptr(GBytes) bytes = g_bytes_new_take(contents, length);
  g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
  return strcmp(checksum, MODEL_SHA256) == 0 ? g_steal_pointer(&bytes) : NULL;
}

static void load_from(const char *folder) {
  g_autofree char *path = g_build_path("/", folder, MODEL_NAME, NULL);
  g_autofree char *name = mosaic_printable(path);
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) model = read_model(path, &error);
  if (model)
    network = mosaic_network_new(model);
  else if (!fault && error)
    fault = g_strdup_printf(_("The face model “%s” cannot be read"), name);
  else if (!fault && g_file_test(path, G_FILE_TEST_EXISTS))
    fault = g_strdup_printf(_("The face model “%s” is damaged, or is another file"), name);
}

static const char *named_folder(void) {
  const char *folder = g_getenv("MOSAIC_MODELS");
  return folder && *folder ? folder : NULL;
}

/* The first place to look, and the one where the user can put the model. */
static char *first_folder(void) {
  return named_folder() ? g_strdup(named_folder()) : g_build_path("/", g_get_user_data_dir(), "mosaic", "models", NULL);
}

static void load(void) {
  g_autofree char *folder = first_folder(), *installed = mosaic_installed_path(MOSAIC_MODEL_DIR);
  load_from(folder);
  if (!network && !named_folder())
    load_from(installed);
}

const MosaicNetwork *mosaic_face_network(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load);
  return network;
}

gboolean mosaic_can_find_heads(void) {
  return mosaic_face_network() != NULL;
}

void mosaic_warn_if_heads_cannot_be_found(MosaicTask *task) {
  static _Atomic gboolean warned;
  if (mosaic_can_find_heads() || !task || !task->notice || atomic_exchange(&warned, TRUE))
    return;
  g_autofree char *folder = first_folder();
  g_autofree char *name = mosaic_printable(folder);
  mosaic_task_notify(task, MOSAIC_NOTICE_WARNING,
                     /* Translators: the first %s is a clause such as "The face model is missing". */
                     _("%s, so no faces are found and crops may cut heads. Save %s in the folder “%s”."),
                     fault ? fault : _("The face model is missing"), MODEL_URL, name);
}
