/* The main picture and the photos, each as a row that asks for another. */
#pragma once

#include "model/session.h"

#include <adwaita.h>

#define APP_TYPE_INPUT_LIST (app_input_list_get_type())
G_DECLARE_FINAL_TYPE(AppInputList, app_input_list, APP, INPUT_LIST, AdwBin)

void app_input_list_attach(AppInputList *self, AppSession *session);
