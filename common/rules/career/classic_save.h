/* Commander files saved by Elite on the Commodore 64, BBC Micro and BBC Master, and by Elite: The
 * New Kind. */
#pragma once

#include <stddef.h>

#include "common/rules/career/commander.h"

enum { CLASSIC_C64_SIZE = 79, CLASSIC_BBC_SIZE = 256, CLASSIC_NOTES_SIZE = 512 };

/* The last two share one layout, but number the mission stages differently. */
typedef enum { CLASSIC_C64, CLASSIC_BBC, CLASSIC_NEW_KIND } ClassicFormat;

typedef struct {
    uint8_t bytes[CLASSIC_BBC_SIZE]; /* a copy of the file, to send to a server */
    size_t size;
    ClassicFormat format;
    bool tamper_check_ok; /* the original loads the file either way */
    uint8_t mission_byte;
    bool kill_bonus_owed; /* this version of the game had not yet paid for the mission's target */
    ChartPoint place;
    uint8_t hold_t;
    Commander commander; /* with placeholders for its name and registration */
} ClassicSave;

/* "c64", "bbc" or "nkc". As a file's extension, it selects that format. */
const char *classic_format_name(ClassicFormat format);

/* Returns NULL if the bytes are a valid save, or else the cause, to follow "cannot read FILE: ".
 * Only the extension of `file_name` is used, to tell a BBC file from one of The New Kind. With
 * any other extension, the contents decide. */
const char *classic_save_decode(ClassicSave *save, const uint8_t *bytes, size_t size,
                                const char *file_name);

/* Makes a playable commander, docked where the file was saved and with that station's present
 * `market`. `notes` gets a line for each way in which this game differs from the original. */
Commander classic_save_import(const ClassicSave *save, const char *name, Registration registration,
                              MarketDraw market, char notes[CLASSIC_NOTES_SIZE]);
