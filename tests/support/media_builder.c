#include "tests/support/media_builder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/files.h"
#include "common/rules/career/classic_save.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

enum { SECTOR = 256, SHORT_PULSE = 0x30, MEDIUM_PULSE = 0x42, LONG_PULSE = 0x56 };

static MediaFile commander_file(const char *name, uint16_t cash_tenths, size_t start, size_t size)
{
    static const uint8_t LAVE[] = {0, 20, 173, 0x4A, 0x5A, 0x48, 0x02, 0x53, 0xB7};
    MediaFile file = {.size = size};
    snprintf(file.name, sizeof file.name, "%s", name);
    uint8_t *block = file.bytes + start;
    memcpy(block, LAVE, sizeof LAVE);
    memcpy(block + 11, (uint8_t[]){(uint8_t)(cash_tenths >> 8), (uint8_t)cash_tenths, 60}, 3);
    block[16] = 15;
    block[22] = 22;
    memcpy(block + 65, (uint8_t[]){9, 8, 7}, 3); /* stock that looks like a tape's countdown */
    return file;
}

MediaFile media_bbc_commander(const char *name, uint16_t cash_tenths)
{
    MediaFile file = commander_file(name, cash_tenths, 0, CLASSIC_BBC_SIZE);
    while (classic_save_decode(&(ClassicSave){0}, file.bytes, file.size, ""))
        file.bytes[75]++;
    return file;
}

MediaFile media_unbound_commander(const char *name, uint16_t cash_tenths)
{
    MediaFile file = commander_file(name, cash_tenths, 2, CLASSIC_C64_SIZE);
    file.bytes[2 + 21] = HULL_GECKO;
    memcpy(file.bytes + 2 + 74, (uint8_t[]){'U', 'B', 64}, 3);
    return file;
}

static void put_name(uint8_t *field, size_t length, int padding, const char *name)
{
    for (size_t i = 0; i < length; i++)
        field[i] = (uint8_t)(i < strlen(name) ? name[i] : padding);
}

static uint8_t *dfs_sector(MediaImage image, int sides, int side, int sector)
{
    return image.bytes + (size_t)((sector / 10 * sides + side) * 10 + sector % 10) * SECTOR;
}

MediaImage media_build_dfs(const MediaFile *files, int count, int sides)
{
    enum { FIRST_SECTOR = 12 };
    MediaImage image = {.size = (size_t)sides * ((FIRST_SECTOR + count) / 10 + 1) * 10 * SECTOR};
    image.bytes = allocate(image.size, 1);
    for (int side = 0; side < sides; side++)
        memcpy(dfs_sector(image, sides, side, 1) + 6, (uint8_t[]){800 >> 8, 800 & 0xFF}, 2);
    for (int i = 0; i < count; i++) {
        uint8_t *names = dfs_sector(image, sides, i % sides, 0), *places = names + SECTOR;
        int at = places[5] += 8, sector = FIRST_SECTOR + i;
        put_name(names + at, 7, ' ', files[i].name);
        names[at + 7] = 'E' | 0x80; /* a locked file in directory E */
        places[at + 4] = (uint8_t)files[i].size;
        places[at + 5] = (uint8_t)(files[i].size >> 8);
        places[at + 7] = (uint8_t)sector;
        memcpy(dfs_sector(image, sides, i % sides, sector), files[i].bytes, files[i].size);
    }
    return image;
}

MediaImage media_build_d64(const MediaFile *files, int count)
{
    enum { TRACK_18 = 0x16500, TRACK_31 = 0x25600, FILES_IN_SECTOR = 8 };
    MediaImage image = {allocate(174848, 1), 174848};
    for (size_t i = 0; i < (size_t)count; i++) {
        size_t page = 1 + i / FILES_IN_SECTOR;
        uint8_t *directory = image.bytes + TRACK_18 + page * SECTOR;
        if (page > 1)
            memcpy(directory - SECTOR, (uint8_t[]){18, (uint8_t)page}, 2);
        uint8_t *entry = directory + i % FILES_IN_SECTOR * 32;
        memcpy(entry + 2, (uint8_t[]){0x82, 31, (uint8_t)i}, 3);
        put_name(entry + 5, 16, 0xA0, files[i].name);
        uint8_t *sector = image.bytes + TRACK_31 + i * SECTOR;
        sector[1] = (uint8_t)(files[i].size + 1);
        memcpy(sector + 2, files[i].bytes, files[i].size);
    }
    return image;
}

typedef struct {
    MediaImage image;
    TapeQuality quality;
    Rng rng;
} Recorder;

static void record_pulse(Recorder *recorder, int length)
{
    int error = rng_between(&recorder->rng, -recorder->quality.jitter, recorder->quality.jitter);
    recorder->image.bytes[recorder->image.size++] =
        (uint8_t)(length * recorder->quality.speed + error);
}

static void record_byte(Recorder *recorder, int value, bool spoilt)
{
    record_pulse(recorder, LONG_PULSE);
    record_pulse(recorder, MEDIUM_PULSE);
    for (int bit = 0, parity = 1; bit <= 8; bit++) {
        int one = bit < 8 ? value >> bit & 1 : parity ^ spoilt;
        parity ^= one;
        record_pulse(recorder, one ? MEDIUM_PULSE : SHORT_PULSE);
        record_pulse(recorder, one ? SHORT_PULSE : MEDIUM_PULSE);
    }
}

static void record_block(Recorder *recorder, const uint8_t *bytes, int size, bool is_data)
{
    for (int copy = 0; copy < 2; copy++) {
        for (int i = 0; i < (copy ? 79 : 200); i++)
            record_pulse(recorder, SHORT_PULSE);
        for (int left = 9; left > 0; left--)
            record_byte(recorder, copy ? left : left | 0x80, false);
        int sum = 0;
        for (int i = 0; i < size; sum ^= bytes[i++])
            record_byte(recorder, bytes[i],
                        is_data && i > 0 && i == recorder->quality.spoilt_bytes[copy]);
        record_byte(recorder, sum, false);
        record_pulse(recorder, LONG_PULSE);
    }
}

MediaImage media_build_tap(const MediaFile *files, int count, TapeQuality quality)
{
    enum { HEADER_BYTES = 20, FILE_PULSES_MAX = 20000 };
    Recorder recorder = {
        {allocate(HEADER_BYTES + (size_t)count * FILE_PULSES_MAX, 1), HEADER_BYTES}, quality, {1}};
    memcpy(recorder.image.bytes, "C64-TAPE-RAW\1", 14);
    for (const MediaFile *file = files; file < files + count; file++) {
        uint8_t header[192] = {1, file->bytes[0], file->bytes[1], (uint8_t)(file->size - 2)};
        put_name(header + 5, sizeof header - 5, ' ', file->name);
        record_block(&recorder, header, sizeof header, false);
        memcpy(recorder.image.bytes + recorder.image.size, (uint8_t[]){0, 0x90, 0x30, 5}, 4);
        recorder.image.size += 4; /* that was a silence */
        record_block(&recorder, file->bytes + 2, (int)file->size - 2, true);
    }
    return recorder.image;
}

const char *media_save(MediaImage image, const char *file_name)
{
    const char *path = scratch_text("%s/%s", scratch_folder(), file_name);
    FILE *file = file_open(path, FILE_OPEN_WRITE, &(Error){0});
    assert_non_null(file);
    assert_int_equal(fwrite(image.bytes, 1, image.size, file), image.size);
    assert_int_equal(fclose(file), 0);
    free(image.bytes);
    return path;
}
