#include "sources/video.h"

#include "base/limits.h"
#include "mosaic/i18n.h"
#include "sources/ffmpeg.h"
#include "sources/memo.h"
#include "sources/stills.h"

/* The numbers rise when a memo's layout changes, or what it would say. */
#define FACTS_MEMO "video 1"
#define STILLS_MEMO "stills 1"

/* These round alike on every processor. */
#define EXACTLY "+accurate_rnd+full_chroma_int+bitexact"

/* As H.273 numbers them. */
enum { SRGB_PRIMARIES = 1, WIDE_PRIMARIES = 9, P3_PRIMARIES = 12, SRGB_CURVE = 13, PQ_CURVE = 16, HLG_CURVE = 18 };

typedef struct {
  gboolean has_pictures;
  gint64 duration; /* in milliseconds, or 0 */
  gboolean key_frames_only, is_interlaced, is_stream;
  guint8 primaries, curve;
  MosaicDetails details;
} Facts;

/* ffprobe writes a line name=value for each. */
static const char *value_of(const char *report, const char *name) {
  g_autofree char *start = g_strconcat("\n", name, "=", NULL);
  const char *line = strstr(report, start);
  return line ? line + strlen(start) : "";
}

static double number_of(const char *report, const char *name) {
  char *end;
  double number = g_ascii_strtod(value_of(report, name), &end);
  if (*end == '/')
    number /= g_ascii_strtod(end + 1, NULL);
  return number > 0 && number < G_MAXINT ? number : 0;
}

/* Decoding every frame of a long film in high definition would take about as long as watching it. Its key frames are
 * seconds apart, and at its cuts. The choice does not depend on the machine, so that the stills do not. */
static gboolean is_too_heavy(double pixels, double rate, double seconds) {
  const double light_rate = 720.0 * 576 * 30, brief_work = 1920.0 * 1080 * 30 * 30;
  double pixel_rate = pixels * (rate > 0 ? rate : 30);
  return pixel_rate > light_rate && (seconds == 0 || pixel_rate * seconds > brief_work);
}

static Facts facts_in(const char *report) {
  double pixels = number_of(report, "width") * number_of(report, "height"), seconds = number_of(report, "duration");
  const char *curve = value_of(report, "color_transfer"), *primaries = value_of(report, "color_primaries");
  const char *order = value_of(report, "field_order");
  Facts facts = {.has_pictures = pixels > 0 && 10 * pixels <= MOSAIC_MAX_PICTURE_PIXELS,
                 .duration = (gint64)(1000 * seconds),
                 .key_frames_only = is_too_heavy(pixels, number_of(report, "avg_frame_rate"), seconds),
                 .is_interlaced = *order == 't' || *order == 'b',
                 .is_stream = g_str_has_prefix(value_of(report, "format_name"), "mpeg"),
                 .primaries = SRGB_PRIMARIES,
                 .curve = SRGB_CURVE,
                 .details.taken = mosaic_day_from_text(value_of(report, "TAG:creation_time"))};
  if (g_str_has_prefix(primaries, "bt2020"))
    facts.primaries = WIDE_PRIMARIES;
  if (g_str_has_prefix(primaries, "smpte432"))
    facts.primaries = P3_PRIMARIES;
  if (g_str_has_prefix(curve, "smpte2084"))
    facts.curve = PQ_CURVE;
  if (g_str_has_prefix(curve, "arib-std-b67"))
    facts.curve = HLG_CURVE;
  return facts;
}

static gboolean probe(const char *path, MosaicStamp stamp, Facts *facts, MosaicTask *task, GError **error) {
  g_autoptr(GBytes) memo = mosaic_memo_read(FACTS_MEMO, path, stamp);
  g_autoptr(GByteArray) report = memo ? g_bytes_unref_to_array(g_steal_pointer(&memo)) : NULL;
  if (!report) {
    g_auto(MosaicFfmpeg) run = {0};
    if (!mosaic_ffmpeg_start(&run, "ffprobe -v quiet", path,
                             "-select_streams V:0 -show_entries format=duration,format_name:format_tags=creation_time:"
                             "stream=width,height,avg_frame_rate,field_order,color_transfer,color_primaries",
                             task, error))
      return FALSE;
    report = mosaic_ffmpeg_read_all(&run);
    if (mosaic_ffmpeg_succeeded(&run))
      mosaic_memo_write(FACTS_MEMO, path, stamp, report);
  }
  *facts = facts_in((const char *)g_byte_array_append(report, (const guint8 *)"", 1)->data);
  return mosaic_task_continues(task, error);
}

