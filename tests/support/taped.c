#include "tests/support/taped.h"

#include <stdlib.h>
#include <string.h>

#include "client/replay/reader.h"
#include "common/base/util.h"
#include "common/platform/recording_files.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

static void flush(void *file)
{
    assert_int_equal(fflush(file), 0);
}

static void write_bytes(void *file, const uint8_t *bytes, size_t size)
{
    assert_int_equal(fwrite(bytes, size, 1, file), 1);
}

void taped_record(Sim *sim, FILE *file)
{
    sim->settings.match.record = true;
    sim->game->services.recording_store = (RecordingStore){flush, write_bytes, flush, NULL, file};
}

TapedSummary taped_summary(const char *path, const char *attacker)
{
    Reader reader;
    Error error;
    if (!reader_open(&reader, path, &error))
        fail_msg("%s", error.text);
    TapedSummary summary = {0};
    while (reader_next(&reader)) {
        summary.frames += reader.chunk.kind == CHUNK_FRAME;
        if (reader.chunk.kind == CHUNK_HIT) {
            TapedHit hit = {0};
            Bits bits = bits_reader(reader.body, reader.chunk.size);
            code_hit(&bits, &hit);
            assert_true(bits_finish(&bits) > 0);
            summary.hits += strcmp(hit.attacker, attacker) == 0 && hit.cause != CAUSE_COLLISION;
        }
    }
    reader_close(&reader);
    return summary;
}

const char *taped_newest(const char *folder)
{
    RecordingFolder found = recording_folder_read(scratch_text("%s/recordings", folder));
    assert_true(found.count > 0);
    const char *path = scratch_text("%s/recordings/%s", folder, found.files[0].name);
    free(found.files);
    return path;
}
