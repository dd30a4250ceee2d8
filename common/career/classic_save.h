/* Commander files saved by the Commodore 64 and BBC Micro games. */
#pragma once

#include <stddef.h>

#include "common/career/commander.h"

enum { CLASSIC_C64_SIZE = 79, CLASSIC_BBC_SIZE = 256, CLASSIC_NOTES_SIZE = 512 };

typedef enum { CLASSIC_C64, CLASSIC_BBC } ClassicFormat;

typedef struct {
    uint8_t bytes[CLASSIC_BBC_SIZE]; /* the file itself, for passing on */
    size_t size;
    ClassicFormat format;
    bool tamper_check_ok; /* the original loads the file either way */
    uint8_t mission_byte;
    ChartPoint place;
    uint8_t hold_t;
    Commander commander; /* nameless, and with a stand-in registration: the file has neither */
} ClassicSave;

/* NULL if the bytes are a sound save; otherwise the cause, to follow "cannot read FILE: ". */
const char *classic_save_decode(ClassicSave *save, const uint8_t *bytes, size_t size);

/* The commander to play on with, docked where the file was saved, at that station's present
 * `market`. `notes` gets a line for each thing that is different here. */
Commander classic_save_import(const ClassicSave *save, const char *name, Registration registration,
                              MarketDraw market, char notes[CLASSIC_NOTES_SIZE]);