/* A frame is logged before it is written. Gives its time in microseconds. */
static gboolean next_time(MosaicFfmpeg *run, gint64 *time) {
  for (;;) {
    g_autofree char *line = mosaic_ffmpeg_next_line(run);
    if (!line)
      return FALSE;
    const char *number = *line != ' ' && strstr(line, " pts_time:") ? strstr(line, " pts:") : NULL;
    if (number) {
      *time = g_ascii_strtoll(number + strlen(" pts:"), NULL, 10);
      return TRUE;
    }
  }
}

static const char *skipping(const Facts *facts) {
  return facts->key_frames_only ? "-skip_frame nokey" : "";
}

/* `is_complete` is FALSE if FFmpeg gave up, or was stopped, on the way. */
static GArray *choose_times(const char *path, const Facts *facts, gboolean *is_complete, MosaicTask *task,
                            GError **error) {
  enum { MOST_DECODING_THREADS = 8 };
  g_autofree char *before = g_strdup_printf("ffmpeg -nostdin -nostats -v repeat+info -threads %d %s",
                                            MIN(mosaic_task_threads(task), MOST_DECODING_THREADS), skipping(facts));
  g_autofree char *after = g_strdup_printf(
      "-map 0:V:0 -vf select='isnan(prev_selected_t)+gte(t-prev_selected_t,0.19)',scale=%d:%d:flags=area" EXACTLY
      ",format=rgb24,settb=1/1000000,showinfo=checksum=0 -fps_mode passthrough -f rawvideo pipe:1",
      MOSAIC_SAMPLE_SIDE, MOSAIC_SAMPLE_SIDE);
  g_autoptr(MosaicStills) stills = mosaic_stills_new(facts->duration);
  g_autoptr(MosaicPicture) sample = mosaic_picture_new(MOSAIC_SAMPLE_SIDE, MOSAIC_SAMPLE_SIDE, 3);
  MosaicFfmpeg run = {0};
  gboolean started = mosaic_ffmpeg_start(&run, before, path, after, task, error);
  gint64 seconds = facts->duration / 1000, done = 0, time;
  mosaic_task_begin(task, _("Choosing stills from a video"), seconds);
  while (started &&
         mosaic_ffmpeg_read(&run, sample->pixels, mosaic_picture_bytes(sample)) == mosaic_picture_bytes(sample) &&
         next_time(&run, &time)) {
    mosaic_stills_add(stills, MAX(time, 0) / 1000, sample);
    gint64 reached = CLAMP(time / G_USEC_PER_SEC, done, seconds ? seconds : G_MAXINT);
    mosaic_task_advance(task, reached - done);
    done = reached;
  }
  *is_complete = started && mosaic_ffmpeg_succeeded(&run);
  mosaic_ffmpeg_clear(&run);
  return started && mosaic_task_continues(task, error) ? mosaic_stills_finish(stills) : NULL;
}

static GStrv names_of(const char *path, GBytes *times) {
  const char *name = mosaic_file_name_of(path);
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (MosaicReader reader = mosaic_reader_of(times); reader.left > 0 && !reader.failed;) {
    guint64 time = mosaic_read_u64(&reader);
    g_autofree char *still =
        g_strdup_printf("%.*s@%02u-%02u-%02u-%03u", (int)(mosaic_suffix_of(name) - name), name, (guint)(time / 3600000),
                        (guint)(time / 60000 % 60), (guint)(time / 1000 % 60), (guint)(time % 1000));
    g_strv_builder_add(names, still);
  }
  return g_strv_builder_end(names);
}

static gboolean time_in(const char *name, guint64 *milliseconds) {
  static const guint64 units[] = {3600000, 60000, 1000, 1};
  const char *mark = strrchr(name, '@');
  g_auto(GStrv) fields = g_strsplit(mark ? mark + 1 : "", "-", -1);
  gboolean is_valid = g_strv_length(fields) == G_N_ELEMENTS(units);
  *milliseconds = 0;
  for (gsize i = 0; is_valid && i < G_N_ELEMENTS(units); i++) {
    guint64 count = 0;
    is_valid = g_ascii_string_to_unsigned(fields[i], 10, 0, G_MAXINT, &count, NULL);
    *milliseconds += count * units[i];
  }
  return is_valid;
}

