#include "tests/support/month.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/base/util.h"
#include "common/rules/galaxy/route.h"
#include "server/modes/universe/galaxy_events.h"
#include "server/store/table.h"
#include "tests/support/check.h"
#include "tests/support/sim_community.h"

enum {
    RUNS_PER_EVENING = 4,
    RUN_S = 15 * 60,
    DAY_S = 24 * 60 * 60,
    DEAL_TICKS = 12,
    CATCH_UP_SECONDS_MAX = 120,
};

typedef struct {
    Sim *sim;
    Galaxy galaxy;
    int jumps[GALAXY_SYSTEMS][GALAXY_SYSTEMS]; /* as far as EVENT_REACH_JUMPS */
    MonthReport report;
} Month;

static int jumps_between(const Month *month, SystemId from, SystemId to)
{
    int jumps = month->jumps[from.index][to.index];
    return jumps == ROUTE_UNREACHED ? INT16_MAX : jumps;
}

/* The nearest open event, or else only the nearest famine or plague. NULL if none is in reach. */
static const GalaxyEvent *event_near(const Month *month, SystemId system, bool relief_only)
{
    const SharedCache *cache = &sim_universe(month->sim)->shared;
    const GalaxyEvent *nearest = NULL;
    int least = EVENT_REACH_JUMPS + 1;
    for (int i = 0; i < cache->event_count; i++) {
        const GalaxyEvent *event = &cache->events[i].event;
        int jumps = jumps_between(month, system, event->system);
        if (galaxy_event_is_running(event, universe_now_s(sim_universe(month->sim))) &&
            jumps < least && (!relief_only || galaxy_event_spec(event->kind)->is_relief)) {
            nearest = event;
            least = jumps;
        }
    }
    return nearest;
}

static bool everybody_has_an_event(const Month *month)
{
    for (int i = 0; i < month->sim->client_count; i++)
        if (!event_near(month, sim_committed(month->sim->clients[i])->system, false))
            return false;
    return true;
}

static void run(Month *month, int ticks)
{
    sim_run(month->sim, ticks);
    for (int i = 0; i < month->sim->client_count; i++)
        month->sim->clients[i]->message_count = 0;
}

static void await_events(Month *month)
{
    run(month, DEAL_TICKS);
    for (int second = 0; !everybody_has_an_event(month); second++) {
        assert_true(second < CATCH_UP_SECONDS_MAX);
        run(month, TICKS_PER_SECOND);
    }
}

/* Buys a cargo, and returns where to take it. */
static SystemId load(Month *month, SimClient *client)
{
    const Commander *commander = sim_committed(client);
    Rng *rng = &month->sim->rng;
    SystemId to;
    do
        to = (SystemId){0, (uint8_t)rng_below(rng, GALAXY_SYSTEMS)};
    while (jumps_between(month, commander->system, to) != 1);
    Good good = deal_best_trade(commander, month->galaxy.systems[to.index].economy, false).good;

    const GalaxyEvent *event = event_near(month, commander->system, true);
    if (event && !system_id_equal(event->system, commander->system) && rng_chance(rng, 128)) {
        good = galaxy_event_spec(event->kind)->effects[GALAXY_EVENT_OPEN].good;
        to = event->system;
    }
    Deal deal = {DEAL_BUY_GOODS, (uint8_t)good, (uint8_t)deal_most_units(commander, good), 0};
    sim_send(client, &(Message){MSG_DEAL, .deal = deal});
    return to;
}

static void check_prices(Month *month, const Commander *commander)
{
    assert_true(market_shift_valid(&commander->shift));
    if (galaxy_events_at(sim_universe(month->sim), commander->station))
        return;
    MonthReport *report = &month->report;
    for (Good good = 0; good < GOOD_COUNT; good++) {
        report->lowest_percent =
            min_int(report->lowest_percent, commander->shift.sell_percent[good]);
        report->highest_percent =
            max_int(report->highest_percent, commander->shift.buy_percent[good]);
    }
    assert_true(-report->lowest_percent <= PRESSURE_PERCENT_MAX &&
                report->highest_percent <= PRESSURE_PERCENT_MAX);
}

