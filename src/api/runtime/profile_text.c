/* Reading a profile that has stopped: its rows, its table and its trace. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "api/runtime/profile.h"
#include "core/error.h"
#include "core/integers.h"
#include "core/source_text.h"
#include "platform/atomic_file.h"

static const char *const ACTIVITIES[] = {"kernels", "library calls", "transfers", "builds"};

static bool check_stopped(const tlf_profile *profile)
{
    return !profile->context || FAIL(TLF_ERROR_VALUE, "the profile is still running, and must be stopped first");
}

static void write_row(FILE *out, const tlf_profile_row *row)
{
    char tile[16] = "", megabytes[32] = "", speed[32] = "", share[32] = "";
    if (row->tile)
        snprintf(tile, sizeof tile, "%d", row->tile);
    if (row->bytes)
        snprintf(megabytes, sizeof megabytes, "%.1f", 1e-6 * (double)row->bytes);
    if (row->bytes && row->seconds > 0)
        snprintf(speed, sizeof speed, "%.1f", 1e-9 * (double)row->bytes / row->seconds);
    if (row->share > 0)
        snprintf(share, sizeof share, "%.0f%%", 100 * row->share);
    fprintf(out, "%10.3f %7" PRIu64 " %5s %10s %8s %8s  %s\n", 1e3 * row->seconds, row->count, tile, megabytes, speed,
            share, row->name);
}

static void write_table(FILE *out, const tlf_profile *profile)
{
    const timeline *record = &profile->record;
    double totals[COUNT_OF(ACTIVITIES)] = {0};
    for (int i = 0; i < record->row_count; i++)
        totals[record->rows[i]->activity] += record->rows[i]->seconds;
    fprintf(out, "%.3f ms on %s, which copies at %.1f GB/s\n", 1e3 * (record->end - record->start), profile->device,
            1e-9 * profile->copy_speed);
    if (record->row_count > 0)
        fprintf(out, "\n%10s %7s %5s %10s %8s %8s", "ms", "count", "tile", "MB", "GB/s", "of copy");
    for (int i = 0; i < record->row_count; i++) {
        tlf_activity activity = record->rows[i]->activity;
        if (i == 0 || activity != record->rows[i - 1]->activity)
            fprintf(out, "\n%10.3f in %s\n", 1e3 * totals[activity], ACTIVITIES[activity]);
        write_row(out, record->rows[i]);
    }
    if (record->row_count == 0 || record->rows[0]->activity > TLF_ACTIVITY_LIBRARY)
        fputs("\nNo kernel ran. A result is computed only when it is read or evaluated.\n", out);
    if (record->lacks_work)
        fputs("\nSome work is missing: the driver would not time it, or there was no memory to record it.\n", out);
}

/* In microseconds, by way of integers, since a locale may write a comma for the point. */
static void write_time(FILE *out, const char *key, int64_t nanoseconds)
{
    fprintf(out, ",\"%s\":%" PRId64 ".%03" PRId64, key, nanoseconds / 1000, nanoseconds % 1000);
}

/* Perfetto drops a span that overlaps another on its track, as those of two threads may. So each activity has as many
 * tracks as it needs. */
enum { MOST_TRACKS = 256 };
typedef struct tracks {
    int count;
    int64_t ends[MOST_TRACKS];
} tracks;

static int track_for(FILE *out, tracks *all, tlf_activity activity, int64_t start, int64_t end)
{
    tracks *own = &all[activity];
    int track = 0, first = 2 + MOST_TRACKS * (int)activity;
    while (track < own->count && track < MOST_TRACKS - 1 && own->ends[track] > start)
        track++;
    if (track == own->count) {
        own->count++;
        fprintf(out, ",\n{\"ph\":\"M\",\"name\":\"thread_name\",\"pid\":1,\"tid\":%d,\"args\":{\"name\":\"%s\"}}",
                first + track, ACTIVITIES[activity]);
    }
    own->ends[track] = end;
    return first + track;
}

/* A row's name holds only the library's words and identifiers, so none needs escaping. */
static void write_trace(FILE *out, const tlf_profile *profile)
{
    const timeline *record = &profile->record;
    tracks all[COUNT_OF(ACTIVITIES)] = {{0}};
    fputs("{\"traceEvents\":[\n{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":1,\"args\":{\"name\":\"Tilefire\"}}",
          out);
    for (const timeline_span *span = record->spans; span < record->spans + record->span_count; span++) {
        int64_t start = llround(1e9 * (span->start - record->start));
        int64_t end = llround(1e9 * (span->start + span->seconds - record->start));
        int track = track_for(out, all, span->row->activity, start, end);
        fprintf(out, ",\n{\"ph\":\"X\",\"name\":\"%s\",\"cat\":\"%s\",\"pid\":1,\"tid\":%d", span->row->name,
                ACTIVITIES[span->row->activity], track);
        write_time(out, "ts", start);
        write_time(out, "dur", end - start);
        fprintf(out, ",\"args\":{\"bytes\":%" PRId64 ",\"tile\":%d}}", span->bytes, span->row->tile);
    }
    fputs("\n]}\n", out);
}

typedef void profile_writer(FILE *out, const tlf_profile *profile);

static char *text_of(const tlf_profile *profile, profile_writer *write)
{
    text_stream stream;
    if (!check_stopped(profile))
        return NULL;
    if (text_open(&stream))
        write(stream.out, profile);
    return text_close(&stream);
}

static bool save(const tlf_profile *profile, profile_writer *write, const char *path)
{
    char *text = path ? text_of(profile, write) : FAIL_NULL(TLF_ERROR_VALUE, "the path is NULL");
    atomic_file file;
    bool saved =
        text &&
        ((atomic_file_open(&file, path) && atomic_file_close(&file, atomic_file_write(&file, text, strlen(text)))) ||
         fail_on_file("write", path));
    free(text);
    return saved;
}

bool profile_save_table(const tlf_profile *profile, const char *path)
{
    return save(profile, write_table, path);
}

bool profile_save_trace(const tlf_profile *profile, const char *path)
{
    return save(profile, write_trace, path);
}

const tlf_profile_row *tlf_profile_row_at(const tlf_profile *profile, int index)
{
    if (!profile)
        conclude_null("profile_row_at", "profile");
    if (!profile || conclude("profile_row_at", check_stopped(profile)) != TLF_OK)
        return NULL;
    return index >= 0 && index < profile->record.row_count ? profile->record.rows[index] : NULL;
}

char *tlf_profile_table(const tlf_profile *profile)
{
    if (!profile) {
        conclude_null("profile_table", "profile");
        return NULL;
    }
    char *table = text_of(profile, write_table);
    conclude("profile_table", table);
    return table;
}

tlf_status tlf_profile_save(const tlf_profile *profile, const char *path)
{
    return profile ? conclude("profile_save", profile_save_trace(profile, path))
                   : conclude_null("profile_save", "profile");
}
