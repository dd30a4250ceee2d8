#include "common/rules/career/classic_list.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/base/util.h"
#include "common/rules/career/foreign_save.h"
#include "common/rules/career/standing.h"

static const struct {
    MediaReader *read;
    const char *name, *extension;
    const char *machine; /* an extension for classic_save_decode() */
    size_t save_size;
} MEDIA[] = {
    {tap_image_read, "C64 tape", ".tap", ".c64", CLASSIC_C64_SIZE},
    {d64_image_read, "C64 disc", ".d64", ".c64", CLASSIC_C64_SIZE},
    {ssd_image_read, "BBC disc", ".ssd", ".bbc", CLASSIC_BBC_SIZE},
    {dsd_image_read, "BBC disc", ".dsd", ".bbc", CLASSIC_BBC_SIZE},
};

/* One reading of an image. */
typedef struct {
    int medium;
    ClassicList *list; /* NULL to count only */
    int count;
    Error fault; /* of the first file that had a commander's size, but was refused */
} Search;

const ClassicEntry *classic_list_find(const ClassicList *list, const char *name)
{
    for (int i = 0; i < list->count; i++)
        if (strcasecmp(list->entries[i].name, name) == 0)
            return &list->entries[i];
    return NULL;
}

static void add_entry(ClassicList *list, const char *name, const ClassicSave *save)
{
    ClassicEntry *entry = &list->entries[list->count];
    entry->save = *save;
    snprintf(entry->name, sizeof entry->name, "%s", name);
    for (int copy = 2; classic_list_find(list, entry->name); copy++)
        snprintf(entry->name, sizeof entry->name, "%.*s~%d", MEDIA_NAME_SIZE - 1, name, copy);
    list->count++;
}

static void take_file(void *context, const MediaFile *file)
{
    Search *search = context;
    if (file->size != MEDIA[search->medium].save_size)
        return;
    const char *name = file->name[0] ? file->name : "UNNAMED";
    ClassicSave save;
    const char *cause = file->damaged ? "part of it is missing or damaged"
                                      : classic_save_decode(&save, file->bytes, file->size,
                                                            MEDIA[search->medium].machine);
    if (cause && !search->fault.text[0])
        error_set(&search->fault, ". %s has the right size, but %s", name, cause);
    if (cause)
        return;
    search->count++;
    if (search->list)
        add_entry(search->list, name, &save);
}

/* The two layouts of a BBC disc look alike, so every reader is tried and the most fruitful one is
 * kept. The file's name settles a tie, which a deleted commander in the other layout's place can
 * cause. The `medium` is -1 if the bytes are no image. */
static Search choose_medium(const uint8_t *bytes, size_t size, const char *file_name)
{
    const char *dot = strrchr(file_name, '.');
    Search best = {.medium = -1};
    for (int medium = 0; medium < COUNT_OF(MEDIA); medium++) {
        Search search = {.medium = medium};
        bool is_image = MEDIA[medium].read(bytes, size, (MediaVisitor){take_file, &search});
        bool wins_tie = best.medium < 0 || (dot && strcasecmp(dot, MEDIA[medium].extension) == 0);
        if (search.count > best.count || (search.count == best.count && is_image && wins_tie))
            best = search;
    }
    return best;
}

bool classic_list_decode(ClassicList *list, const uint8_t *bytes, size_t size,
                         const char *file_name, Error *error)
{
    list->count = 0;
    ClassicSave save;
    const char *cause = classic_save_decode(&save, bytes, size, file_name);
    if (!cause) {
        add_entry(list, "", &save);
        return true;
    }
    Search search = choose_medium(bytes, size, file_name);
    if (search.count > CLASSIC_LIST_MAX)
        return error_set(error, "it holds more than %d commanders", CLASSIC_LIST_MAX);
    if (search.count > 0) {
        search.list = list;
        MEDIA[search.medium].read(bytes, size, (MediaVisitor){take_file, &search});
        return true;
    }
    const char *foreign = foreign_save_identify(bytes, size, file_name);
    if (foreign || search.medium < 0)
        return error_set(error, "%s", foreign ? foreign : cause);
    return error_set(error, "it is a %s with no Elite commander on it%s", MEDIA[search.medium].name,
                     search.fault.text);
}

ClassicSummary classic_save_summarise(const ClassicSave *save)
{
    const Commander *commander = &save->commander;
    ClassicSummary summary;
    snprintf(summary.text, sizeof summary.text, "%s, %" PRId64 ".%d Cr, at %s",
             rank_name(rank_for_points(commander_points(commander))), commander->cash_tenths / 10,
             (int)(commander->cash_tenths % 10), system_at(commander->system).name);
    return summary;
}