static void make_run(Month *month)
{
    Sim *sim = month->sim;
    SystemId destinations[PILOTS_MAX];
    int count = sim->client_count;
    for (int i = 0; i < count; i++)
        destinations[i] = load(month, sim->clients[i]);
    run(month, DEAL_TICKS);
    sim->slept_s += RUN_S;
    for (int i = 0; i < count; i++) {
        sim_dock_at(sim->clients[i], destinations[i]);
        check_prices(month, &sim_pilot(sim->clients[i])->commander);
        sim_send(sim->clients[i], &(Message){MSG_DEAL, .deal.kind = DEAL_SELL_ALL_GOODS});
    }
    await_events(month);
}

static void write_letters(Month *month)
{
    Sim *sim = month->sim;
    for (int i = 0; i < sim->client_count; i++) {
        Message message = {MSG_POST, .post.text = "Same time tomorrow?"};
        snprintf(message.post.to, NAME_SIZE, "%s", sim->clients[(i + 1) % sim->client_count]->name);
        sim_career_of(sim->clients[i])->community.posts_full_at_s = 0; /* no ticks pass overnight */
        for (int copy = 0; copy < 2; copy++)
            sim_send(sim->clients[i], &message);
    }
    run(month, 2 * TICKS_PER_SECOND);
}

typedef struct {
    int total;
} Count;

static int count_rows(const Month *month, const char *select)
{
    static const Column COLUMNS[] = {COLUMN(Count, "total", total)};
    static const Table COUNTS = TABLE("", Count, COLUMNS, 0);
    Count count = {0};
    assert_int_equal(
        table_find(month->sim->commander_store.shared, &COUNTS, select, &count, &(Error){0}),
        LOAD_FOUND);
    return count.total;
}

static StoreSize measure_store(const Month *month)
{
    return (StoreSize){
        count_rows(month, "(SELECT (SELECT COUNT(*) FROM markets) + (SELECT COUNT(*) FROM letters)"
                          " + (SELECT COUNT(*) FROM contributions)"
                          " + (SELECT COUNT(*) FROM events WHERE first_leader = '') AS total)"),
        count_rows(month, "(SELECT (SELECT COUNT(*) FROM headlines)"
                          " + (SELECT COUNT(*) FROM events WHERE first_leader != '') AS total)")};
}

MonthReport month_run(int commanders, int days, uint64_t seed)
{
    Settings settings = sim_settings(MODE_UNIVERSE);
    settings.server.max_pilots = PILOTS_MAX;
    settings.universe.preset = PRESET_EVENING;
    Month *month = allocate(1, sizeof *month);
    month->sim = sim_create(&settings, seed);
    galaxy_generate(&month->galaxy, 0);
    for (int from = 0; from < GALAXY_SYSTEMS; from++)
        route_count_jumps(month->jumps[from], &month->galaxy, from, FUEL_TENTHS_MAX,
                          EVENT_REACH_JUMPS);
    for (int i = 0; i < commanders; i++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "Pilot %d", i);
        sim_join(month->sim, name, (SimLink){0});
    }
    for (int day = 0; day < days; day++) {
        month->sim->slept_s += DAY_S - RUNS_PER_EVENING * RUN_S;
        await_events(month);
        for (int i = 0; i < RUNS_PER_EVENING; i++)
            make_run(month);
        write_letters(month);
        if (day + 1 == days * 2 / 3)
            month->report.two_thirds = measure_store(month);
    }
    MonthReport report = month->report;
    report.end = measure_store(month);
    report.events_won = count_rows(month, "(SELECT COUNT(*) AS total FROM events WHERE state = 1)");
    report.largest_target_units =
        count_rows(month, "(SELECT MAX(target_points) / 100 AS total FROM events)");
    report.events = (int)sim_universe(month->sim)->shared.last_event_id;
    sim_destroy(month->sim);
    free(month);
    return report;
}
