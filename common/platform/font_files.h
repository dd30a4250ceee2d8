/* Finds font files by name: first those that came with the game, and then the system's. */
#pragma once

#include <stddef.h>

typedef struct FontFiles FontFiles;

typedef enum {
    FONT_FILE_LOADED,
    FONT_FILE_MISSING,
    FONT_FILE_PENDING, /* a browser is still fetching it, so ask again in a later frame */
} FontFileStatus;

typedef struct {
    void *bytes; /* the caller frees them */
    size_t size;
} FontData;

FontFiles *font_files_open(void);
void font_files_close(FontFiles *files);

/* `name` is a file's name without a folder, such as "DejaVuSans.ttf". Case is ignored. */
FontFileStatus font_files_load(FontFiles *files, const char *name, FontData *data);
