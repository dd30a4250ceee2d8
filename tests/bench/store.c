/* What the store costs the tick thread, with 100,000 commanders on a real disk: logins, the
 * scoreboard, and 200 pilots who trade as fast as they are answered. The game runs in real time,
 * without a network. TMPDIR chooses the disk. */
#define _GNU_SOURCE /* NOLINT: for RUSAGE_THREAD */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <uv.h>

#include "common/util.h"
#include "server/career/enrol.h"
#include "server/settings.h"
#include "server/store/backup.h"
#include "server/store/vault.h"
#include "tests/support/career.h"
#include "tests/support/scratch.h"
#include "tests/support/trader.h"

enum {
    STORED = 100000,
    FILL_BATCH = 5000,
    PILOTS = 200,
    TICKS = 10 * TICKS_PER_SECOND,
    SAMPLES = 1000
};

typedef struct {
    Trader trader;
    Guest *guest;
} Player;

static double clock_ms(clockid_t which)
{
    struct timespec now;
    clock_gettime(which, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static double now_ms(void)
{
    return clock_ms(CLOCK_MONOTONIC);
}

/* How often this thread has had to wait, for a disk or a lock. */
static long waits(void)
{
    struct rusage usage;
    getrusage(RUSAGE_THREAD, &usage);
    return usage.ru_nvcsw;
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void report(const char *name, double *ms, int count)
{
    qsort(ms, count, sizeof *ms, ascending);
    printf("%s_ms median %.3f p99 %.3f worst %.3f\n", name, ms[count / 2], ms[count * 99 / 100],
           ms[count - 1]);
}

static void require(bool done, const Problem *problem)
{
    if (done)
        return;
    fprintf(stderr, "%s\n", problem->text);
    exit(EXIT_FAILURE);
}

static PublicKey key_of(int number)
{
    PublicKey key;
    Rng rng = {number};
    for (int i = 0; i < PUBLIC_KEY_BYTES; i++)
        key.bytes[i] = (uint8_t)rng_next(&rng);
    return key;
}

static void fill(const Archive *archive)
{
    Dossier *batch = allocate(FILL_BATCH, sizeof *batch);
    Rng rng = {1};
    for (int first = 0; first < STORED; first += FILL_BATCH) {
        for (int i = 0; i < FILL_BATCH; i++) {
            batch[i] = (Dossier){.key = key_of(first + i), .commander = career_jameson()};
            Commander *commander = &batch[i].commander;
            snprintf(commander->name, NAME_SIZE, "Pilot %d", first + i);
            commander->registration = registration_draw(&rng);
            commander->cash_tenths = rng_between(&rng, 100000, 10000000);
            commander->kill_points_256ths = rng_below(&rng, 1000000);
            batch[i].fame = fame_of(commander, &DEAL_RULES_DEFAULT);
        }
        Problem problem;
        archive->submit(archive->context, batch, FILL_BATCH);
        require(archive->outcome(archive->context, true, &problem) == COMMIT_DONE, &problem);
    }
    free(batch);
}

static void on_send(void *context UNUSED, void *peer, Channel channel, const uint8_t *bytes,
                    size_t size)
{
    Message message;
    if (channel == CHANNEL_RELIABLE && message_decode(&message, bytes, size))
        trader_hear(&((Player *)peer)->trader, &message);
}

static void on_dismiss(void *context UNUSED, void *peer UNUSED, Refusal why UNUSED)
{
}

static void on_log(void *context UNUSED, const char *line UNUSED)
{
}

static int64_t calendar_s(void *context UNUSED)
{
    return 0;
}

static double join(Game *game, Player *player, int number)
{
    Arrival arrival = {
        .key = key_of(number), .name = scratch_text("Pilot %d", number), .peer = player};
    Refusal why = REFUSAL_NONE;
    double began = now_ms();
    *player = (Player){.trader.rng = {number}, .guest = game_join(game, &arrival, &why)};
    require(player->guest, &(Problem){"a login was refused"});
    return now_ms() - began;
}

static void measure_logins(Game *game, const char *name, int first, int stride)
{
    double ms[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        Player player;
        ms[i] = join(game, &player, first + i * stride);
        game_leave(game, player.guest);
        game_run(game, 1);
    }
    report(name, ms, SAMPLES);
}

static void measure_scoreboard(const Archive *archive, const char *name, int skip, int samples)
{
    double ms[SAMPLES];
    for (int i = 0; i < samples; i++) {
        BestRow rows[ROLL_PAGE_ROWS];
        double began = now_ms();
        archive->count(archive->context);
        archive->best(archive->context, i % 2, skip, rows, ROLL_PAGE_ROWS);
        ms[i] = now_ms() - began;
    }
    report(name, ms, samples);
}

static void ask_for_deals(Game *game, Player *players)
{
    for (Player *player = players; player < players + PILOTS; player++) {
        uint8_t bytes[PAYLOAD_BYTES_MAX];
        for (Message request; trader_ask(&player->trader, &request);)
            game_receive(game, player->guest, CHANNEL_RELIABLE, bytes,
                         message_encode(&request, bytes, sizeof bytes));
    }
}

static void measure_trading(Game *game)
{
    static Player players[PILOTS];
    for (int i = 0; i < PILOTS; i++)
        join(game, &players[i], i * (STORED / PILOTS) + 1);
    double wall_ms[TICKS], cpu_ms[TICKS], start_ms = now_ms();
    long waited = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        uv_sleep((unsigned)fmax(0, start_ms + 1000.0 * tick / TICKS_PER_SECOND - now_ms()));
        ask_for_deals(game, players);
        double began = now_ms(), began_cpu = clock_ms(CLOCK_THREAD_CPUTIME_ID);
        waited -= waits();
        game_run(game, 1);
        waited += waits();
        cpu_ms[tick] = clock_ms(CLOCK_THREAD_CPUTIME_ID) - began_cpu;
        wall_ms[tick] = now_ms() - began;
    }
    int deals = 0;
    for (int i = 0; i < PILOTS; i++)
        deals += players[i].trader.done;
    printf("deals_per_s %.0f\n", 1000 * deals / (now_ms() - start_ms));
    report("tick", wall_ms, TICKS);
    report("tick_cpu", cpu_ms, TICKS);
    printf("waits_in_ticks %ld of %d ticks\n", waited, TICKS);
}

int main(void)
{
    const char *folder = scratch_folder();
    Problem problem;
    GameHost host = {
        .send = on_send, .dismiss = on_dismiss, .log = on_log, .calendar_s = calendar_s};
    Store *store = store_open(folder, &problem);
    require(store && vault_open(&host.archive, store, 1, &problem), &problem);
    fill(&host.archive);
    store_close(store);

    double began = now_ms();
    store = store_open(folder, &problem);
    require(store && vault_open(&host.archive, store, 1, &problem), &problem);
    printf("commanders %d\nopen_ms %.0f\n", host.archive.count(store), now_ms() - began);
    began = now_ms();
    require(backup_make(folder, scratch_text("%s/backup", folder), &problem), &problem);
    printf("backup_ms %.0f\n", now_ms() - began);

    Settings settings = settings_default();
    settings.server.mode = MODE_UNIVERSE;
    settings.server.max_pilots = PILOTS;
    Game *game = game_create(&settings, host, 1, 0);
    measure_logins(game, "login", 0, STORED / SAMPLES);
    measure_logins(game, "first_login", STORED, 1);
    measure_scoreboard(&host.archive, "scoreboard_first_page", 0, SAMPLES);
    measure_scoreboard(&host.archive, "scoreboard_last_page", STORED - ROLL_PAGE_ROWS, 20);
    measure_trading(game);
    game_destroy(game);
    store_close(store);
    return EXIT_SUCCESS;
}
