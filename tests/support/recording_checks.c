#include "tests/support/recording_checks.h"

#include <stdlib.h>
#include <string.h>

#include "client/replay/recording_reader.h"
#include "common/base/util.h"
#include "common/platform/recording_files.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

static void begin(UNUSED void *file, UNUSED const char *label,
                  UNUSED char name[RECORDING_NAME_SIZE])
{
}

static void flush(void *file)
{
    assert_int_equal(fflush(file), 0);
}

static void write_bytes(void *file, const uint8_t *bytes, size_t size)
{
    assert_int_equal(fwrite(bytes, size, 1, file), 1);
}

void sim_record_to_file(Sim *sim, FILE *file)
{
    sim->settings.match.record = true;
    sim->game->services.recording_store = (RecordingStore){begin, write_bytes, flush, NULL, file};
}

RecordingSummary summarise_recording(const char *path, const char *attacker)
{
    RecordingReader reader;
    Error error;
    if (!recording_reader_open(&reader, path, &error))
        fail_msg("%s", error.text);
    RecordingSummary summary = {0};
    while (recording_reader_next(&reader)) {
        summary.frames += reader.chunk.kind == CHUNK_FRAME;
        if (reader.chunk.kind == CHUNK_HIT) {
            RecordedHit hit = {0};
            Bits bits = bits_reader(reader.body, reader.chunk.size);
            code_hit(&bits, &hit);
            assert_true(bits_finish(&bits) > 0);
            summary.hits += strcmp(hit.attacker, attacker) == 0 && hit.cause != CAUSE_COLLISION;
        }
    }
    recording_reader_close(&reader);
    return summary;
}

const char *newest_recording(const char *folder)
{
    RecordingFolder found = recording_folder_read(scratch_text("%s/recordings", folder));
    assert_true(found.count > 0);
    const char *path = scratch_text("%s/recordings/%s", folder, found.files[0].name);
    free(found.files);
    return path;
}
