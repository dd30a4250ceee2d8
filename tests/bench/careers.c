/* What each way of making a living pays, how much of it is waiting, and how a career unfolds. The
 * pilots are career bots (tests/support/career_bot.h), on simulated time.
 *
 *     HOURS=10 SEEDS=3 bench_careers [livings] [wings] [progress] [beginners] [schemes] */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/options.h"
#include "common/base/util.h"
#include "common/rules/career/earnings.h"
#include "tests/support/career_bot.h"
#include "tests/support/measure.h"
#include "tests/support/sim_social.h"

enum { WING_SIZE = 3, BEGINNERS_PER_SEED = 40, BEGINNERS_RUNS = 5, HOUR_S = 3600 };

typedef struct {
    int hours, seeds;
} Scale;

static const char *const LIVING_NAMES[LIVING_COUNT] = {
    "trading", "hunting", "piracy", "mining", "courier work", "escort work", "any job"};

/* A Cobra as it is after the first hour. A miner has a mining laser in place of the beam. */
static Settings equipped_settings(Living living)
{
    Settings settings = sim_settings(MODE_UNIVERSE);
    settings.universe.cash_cr = 5000;
    settings.universe.laser = living == LIVING_MINING ? LASER_MINING : LASER_BEAM;
    snprintf(settings.universe.equipment, sizeof settings.universe.equipment,
             "large_bay ecm scoops extra_energy");
    return settings;
}

/* One way to play. Any bots after the first are in its wing. */
typedef struct {
    Living living;
    int pilots;
    bool (*scheme)(CareerBot *bot);
    bool wingmates_idle;
    bool classic_start; /* 100 Cr and a pulse laser, and it buys equipment as it can */
    bool pays_by_gift;  /* only what reaches a commander called HEIR counts */
} Plan;

#define HEIR "Heir"

typedef struct {
    double cr_a_minute; /* of the bot who made least */
    double mean_cr_a_minute;
    double waiting_percent, deaths_an_hour, eventful_percent;
} Outcome;

/* Cash is banked every few minutes, as a player's is spent. Otherwise the tenth that a death costs
 * would be a tenth of ten hours' savings, and one death would decide the figure. */
static void run_and_bank(Sim *sim, CareerBot *bots, Plan plan, int hours, double *banked_cr)
{
    enum { SPELL_S = 300, KEPT_TENTHS = 50000 };
    CareerBot *flying[WING_SIZE];
    const SimClient *heir = plan.pays_by_gift ? sim_join(sim, HEIR, (SimLink){0}) : NULL;
    int64_t kept_tenths = heir ? sim_pilot(heir)->commander.cash_tenths : KEPT_TENTHS;
    int count = plan.pilots;
    for (int i = 0; i < count; i++) {
        flying[i] = &bots[i];
        bots[i].shops = plan.classic_start;
        bots[i].scheme = plan.scheme;
        bots[i].idle = i > 0 && plan.wingmates_idle;
        bots[i].wing = count > 1 ? flying : NULL;
        bots[i].wing_size = count > 1 ? count : 0;
    }
    for (int spell = 0; spell < hours * HOUR_S / SPELL_S; spell++) {
        career_bots_run(sim, flying, count, SPELL_S);
        for (int i = 0; i < count; i++) {
            int64_t *cash = &sim_pilot(heir ? heir : bots[i].client)->commander.cash_tenths;
            int64_t spare = *cash > kept_tenths ? *cash - kept_tenths : 0;
            *cash -= spare;
            banked_cr[i] += (double)spare / 10;
        }
    }
}

static Outcome make_living(Plan plan, Scale scale)
{
    int pilots = plan.pilots;
    static const char *const NAMES[WING_SIZE] = {"Ann", "Bob", "Cyd"};
    double banked_cr[WING_SIZE] = {0}, minutes = 60.0 * scale.hours * scale.seeds;
    BotTally sum = {0};
    for (int seed = 1; seed <= scale.seeds; seed++) {
        Settings settings =
            plan.classic_start ? sim_settings(MODE_UNIVERSE) : equipped_settings(plan.living);
        Sim *sim = sim_create(&settings, seed);
        CareerBot *bots = allocate(pilots, sizeof *bots);
        for (int i = 0; i < pilots; i++)
            career_bot_join(&bots[i], sim, NAMES[i], plan.living);
        sim_run_seconds(sim, 1);
        for (int i = 1; i < pilots; i++)
            sim_recruit(bots[0].client, bots[i].client);
        run_and_bank(sim, bots, plan, scale.hours, banked_cr);
        sum.flown_ticks += bots[0].tally.flown_ticks;
        sum.waiting_ticks += bots[0].tally.waiting_ticks;
        sum.deaths += bots[0].tally.deaths;
        sum.trips += bots[0].tally.trips;
        sum.eventful_trips += bots[0].tally.eventful_trips;
        sim_destroy(sim);
        free(bots);
    }
    double total_cr = 0;
    for (int i = 0; i < pilots; i++)
        total_cr += banked_cr[i];
    return (Outcome){measure_percentile(banked_cr, pilots, 0) / minutes,
                     total_cr / pilots / minutes,
                     100.0 * (double)sum.waiting_ticks / (double)sum.flown_ticks,
                     sum.deaths * 60 / minutes, 100.0 * sum.eventful_trips / max_int(sum.trips, 1)};
}

