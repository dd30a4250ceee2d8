#include "common/rules/career/foreign_save.h"

#include <stdbool.h>
#include <string.h>
#include <strings.h>

#include "common/base/util.h"

#define OTHER_GAME(what) "it is " what ", and only the C64 and BBC games' commanders can be read"
#define CONTAINER(what) \
    "it is " what ": extract the commander, or save it to a .ssd, .dsd, .d64 or .tap"
#define ARCHIVE(what) "it is " what ": unpack it first"
#define STARTS(text) .start = (text), .start_length = sizeof(text) - 1

enum { SEARCHED_BYTES = 65536 };

/* A file is of a kind if it passes all of that row's tests. */
typedef struct {
    const char *cause;
    const char *start;
    size_t start_length, size;
    const char *extension, *word;
    bool (*has_form)(const uint8_t *bytes, size_t size);
} FileKind;

/* It has no signature, and a saved game may have no header block either. Each block is a length,
 * and then that many bytes whose exclusive or is 0. */
static bool is_spectrum_tape(const uint8_t *bytes, size_t size)
{
    enum { LENGTH_BYTES = 2, BLOCK_BYTES_MIN = 2 };
    size_t at = 0;
    while (at + LENGTH_BYTES <= size) {
        size_t length = (size_t)(bytes[at] | bytes[at + 1] << 8);
        at += LENGTH_BYTES;
        if (length < BLOCK_BYTES_MIN || length > size - at)
            return false;
        int sum = 0;
        for (; length > 0; length--)
            sum ^= bytes[at++];
        if (sum != 0)
            return false;
    }
    return size > 0 && at == size;
}

static const FileKind KINDS[] = {
    {ARCHIVE("a ZIP archive"), STARTS("PK\3\4")},
    {ARCHIVE("a 7-Zip archive"), STARTS("7z\xBC\xAF")},
    {ARCHIVE("a RAR archive"), STARTS("Rar!")},
    {CONTAINER("a UEF tape"), STARTS("UEF File!")},
    {CONTAINER("a UEF tape"), .extension = ".uef"},
    {ARCHIVE("compressed with gzip"), STARTS("\x1F\x8B")},
    {CONTAINER("in a P00 wrapper"), STARTS("C64File")},
    {CONTAINER("a T64 archive"), STARTS("C64 tape image")},
    {CONTAINER("a T64 archive"), STARTS("C64S tape")},
    {CONTAINER("a G64 disc"), STARTS("GCR-1541")},
    {CONTAINER("an HFE disc"), STARTS("HXCPICFE")},
    {CONTAINER("a snapshot from VICE"), STARTS("VICE Snapshot")},
    {CONTAINER("a sound recording"), STARTS("RIFF")},
    {OTHER_GAME("an Oolite commander"), .extension = ".oolite-save"},
    {OTHER_GAME("an Oolite commander"), .word = "ship_kills"},
    {OTHER_GAME("a journal of Elite Dangerous"), .word = "\"Fileheader\""},
    {OTHER_GAME("a ZX Spectrum or Amstrad tape"), STARTS("ZXTape!")},
    {OTHER_GAME("a ZX Spectrum tape"), STARTS("\x13\0\0"), .extension = ".tap"},
    {OTHER_GAME("a ZX Spectrum tape"), .has_form = is_spectrum_tape},
    {OTHER_GAME("a ZX Spectrum snapshot"), .extension = ".z80"},
    {OTHER_GAME("a ZX Spectrum snapshot"), .extension = ".sna"},
    {OTHER_GAME("a Commodore 16 or Plus/4 tape"), STARTS("C16-TAPE-RAW")},
    {OTHER_GAME("an Amstrad disc"), STARTS("MV - CPC")},
    {OTHER_GAME("an Amstrad disc"), STARTS("EXTENDED CPC")},
    {OTHER_GAME("an Amiga disc"), STARTS("DOS"), .size = 901120},
    {OTHER_GAME("an Apple II disc"), .size = 143360},
    {OTHER_GAME("an Atari ST disc"), .extension = ".st"},
    {OTHER_GAME("a commander of PC Elite or Elite Plus"), .extension = ".cdr"},
    {OTHER_GAME("a NES cartridge"), STARTS("NES\x1A")},
    {OTHER_GAME("a NES cartridge's memory"), .size = 8192, .extension = ".sav"},
    {CONTAINER("an ADFS disc"), .extension = ".adl"},
    {CONTAINER("an ADFS disc"), .extension = ".adf"},
    {CONTAINER("a 1571 disc"), .extension = ".d71"},
    {CONTAINER("a 1581 disc"), .extension = ".d81"},
};

static bool has_word(const uint8_t *bytes, size_t size, const char *word)
{
    size_t length = strlen(word);
    for (size_t at = 0; at + length <= size && at < SEARCHED_BYTES; at++)
        if (memcmp(bytes + at, word, length) == 0)
            return true;
    return false;
}

const char *foreign_save_identify(const uint8_t *bytes, size_t size, const char *file_name)
{
    const char *dot = strrchr(file_name, '.');
    for (const FileKind *kind = KINDS; kind < KINDS + COUNT_OF(KINDS); kind++)
        if ((!kind->start ||
             (size >= kind->start_length && memcmp(bytes, kind->start, kind->start_length) == 0)) &&
            (!kind->size || size == kind->size) &&
            (!kind->extension || (dot && strcasecmp(dot, kind->extension) == 0)) &&
            (!kind->word || has_word(bytes, size, kind->word)) &&
            (!kind->has_form || kind->has_form(bytes, size)))
            return kind->cause;
    return NULL;
}
