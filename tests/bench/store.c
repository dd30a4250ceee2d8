/* What the store costs the tick thread, on a real disk: logins, the scoreboard, and 200 pilots who
 * trade as fast as they are answered. The game runs in real time, without a network. TMPDIR chooses
 * the disk. */
#define _GNU_SOURCE /* NOLINT: for RUSAGE_THREAD */

#include <stdlib.h>
#include <sys/resource.h>
#include <uv.h>

#include "common/base/util.h"
#include "server/host/settings.h"
#include "tests/support/measure.h"
#include "tests/support/populated_game.h"
#include "tests/support/scratch.h"
#include "tests/support/trader.h"

enum { STORED = 10000, TRADERS = 200, TICKS = 3 * TICKS_PER_SECOND, SAMPLES = 500 };

typedef enum { LOGIN, FIRST_LOGIN, FIRST_PAGE, LAST_PAGE, DEAL, TASK_COUNT } Task;

static const char *const JOB_NAMES[TASK_COUNT] = {
    [LOGIN] = "a login",
    [FIRST_LOGIN] = "a first login",
    [FIRST_PAGE] = "the scoreboard's first page",
    [LAST_PAGE] = "its last page",
    [DEAL] = "a deal, with 200 trading",
};

typedef struct {
    double cpu_ms[TASK_COUNT];
    double deals_per_s;
    long waits; /* of the traders' ticks */
} Costs;

/* How often this thread has had to wait, for a disk or a lock. */
static long waits(void)
{
    struct rusage usage;
    getrusage(RUSAGE_THREAD, &usage);
    return usage.ru_nvcsw;
}

static void on_message(void *trader, const Message *message)
{
    trader_receive(trader, message);
}

static double login_ms(PopulatedGame *populated, int first, int stride)
{
    double ms[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        double began_ms = measure_cpu_ms();
        Player *player = populated_game_join(populated, first + i * stride, false, NULL);
        ms[i] = measure_cpu_ms() - began_ms;
        game_leave(populated->game, player);
        game_run(populated->game, 1);
    }
    return measure_percentile(ms, SAMPLES, 50);
}

static double page_ms(PopulatedGame *populated, uint16_t page)
{
    Player *player = populated_game_join(populated, 0, false, NULL);
    double ms[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        game_run(populated->game, TICKS_PER_SECOND); /* to keep within the limit on asking */
        double began_ms = measure_cpu_ms();
        populated_game_request(
            player,
            &(Message){MSG_ASK_COMMANDER_LIST, .ask_commander_list = {COMMANDERS_BY_RANK, page}});
        game_run(populated->game, 1);
        game_poll_stores(populated->game, true);
        ms[i] = measure_cpu_ms() - began_ms;
    }
    game_leave(populated->game, player);
    return measure_percentile(ms, SAMPLES, 50);
}

static void measure_trading(PopulatedGame *populated, Trader *traders, int stored, Costs *costs)
{
    Player *players[TRADERS];
    for (int i = 0; i < TRADERS; i++) {
        traders[i].rng = (Rng){i};
        players[i] = populated_game_join(populated, i * (stored / TRADERS) + 1, false, &traders[i]);
    }
    double ticks_ms = 0, start_ms = measure_wall_ms();
    int deals = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        uv_sleep(
            (unsigned)fmax(0, start_ms + 1000.0 * tick / TICKS_PER_SECOND - measure_wall_ms()));
        for (int i = 0; i < TRADERS; i++)
            for (Message request; trader_ask(&traders[i], &request); deals++)
                populated_game_request(players[i], &request);
        costs->waits -= waits();
        double began_ms = measure_cpu_ms();
        game_run(populated->game, 1);
        ticks_ms += measure_cpu_ms() - began_ms;
        costs->waits += waits();
    }
    /* How many ticks fall between two commits depends on the disk, so a tick's cost would too. */
    costs->cpu_ms[DEAL] = ticks_ms / deals;
    costs->deals_per_s = 1000 * deals / (measure_wall_ms() - start_ms);
}

static Costs measure(int stored)
{
    const char *folder = scratch_folder();
    populate_store(folder, stored, 0);
    PopulatedGame populated = {.settings = settings_default(), .on_message = on_message};
    populated.settings.server.mode = MODE_UNIVERSE;
    populated_game_open(&populated, folder);

    Costs costs = {0};
    costs.cpu_ms[LOGIN] = login_ms(&populated, PILOTS_MAX, (stored - PILOTS_MAX) / SAMPLES);
    costs.cpu_ms[FIRST_LOGIN] = login_ms(&populated, stored, 1);
    costs.cpu_ms[FIRST_PAGE] = page_ms(&populated, 0);
    costs.cpu_ms[LAST_PAGE] = page_ms(&populated, COMMANDER_LIST_PAGE_MAX);
    Trader *traders = allocate(TRADERS, sizeof *traders);
    measure_trading(&populated, traders, stored, &costs);
    populated_game_close(&populated);
    free(traders);
    return costs;
}

int main(void)
{
    Costs usual = measure(STORED), large = measure(STORED * GROWTH);
    for (Task task = 0; task < TASK_COUNT; task++)
        measure_growth(usual.cpu_ms[task], large.cpu_ms[task], "ms", "10,000 → 100,000 stored: %s",
                       JOB_NAMES[task]);
    measure_row((double)large.waits, "", "", "100,000 stored: waits in %d ticks of trading", TICKS);
    measure_row(usual.deals_per_s, "a second", "", "10,000 stored: deals by 200 traders");
    measure_row(large.deals_per_s, "a second", "", "100,000 stored: deals by 200 traders");
    return EXIT_SUCCESS;
}