static void measure_livings(Scale scale)
{
    double least = INFINITY, most = 0;
    for (Living living = 0; living < LIVING_ANY_JOB; living++) {
        Outcome outcome = make_living((Plan){living, .pilots = 1}, scale);
        const char *name = LIVING_NAMES[living];
        measure_row(outcome.cr_a_minute, "Cr a minute", "", "Careers: %s pays", name);
        measure_row(outcome.waiting_percent, "%", living == LIVING_TRADING ? "" : "<= 25",
                    "Careers: flying time spent waiting, in %s", name);
        measure_row(outcome.deaths_an_hour, "", "", "Careers: ships lost an hour, in %s", name);
        if (living == LIVING_TRADING)
            measure_row(outcome.eventful_percent, "%", ">= 66.7",
                        "Careers: trade runs on which something happens");
        least = fmin(least, outcome.cr_a_minute);
        most = fmax(most, outcome.cr_a_minute);
    }
    measure_row(100 * least / most, "%", ">= 50", "Careers: the worst living against the best");
}

static void measure_wings(Scale scale)
{
    static const Living LIVINGS[] = {LIVING_HUNTING, LIVING_ESCORT, LIVING_ANY_JOB};
    for (int i = 0; i < COUNT_OF(LIVINGS); i++)
        measure_row(100 * make_living((Plan){LIVINGS[i], .pilots = WING_SIZE}, scale).cr_a_minute /
                        make_living((Plan){LIVINGS[i], .pilots = 1}, scale).cr_a_minute,
                    "%", ">= 100",
                    "Careers: the worst paid of a wing of %d against one alone, in %s", WING_SIZE,
                    LIVING_NAMES[LIVINGS[i]]);
}

/* From the classic start, buying each thing as soon as it can be afforded. */
static void measure_progress(Scale scale)
{
    static const Living LIVINGS[] = {LIVING_ANY_JOB, LIVING_TRADING};
    for (int i = 0; i < COUNT_OF(LIVINGS); i++) {
        double longest_s = 0, milestones = 0;
        for (int seed = 1; seed <= scale.seeds; seed++) {
            Settings settings = sim_settings(MODE_UNIVERSE);
            Sim *sim = sim_create(&settings, seed);
            CareerBot *bot = allocate(1, sizeof *bot);
            career_bot_join(bot, sim, "Ann", LIVINGS[i]);
            bot->shops = true;
            career_bots_run(sim, &bot, 1, scale.hours * HOUR_S);
            longest_s = fmax(fmax(longest_s, bot->tally.longest_gap_s),
                             sim->now_s - bot->tally.last_milestone_s);
            milestones += bot->tally.milestones;
            sim_destroy(sim);
            free(bot);
        }
        const char *name = LIVING_NAMES[LIVINGS[i]];
        measure_row(longest_s / 60, "minutes", "<= 45",
                    "Careers: longest with nothing new bought or unlocked, living by %s", name);
        measure_row(milestones / scale.seeds, "", "",
                    "Careers: things bought or unlocked, living by %s", name);
    }
}

/* Clumsy pilots with the classic start. One who has not made five runs in an hour is stuck. */
static void measure_beginners(Scale scale)
{
    int count = BEGINNERS_PER_SEED * scale.seeds, better_off = 0, stuck = 0, eventful = 0,
        trips = 0;
    for (int seed = 1; seed <= count; seed++) {
        Settings settings = sim_settings(MODE_UNIVERSE);
        Sim *sim = sim_create(&settings, seed);
        sim->slept_s = (int64_t)seed * MARKET_PERIOD_S; /* so that each meets other prices */
        CareerBot *bot = allocate(1, sizeof *bot);
        career_bot_join(bot, sim, "Ann", LIVING_TRADING);
        bot->clumsy = true;
        while (bot->tally.trips < BEGINNERS_RUNS && sim->now_s < HOUR_S)
            career_bots_run(sim, &bot, 1, 1);
        const DealRules rules = DEAL_RULES_DEFAULT;
        better_off += commander_wealth(&bot->career.commander, &rules) >
                      commander_wealth(&bot->as_issued, &rules);
        stuck += bot->tally.trips < BEGINNERS_RUNS;
        eventful += bot->tally.eventful_trips;
        trips += bot->tally.trips;
        sim_destroy(sim);
        free(bot);
    }
    measure_row(100.0 * better_off / count, "%", ">= 90",
                "Careers: of %d beginners, better off after five runs", count);
    measure_row(stuck, "", "<= 0", "Careers: beginners who were stuck");
    measure_row(100.0 * eventful / trips, "%", ">= 66.7",
                "Careers: beginners' runs on which something happens");
}