GStrv mosaic_video_list_stills(const char *path, MosaicStamp stamp, MosaicDetails *details, MosaicTask *task,
                               GError **error) {
  Facts facts;
  if (!probe(path, stamp, &facts, task, error))
    return NULL;
  *details = facts.details;
  if (!facts.has_pictures)
    return g_new0(char *, 1);
  g_autoptr(GBytes) memo = mosaic_memo_read(STILLS_MEMO, path, stamp);
  if (memo)
    return names_of(path, memo);
  gboolean is_complete;
  g_autoptr(GArray) times = choose_times(path, &facts, &is_complete, task, error);
  if (!times)
    return NULL;
  GByteArray *bytes = g_byte_array_new();
  for (guint i = 0; i < times->len; i++)
    mosaic_write_u64(bytes, g_array_index(times, gint64, i));
  if (is_complete)
    mosaic_memo_write(STILLS_MEMO, path, stamp, bytes);
  memo = g_byte_array_free_to_bytes(bytes);
  return names_of(path, memo);
}

/* Versions of FFmpeg tag a PNG's colours differently, or not at all. A cICP chunk counts before any other. */
static GBytes *with_colour_tags(const GByteArray *png, const Facts *facts) {
  enum { HEADER_BYTES = 33 };
  const guint8 chunk[] = {'c', 'I', 'C', 'P', facts->primaries, facts->curve, 0, 1};
  if (png->len <= HEADER_BYTES)
    return NULL;
  GByteArray *tagged = g_byte_array_append(g_byte_array_new(), png->data, HEADER_BYTES);
  mosaic_write_u32(tagged, sizeof chunk - strlen("cICP"));
  g_byte_array_append(tagged, chunk, sizeof chunk);
  mosaic_write_u32(tagged, mosaic_checksum(chunk, sizeof chunk));
  return g_byte_array_free_to_bytes(g_byte_array_append(tagged, png->data + HEADER_BYTES, png->len - HEADER_BYTES));
}

/* FFmpeg jumps to `early` milliseconds before the time, and decodes from there on. */
static GBytes *decode_at(const char *path, const Facts *facts, guint64 time, guint64 early, MosaicTask *task) {
  guint64 start = time - MIN(early, time);
  g_autofree char *jump = start > 0 ? g_strdup_printf("-ss %" G_GUINT64_FORMAT "ms", start) : g_strdup("");
  g_autofree char *before = g_strdup_printf("ffmpeg -nostdin -v quiet -threads 1 %s %s", skipping(facts), jump);
  g_autofree char *after = g_strdup_printf(
      "-map 0:V:0 -frames:v 1 -vf %strim=start=%" G_GUINT64_FORMAT "ms,scale=iw*sar:ih:flags=bicubic" EXACTLY
      ",setsar=1,format=%s,setparams=color_primaries=unknown:color_trc=unknown -fps_mode passthrough -threads 1 "
      "-c:v png -compression_level 0 -pred none -f image2pipe pipe:1",
      facts->is_interlaced ? "yadif," : "", time - start, facts->curve == SRGB_CURVE ? "rgb24" : "rgb48be");
  g_auto(MosaicFfmpeg) run = {0};
  if (!mosaic_ffmpeg_start(&run, before, path, after, task, NULL))
    return NULL;
  g_autoptr(GByteArray) png = mosaic_ffmpeg_read_all(&run);
  return mosaic_ffmpeg_succeeded(&run) ? with_colour_tags(png, facts) : NULL;
}

MosaicSkipCause mosaic_video_read_still(const MosaicLocation *still, MosaicTask *task, GBytes **png) {
  /* A stream has no index, so a jump lands after the key frame that it needs. */
  enum { LONGEST_BETWEEN_KEY_FRAMES = 12000 };
  guint64 time;
  Facts facts;
  if (!time_in(still->inside, &time) || !probe(still->file, still->status.stamp, &facts, task, NULL))
    return MOSAIC_SKIP_UNREADABLE;
  guint64 early = facts.is_stream ? LONGEST_BETWEEN_KEY_FRAMES : 0;
  *png = facts.has_pictures ? decode_at(still->file, &facts, time, early, task) : NULL;
  return *png ? MOSAIC_SKIP_NONE : MOSAIC_SKIP_DAMAGED;
}
