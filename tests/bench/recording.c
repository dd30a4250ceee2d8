/* Records an hour of a 16-pilot deathmatch, and measures in CPU time opening it and seeking. */
#include <stdio.h>
#include <time.h>

#include "client/replay/replay.h"
#include "common/util.h"
#include "tests/support/scratch.h"
#include "tests/support/taped.h"

enum { PILOTS = 16, MINUTES = 60, SEEKS = 500 };

static double cpu_ms(void)
{
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

static void record(FILE *file)
{
    Settings settings = sim_settings(MODE_DEATHMATCH);
    settings.match.fill = PILOTS;
    settings.match.score_limit = settings.match.time_limit_seconds = 0;
    Sim *sim = sim_create(&settings, 1);
    taped_record(sim, file);
    sim_watch(sim, "Fan", (SimLink){0});
    sim_run_seconds(sim, MINUTES * 60);
    sim_destroy(sim);
}

int main(void)
{
    const char *path = scratch_text("%s/hour.wsr", scratch_folder());
    FILE *file = fopen(path, "wb");
    if (!file) {
        perror(path);
        return 1;
    }
    record(file);
    fclose(file);

    Told told = {0};
    Problem problem;
    double began_ms = cpu_ms();
    Replay *replay = replay_open(path, &told, &problem);
    if (!replay) {
        fprintf(stderr, "%s\n", problem.text);
        return 1;
    }
    const Reader *reader = &replay->reader;
    printf("open_ms %.1f\n", cpu_ms() - began_ms);
    printf("minutes %.1f\n", (double)reader->length / TICKS_PER_SECOND / 60);
    printf("file_mb %.1f\n", (double)reader->end / (1 << 20));
    printf("index_kb %.1f\n",
           (double)(reader->key_count * sizeof(KeyPlace) + reader->kill_count * sizeof(Tick)) /
               1024);

    Rng rng = {1};
    double total_ms = 0, worst_ms = 0;
    for (int i = 0; i < SEEKS; i++) {
        began_ms = cpu_ms();
        replay_seek(replay, rng_real(&rng, 0, (double)reader->length));
        replay_sky(replay);
        double took_ms = cpu_ms() - began_ms;
        total_ms += took_ms;
        worst_ms = fmax(worst_ms, took_ms);
    }
    printf("seek_mean_ms %.2f\nseek_worst_ms %.2f\n", total_ms / SEEKS, worst_ms);
    replay_close(replay);
    return 0;
}
