/* One page of the print at true size, from where likeness matters most. */
#include "export/writers.h"

#include "image/focus.h"

enum { PLACES = 41, SAMPLES = 16 };

/* How much of the focus a panel holds. Its middle counts most, so that a face ends up there. */
static double worth_of(const MosaicSheet *sheet, const MosaicPicture *focus) {
  MosaicRect page = mosaic_sheet_page_pixels(sheet, 0, 0), inside = sheet->inside, whole = sheet->whole;
  const double of_any_mosaic = 0.05;
  double worth = 0;
  for (int row = 0; row < SAMPLES; row++)
    for (int column = 0; column < SAMPLES; column++) {
      double across = (column + 0.5) / SAMPLES, down = (row + 0.5) / SAMPLES;
      double x = page.x + across * page.width, y = page.y + down * page.height;
      if (x >= inside.x && y >= inside.y && x < inside.x + inside.width && y < inside.y + inside.height)
        worth += across * (1 - across) * down * (1 - down) *
                 (of_any_mosaic + mosaic_focus_at(focus, (x - whole.x) / whole.width, (y - whole.y) / whole.height));
    }
  return worth;
}

gboolean mosaic_write_test_sheet(MosaicExportJob *job, GError **error) {
  const MosaicScene *scene = mosaic_renderer_scene(job->drawing.renderer);
  g_autoptr(MosaicPicture) focus =
      scene->focus ? mosaic_picture_ref(scene->focus) : mosaic_focus_on_detail(scene->picture);
  MosaicSheet trial = job->drawing.sheet;
  double best = -1;
  for (int row = 0; row < PLACES; row++)
    for (int column = 0; column < PLACES; column++) {
      trial.panels.left = (trial.paper.width - trial.panels.size.width) * column / (PLACES - 1);
      trial.panels.top = (trial.paper.height - trial.panels.size.height) * row / (PLACES - 1);
      double worth = worth_of(&trial, focus);
      if (worth > best) {
        best = worth;
        job->drawing.sheet = trial;
      }
    }
  return mosaic_write_pdf(job, error);
}
