/* How matches turn out when nobody human flies. It prints its figures. With ROUNDS=N in the
 * environment it plays that many of each, and at every skill and several sizes. */
#include "tests/support/check.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/base/util.h"
#include "server/modes/match/duel.h"
#include "tests/support/sim_duel.h"

enum { ROUND_SECONDS_MAX = 1800 };

static bool in_depth(void)
{
    return getenv("ROUNDS") != NULL;
}

static int rounds_or(int usual)
{
    const char *rounds = getenv("ROUNDS");
    return rounds ? (int)strtol(rounds, NULL, 10) : usual;
}

/* A match needs somebody there, so it has a spectator. */
static Sim *create_watched(ServerMode mode, int ships, Skill skill)
{
    Settings settings = sim_settings(mode);
    settings.match.fill = ships;
    settings.match.skill = (int)skill;
    Sim *sim = sim_create(&settings, 1);
    sim_watch(sim, "Eye", (SimLink){0});
    return sim;
}

/* Runs to the end of the next round, sparing the spectator most of it. Returns its seconds. */
static int play_round(Sim *sim)
{
    const Match *match = match_of(sim->game);
    while (match->phase != PHASE_PLAY)
        game_run(sim->game, TICKS_PER_SECOND);
    while (match->phase == PHASE_PLAY) {
        assert_true(match->ticks_played < ROUND_SECONDS_MAX * TICKS_PER_SECOND);
        game_run(sim->game, 4 * TICKS_PER_SECOND);
        sim_run(sim, 1);
        sim->clients[0]->message_count = 0;
    }
    return match->ticks_played / TICKS_PER_SECOND;
}

static int escorts_win_percent(int ships, Skill skill)
{
    Sim *sim = create_watched(MODE_CONVOY, ships, skill);
    int rounds = rounds_or(ships == 2 ? 120 : 40), won = 0, seconds = 0;
    for (int round = 0; round < rounds; round++) {
        seconds += play_round(sim);
        const uint32_t *scores = match_of(sim->game)->team_scores;
        Team escorts = round % 2 == 0 ? TEAM_CYAN : TEAM_GOLD;
        won += scores[escorts] > scores[team_opposite(escorts)];
    }
    printf("Convoy, %d %s ships: the escorts win %d of %d, in %d s\n", ships, SKILL_KEYS[skill],
           won, rounds, seconds / rounds);
    sim_destroy(sim);
    return 100 * won / rounds;
}

TEST(each_side_of_a_convoy_wins_between_35_and_65_percent)
{
    for (int ships = 2; in_depth() && ships <= 8; ships *= 2)
        for (Skill skill = 0; skill < SKILL_COUNT; skill++)
            escorts_win_percent(ships, skill);
    assert_in_range(escorts_win_percent(4, SKILL_MIDDLE), 35, 65);
    assert_in_range(escorts_win_percent(2, SKILL_COUNT - 1), 35, 65);
}

static int invasion_seconds(int ships)
{
    Sim *sim = create_watched(MODE_INVASION, ships, SKILL_MIDDLE);
    int rounds = rounds_or(30) / 10, seconds = 0;
    uint32_t waves = 0;
    for (int round = 0; round < rounds; round++) {
        seconds += play_round(sim);
        waves += match_of(sim->game)->team_scores[TEAM_CYAN];
    }
    printf("Invasion, %d ships: %d s and %.1f waves, over %d rounds\n", ships, seconds / rounds,
           (double)waves / rounds, rounds);
    sim_destroy(sim);
    return seconds / rounds;
}

TEST(four_last_longer_in_an_invasion_than_one)
{
    assert_true(invasion_seconds(4) > invasion_seconds(1) * 5 / 4);
}

/* Two load pilots, or two AI pilots, with pulse lasers. */
static int duel_seconds(FlownBy flown_by, bool missiles, int overload_seconds)
{
    SimDuel *d = sim_duel_create();
    d->sim->settings.duel.overload_seconds = overload_seconds;
    d->ada->fighting = d->ben->fighting = flown_by == FLOWN_BY_PERSON;
    sim_duel_step_option(d->ada, TEAM_CYAN, DUEL_PILOT, (int)flown_by);
    sim_duel_step_option(d->ben, TEAM_GOLD, DUEL_PILOT, (int)flown_by);
    for (Team seat = 0; seat < TEAM_COUNT && !missiles; seat++)
        duel_of(d->match)->seats[seat].setup.chosen[DUEL_MISSILES] = 0;
    int rounds = rounds_or(40) / 10, seconds = 0;
    for (int round = 0; round < rounds; round++) {
        sim_duel_launch(d->ada, d->ben);
        while (d->match->phase != PHASE_LOBBY)
            sim_run_seconds(d->sim, 1);
        seconds += d->match->ticks_played / TICKS_PER_SECOND;
        sim_run_seconds(d->sim, 1);
        d->ada->message_count = d->ben->message_count = 0;
    }
    printf("Duel, %s, %s missiles, overload at %d s: %d s, over %d rounds\n",
           flown_by == FLOWN_BY_PERSON ? "load pilots" : SKILL_KEYS[flown_by - FLOWN_BY_NOVICE],
           missiles ? "three" : "no", overload_seconds, seconds / rounds, rounds);
    sim_duel_destroy(d);
    return seconds / rounds;
}

TEST(an_even_duel_ends_in_about_a_minute)
{
    int usual = sim_settings(MODE_DUEL).duel.overload_seconds;
    for (FlownBy flown_by = 0; in_depth() && flown_by < (FlownBy)FLOWN_BY_COUNT; flown_by++) {
        for (int missiles = 0; missiles <= 1; missiles++) {
            duel_seconds(flown_by, missiles, 0);
            duel_seconds(flown_by, missiles, usual);
        }
    }
    assert_in_range(duel_seconds(FLOWN_BY_VETERAN, true, usual), 25, 75);
    assert_in_range(duel_seconds(FLOWN_BY_VETERAN, false, usual), 25, 75);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_side_of_a_convoy_wins_between_35_and_65_percent),
        cmocka_unit_test(four_last_longer_in_an_invasion_than_one),
        cmocka_unit_test(an_even_duel_ends_in_about_a_minute),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
