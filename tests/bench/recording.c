/* Opening and seeking in one hour and ten hours of a 16-pilot deathmatch, from the page cache. Both
 * files are a few recorded minutes, over and over. The longer takes about 750 MB of TMPDIR. */
#include <stdio.h>

#include "client/replay/replay.h"
#include "common/base/util.h"
#include "tests/support/measure.h"
#include "tests/support/recording_checks.h"
#include "tests/support/scripted.h"

enum { PILOTS = 16, CLIP_SECONDS = 180, CLIPS_PER_HOUR = 3600 / CLIP_SECONDS, SEEKS = 200 };

typedef struct {
    double start_ms, seek_ms, index_kb;
} Costs;

static FILE *create(const char *path)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    return file;
}

static void record_clip(const char *path)
{
    Settings settings = sim_settings(MODE_DEATHMATCH);
    settings.match.fill = PILOTS;
    settings.match.score_limit = settings.match.time_limit_seconds = 0;
    Sim *sim = sim_create(&settings, 1);
    FILE *file = create(path);
    sim_record_to_file(sim, file);
    sim_watch(sim, "Fan", (SimLink){0});
    sim_run_seconds(sim, CLIP_SECONDS);
    sim_destroy(sim);
    assert_int_equal(fclose(file), 0);
}

static void repeat_clip(const char *clip, int times, const char *path)
{
    RecordingReader reader;
    assert_true(recording_reader_open(&reader, clip, &(Error){0}));
    FILE *file = create(path);
    fprintf(file, "%s%c", RECORDING_MAGIC, RECORDING_VERSION);
    for (int i = 0; i < times; i++) {
        for (recording_reader_seek(&reader, 0); recording_reader_next(&reader);) {
            uint8_t header[CHUNK_HEADER_BYTES];
            reader.chunk.tick += (Tick)i * CLIP_SECONDS * TICKS_PER_SECOND;
            chunk_header_encode(reader.chunk, header);
            fwrite(header, 1, sizeof header, file);
            fwrite(reader.body, 1, reader.chunk.size, file);
        }
    }
    assert_int_equal(fclose(file), 0);
    recording_reader_close(&reader);
}

static double start_ms(const char *path)
{
    double began_ms = measure_wall_ms();
    Scripted client = scripted_start(ARGS("--replay", path));
    scripted_until(&client, "screen", "replay");
    double ms = measure_wall_ms() - began_ms;
    scripted_quit(&client);
    return ms;
}

static Costs measure(const char *clip, int hours)
{
    const char *path = scratch_text("%s/long.wsr", scratch_folder());
    repeat_clip(clip, hours * CLIPS_PER_HOUR, path);
    Costs costs = {.start_ms = start_ms(path)};

    ServerState told = {0};
    Replay *replay = replay_open(path, &told, &(Error){0});
    assert_non_null(replay);
    const RecordingReader *reader = &replay->reader;
    assert_in_range(reader->length / TICKS_PER_SECOND, hours * 3600 - 1, hours * 3600);
    costs.index_kb =
        (double)(reader->key_count * sizeof(Keyframe) + reader->kill_count * sizeof(Tick)) / 1000;
    Rng rng = {1};
    double began_ms = measure_cpu_ms();
    for (int i = 0; i < SEEKS; i++) {
        replay_seek(replay, rng_real(&rng, 0, (double)reader->length));
        assert_non_null(replay_view_state(replay));
    }
    costs.seek_ms = (measure_cpu_ms() - began_ms) / SEEKS;
    replay_close(replay);
    return costs;
}

int main(void)
{
    const char *clip = scratch_text("%s/clip.wsr", scratch_folder());
    const char *what = "A recording of 1 → 10 hours";
    record_clip(clip);
    Costs usual = measure(clip, 1), large = measure(clip, GROWTH);
    measure_growth(usual.start_ms, large.start_ms, "ms", "%s: start to first frame", what);
    measure_growth(usual.seek_ms, large.seek_ms, "ms", "%s: a seek", what);
    measure_growth(usual.index_kb, large.index_kb, "kB", "%s: its index", what);
    return programs_end(NULL);
}
