/* Commander files saved by Elite on the Commodore 64, BBC Micro and BBC Master, by Elite: Unbound
 * and by Elite: The New Kind. classic_list.h finds them on discs and tapes. */
#pragma once

#include <stddef.h>

#include "common/rules/career/commander.h"

enum { CLASSIC_C64_SIZE = 79, CLASSIC_BBC_SIZE = 256, CLASSIC_NOTES_SIZE = 640 };

/* The New Kind has the BBC's layout, but numbers the mission stages differently. Unbound has the
 * C64's, with a hull, and a registration in place of the checksums. */
typedef enum { CLASSIC_C64, CLASSIC_BBC, CLASSIC_NEW_KIND, CLASSIC_UNBOUND } ClassicFormat;

typedef struct {
    uint8_t bytes[CLASSIC_BBC_SIZE]; /* a copy of the file, to send to a server */
    size_t size;
    ClassicFormat format;
    bool tamper_check_ok; /* the original loads the file either way */
    uint8_t mission_byte;
    bool kill_bonus_owed; /* this version of the game had not yet paid for the mission's target */
    ChartPoint place;
    uint8_t hold_t;
    Commander commander; /* with no name; only Unbound saves a registration */
} ClassicSave;

/* "c64", "bbc", "nkc" or "unbound". As a file's extension, it selects that format. */
const char *classic_format_name(ClassicFormat format);

/* Returns NULL if the bytes are a valid save, or else the cause, to follow "cannot read FILE: ".
 * Only the extension of `file_name` is used, to tell a BBC file from one of The New Kind. With
 * any other extension, the contents decide. */
const char *classic_save_decode(ClassicSave *save, const uint8_t *bytes, size_t size,
                                const char *file_name);

/* Makes a playable commander, docked where the file was saved and with that station's present
 * `market`. `notes` gets a line for each way in which this game differs from the original. */
Commander classic_save_import(const ClassicSave *save, const char *name, MarketDraw market,
                              char notes[CLASSIC_NOTES_SIZE]);
