/* A job's progress, with a button that cancels it. It shows only if the job takes a while, and goes when that ends. */
#pragma once

#include "model/job.h"

#include <adwaita.h>

#define APP_TYPE_JOB_BAR (app_job_bar_get_type())
G_DECLARE_FINAL_TYPE(AppJobBar, app_job_bar, APP, JOB_BAR, AdwBin)

void app_job_bar_add(GtkBox *box, AppJob *job);
