#include "core/timeline.h"

#include <stdlib.h>
#include <string.h>

/* The list with room for one more, which it lacks whenever its count is a power of two; or NULL. */
static void *with_room(void *list, int count, size_t size)
{
    return count & (count - 1) ? list : realloc(list, (count ? 2 * (size_t)count : 1) * size);
}

static tlf_profile_row *row_for(timeline *record, const timed_work *work)
{
    for (int i = record->row_count - 1; i >= 0; i--) {
        tlf_profile_row *row = record->rows[i];
        if (row->activity == work->activity && row->tile == work->tile && strcmp(row->name, work->name) == 0)
            return row;
    }
    tlf_profile_row **rows = with_room(record->rows, record->row_count, sizeof(tlf_profile_row *));
    record->rows = rows ? rows : record->rows;
    tlf_profile_row *row = rows ? malloc(sizeof *row + sizeof work->name) : NULL;
    if (!row)
        return NULL;
    *row = (tlf_profile_row){memcpy(row + 1, work->name, sizeof work->name), work->activity, .tile = work->tile};
    return rows[record->row_count++] = row;
}

void timeline_add(timeline *record, const timed_work *work)
{
    tlf_profile_row *row = row_for(record, work);
    record->lacks_work |= !row;
    if (!row)
        return;
    row->count++;
    row->seconds += work->seconds;
    row->bytes += (uint64_t)work->bytes;
    if (record->span_count == MOST_SPANS)
        return;
    timeline_span *spans = with_room(record->spans, record->span_count, sizeof *spans);
    record->lacks_work |= !spans;
    if (spans) {
        record->spans = spans;
        spans[record->span_count++] = (timeline_span){row, work->bytes, work->start, work->seconds};
    }
}

static int compare_rows(const void *first, const void *second)
{
    const tlf_profile_row *a = *(tlf_profile_row *const *)first, *b = *(tlf_profile_row *const *)second;
    return a->activity != b->activity ? (int)a->activity - (int)b->activity
                                      : (a->seconds < b->seconds) - (a->seconds > b->seconds);
}

void timeline_close(timeline *record, double copy_speed)
{
    for (int i = 0; i < record->row_count; i++) {
        tlf_profile_row *row = record->rows[i];
        if (row->activity == TLF_ACTIVITY_KERNEL && row->seconds > 0 && copy_speed > 0)
            row->share = (double)row->bytes / row->seconds / copy_speed;
    }
    if (record->row_count > 0)
        qsort(record->rows, (size_t)record->row_count, sizeof(tlf_profile_row *), compare_rows);
}

void timeline_free(timeline *record)
{
    for (int i = 0; i < record->row_count; i++)
        free(record->rows[i]);
    free(record->rows);
    free(record->spans);
}
