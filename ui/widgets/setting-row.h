/* The control for one setting, made from its entry in the settings table. It follows the session by itself. */
#pragma once

#include "model/session.h"

#include <adwaita.h>

/* The row's widget name is the setting's. */
GtkWidget *app_setting_row_new(AppSession *session, MosaicSettingId id);

/* For the rows of each kind. */
typedef struct AppControl AppControl;
struct AppControl {
  AppSession *session;
  MosaicSettingId id;
  const MosaicSetting *setting;
  GtkWidget *row, *input;
  GtkWidget *reset;     /* NULL for the style, which is the defaults */
  GtkWidget *automatic; /* a label, or NULL: it shows while the value is one that the pipeline chose */
  GtkAdjustment *slider;
  void (*show)(AppControl *control, MosaicValue value);
  gboolean showing; /* the input is being set from the session, not by the user */
  gboolean typing;  /* the session is being set from the input's text */
  const char *shown_text;
};

void app_control_refresh(AppControl *control);
/* A row with the reset button and `input`, which becomes the control's, after its title. */
void app_control_make_row(AppControl *control, GtkWidget *input);
/* Makes the control's `automatic`, for its row to hold. */
GtkWidget *app_control_make_automatic(AppControl *control);

/* Each sets the control's `row`, `input` and `show`. */
void app_control_make_number(AppControl *control);
void app_control_make_choice(AppControl *control);
void app_control_make_style(AppControl *control);
void app_control_make_focus(AppControl *control);
void app_control_make_frame(AppControl *control);
void app_control_make_font(AppControl *control);
/* Whether its value is one that the pipeline chose for the inputs. */
gboolean app_control_is_automatic(const AppControl *control);

/* What is typed in `spin`, read as the command line reads it. If that is refused, the session tells why, and the
 * value stays. */
double app_read_spin_button(GtkSpinButton *spin, const MosaicSetting *setting, AppSession *session);