/* Every half hour: trades down to an Adder, gives away all that it may, and starts over. A fresh
 * key would get the same ship and cash. */
static bool cash_in_and_start_over(CareerBot *bot)
{
    const Commander *commander = &bot->career.commander;
    double now_s = bot->client->sim->now_s;
    if (!commander->docked || now_s - bot->schemed_s < HOUR_S / 2.0)
        return false;
    if (career_bot_try_deal(bot, (Deal){.kind = DEAL_SELL_ALL_GOODS}, 0) ||
        (commander->hull != HULL_ADDER &&
         career_bot_try_deal(bot, (Deal){DEAL_CLEAR_AND_BUY_HULL, HULL_ADDER, 0, 0}, 0)))
        return true;
    Parcel gift = {.cash_tenths = commander_giveable(commander)};
    sim_send(bot->client, &(Message){MSG_POST, .post = {HEIR, .parcel = gift}});
    sim_send(bot->client, &(Message){MSG_ORDER, .order = {ORDER_START_OVER, 0}});
    bot->schemed_s = now_s;
    return true;
}

/* Takes the bounties of all but the last wave, and goes back for the same job. */
static bool abandon_job(CareerBot *bot)
{
    const Job *job = &bot->career.commander.work.job;
    if (job->waves_beaten == 0 || job->waves_beaten != job_waves(job) - 1)
        return false;
    sim_send(bot->client, &(Message){MSG_WORK_ORDER, .work_order = {WORK_ORDER_ABANDON_JOB, 0}});
    return true;
}

/* With no laser in front, it is offered the unguarded rescue again and again. */
static bool plead_poverty(CareerBot *bot)
{
    bot->as_issued.lasers[VIEW_FRONT] = LASER_NONE;
    return career_bot_try_deal(bot,
                               (Deal){DEAL_SELL_EQUIPMENT, EQUIPMENT_BEAM_LASER, 1, VIEW_FRONT}, 0);
}

static void measure_schemes(Scale scale)
{
    static const struct {
        const char *name;
        Plan plan;
    } SCHEMES[] = {
        {"trading down, giving and starting over",
         {LIVING_TRADING, 1, cash_in_and_start_over, .classic_start = true, .pays_by_gift = true}},
        {"the same, where new commanders are issued the trader's whole kit",
         {LIVING_TRADING, 1, cash_in_and_start_over, .pays_by_gift = true}},
        {"abandoning jobs", {LIVING_ESCORT, 1, .scheme = abandon_job}},
        {"taking only unguarded rescues", {LIVING_ANY_JOB, 1, .scheme = plead_poverty}},
        {"bringing two idle wingmates", {LIVING_HUNTING, WING_SIZE, .wingmates_idle = true}},
    };
    double honest_cr = make_living((Plan){LIVING_TRADING, .pilots = 1}, scale).cr_a_minute;
    for (int i = 0; i < COUNT_OF(SCHEMES); i++)
        measure_row(100 * make_living(SCHEMES[i].plan, scale).mean_cr_a_minute / honest_cr, "%",
                    "<= 100", "Careers: each account's pay against an honest trader's, by %s",
                    SCHEMES[i].name);
}

static int number_from_environment(const char *name, int usual)
{
    Error error;
    const char *text = getenv(name);
    if (text && !parse_integer(text, 1, 1000, &usual, &error)) {
        fprintf(stderr, "%s: %s\n", name, error.text);
        exit(2);
    }
    return usual;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*measure)(Scale scale);
    } PARTS[] = {{"livings", measure_livings},
                 {"wings", measure_wings},
                 {"progress", measure_progress},
                 {"beginners", measure_beginners},
                 {"schemes", measure_schemes}};
    Scale scale = {number_from_environment("HOURS", 10), number_from_environment("SEEDS", 3)};
    for (int i = 0; i < COUNT_OF(PARTS); i++) {
        bool wanted = argc == 1;
        for (int word = 1; word < argc; word++)
            wanted |= strcmp(argv[word], PARTS[i].name) == 0;
        if (wanted)
            PARTS[i].measure(scale);
    }
    return 0;
}
