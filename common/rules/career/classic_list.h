/* Finds the commanders in a file, which may be one save or the image of a disc or tape. The kind of
 * image is told from its contents. */
#pragma once

#include "common/base/error.h"
#include "common/rules/career/classic_save.h"
#include "common/rules/career/media_image.h"

/* A 1541 disc has room for 144 files. */
enum { CLASSIC_LIST_MAX = 256, CLASSIC_NAME_SIZE = MEDIA_NAME_SIZE + 12, CLASSIC_FILE_MB_MAX = 16 };

typedef struct {
    char name[CLASSIC_NAME_SIZE]; /* a second JAMESON is JAMESON~2 */
    ClassicSave save;
} ClassicEntry;

typedef struct {
    int count;
    ClassicEntry entries[CLASSIC_LIST_MAX];
} ClassicList;

/* Fails if there are none, with a cause to follow "cannot read FILE: ". */
bool classic_list_decode(ClassicList *list, const uint8_t *bytes, size_t size,
                         const char *file_name, Error *error);

/* Letter case is ignored. NULL if there is none of that name. */
const ClassicEntry *classic_list_find(const ClassicList *list, const char *name);

typedef struct {
    char text[96];
} ClassicSummary;

/* "Deadly, 1234.5 Cr, at Lave". */
ClassicSummary classic_save_summarise(const ClassicSave *save);
