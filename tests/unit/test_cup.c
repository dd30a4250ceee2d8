/* Brackets, and cups played in the simulated game on a real store. */
#include "tests/support/check.h"

#include <string.h>

#include "common/base/util.h"
#include "server/modes/match/cup_organiser.h"
#include "server/modes/match/mode_change.h"
#include "server/modes/match/organiser.h"
#include "server/store/sql_match_store.h"
#include "server/world/damage.h"
#include "tests/support/scratch.h"
#include "tests/support/sim_duel.h"

static char *const NAMES[] = {"Ada", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", NULL};

/* The better seed wins every tie. Returns how many were played. */
static int play_by_seed(Bracket *bracket)
{
    int played = 0;
    for (int i = 0; i < bracket->tie_count; i++) {
        const Tie *tie = &bracket->ties[i];
        played += tie_is_playable(tie);
        while (tie_is_playable(tie))
            bracket_add_win(bracket, i, tie->entrants[TEAM_GOLD] < tie->entrants[TEAM_CYAN]);
    }
    return played;
}

TEST(every_size_of_bracket_has_the_right_ties_and_fits_a_message)
{
    for (CupFormat format = 0; format < CUP_FORMAT_COUNT; format++) {
        for (int count = ENTRANTS_MIN; count <= bracket_entrants_max(format); count++) {
            Bracket bracket = {.format = format, .best_of = 3, .entrant_count = count};
            bracket_draw(&bracket);
            assert_int_equal(bracket_champion(&bracket), NO_ENTRANT);
            assert_int_equal(play_by_seed(&bracket),
                             format == CUP_KNOCKOUT ? count - 1 : count * (count - 1) / 2);
            assert_int_equal(bracket_champion(&bracket), 0);
            Standing standings[ENTRANTS_MAX];
            bracket_standings(&bracket, standings);
            for (int i = 0; format == CUP_ROUND_ROBIN && i < count; i++)
                assert_int_equal(standings[i].ties_lost, i);
            if (format == CUP_KNOCKOUT)
                assert_int_equal(bracket.ties[bracket.tie_count - 1].entrants[TEAM_GOLD], 1);
            uint8_t bytes[PAYLOAD_BYTES_MAX];
            assert_true(
                message_encode(&(Message){MSG_CUP, .cup = {bracket, NO_TIE}}, bytes, sizeof bytes));
        }
    }
}

typedef struct {
    Sim *sim;
    Store *store;
    Match *match;
} Club;

static void restart(Club *club)
{
    sim_restart(club->sim);
    club->match = match_of(club->sim->game);
    for (int i = 0; i < club->sim->client_count; i++)
        sim_connect(club->sim->clients[i]);
    sim_run_seconds(club->sim, 1);
}

/* The first `present` of NAMES are its first clients. */
static Club open_club(ServerMode mode, int present)
{
    Settings settings = sim_settings(mode);
    settings.cup.wait_seconds = settings.cup.sign_up_seconds = 5;
    Error error;
    Club club = {.sim = sim_create(&settings, 1),
                 .store = store_open(scratch_folder(), STORE_PUMPED, &error)};
    club.sim->match_store = sql_match_store(club.store, &(PublicKey){{1}});
    restart(&club);
    for (int i = 0; i < present; i++)
        sim_join(club.sim, NAMES[i], (SimLink){0});
    sim_run_seconds(club.sim, 1);
    return club;
}

static void close_club(Club *club)
{
    sim_destroy(club->sim);
    store_close(club->store);
}

static const Bracket *bracket_seen_by(const SimClient *client)
{
    return &sim_last(client, MSG_CUP)->cup.bracket;
}

/* Waits for the next round, which nobody asks for. The worse seed takes a tie's first round, and
 * the better seed the rest. */
static void play_round(Club *club)
{
    for (int second = 0; club->match->phase != PHASE_PLAY; second++) {
        assert_true(second < 60);
        sim_run_seconds(club->sim, 1);
    }
    const Cup *cup = club->match->cup;
    const Tie *tie = &cup->live.bracket.ties[cup->seated_tie];
    int better = min_int(tie->entrants[0], tie->entrants[1]);
    int worse = max_int(tie->entrants[0], tie->entrants[1]);
    bool first = tie->wins[0] + tie->wins[1] == 0;
    doom(club->sim->clients[first ? better : worse], club->sim->clients[first ? worse : better]);
    sim_run_seconds(club->sim, 1);
}

static bool was_told(const SimClient *client, const char *text)
{
    for (const Message *m = client->messages; m < client->messages + client->message_count; m++)
        if (m->type == MSG_ANNOUNCEMENT && strcmp(m->announcement.text, text) == 0)
            return true;
    return false;
}

TEST(eight_entrants_play_to_a_champion_through_a_restart_and_a_no_show)
{
    Club club = open_club(MODE_DEATHMATCH, 7);
    club.sim->settings.watch.match_delay_seconds = 3;
    SimClient *caster = sim_watch(club.sim, "Caster", (SimLink){0});
    SimClient *fan = sim_watch(club.sim, "Fan", (SimLink){0});
    public_key_to_text(&caster->join_request.key, club.sim->settings.watch.casters);
    assert_true(cup_create(club.match, CUP_KNOCKOUT, 3, NAMES, &(Error){0}));
    assert_false(mode_change_request(club.match, MODE_TEAMS, &(Error){0}));
    for (int round = 0; round < 4; round++)
        play_round(&club);

    restart(&club);
    assert_int_equal(game_mode(club.sim->game), MODE_DUEL);
    assert_false(organiser_seat(club.match, "Ada", "Ben", &(Error){0}));
    const MsgDuel *duel = last_duel_message(caster);
    assert_string_equal(duel->seats[TEAM_GOLD].name, "Gus");
    assert_int_equal(duel->seats[TEAM_GOLD].wins, 1);
    for (int round = 4; round < 6 * 3; round++)
        play_round(&club);

    assert_int_equal(bracket_champion(bracket_seen_by(caster)), 0);
    assert_int_equal(bracket_seen_by(fan)->state, CUP_PLAYING);
    assert_int_equal(club.match->cup->published.bracket.state, CUP_PLAYING);
    sim_run_seconds(club.sim, 10);
    assert_int_equal(club.match->cup->published.bracket.state, CUP_FINISHED);
    assert_int_equal(bracket_seen_by(fan)->ties[0].outcome, TIE_WALKOVER);
    assert_true(was_told(fan, "Ada has a walkover against Hal."));
    assert_true(was_told(fan, "Ada beats Ben 2-1."));
    assert_true(was_told(fan, "Ada is the champion!"));
    assert_int_equal(last_duel_message(caster)->best_of, 1);
    close_club(&club);
}

TEST(a_round_robin_is_drawn_from_those_who_signed_up)
{
    Club club = open_club(MODE_DUEL, 4);
    SimClient **pilots = club.sim->clients;
    assert_true(cup_create(club.match, CUP_ROUND_ROBIN, 3, (char *[]){NULL}, &(Error){0}));
    for (int i = 0; i < 4; i++)
        sim_send(pilots[i], &(Message){MSG_SIGN_UP, .sign_up = {true}});
    sim_send(pilots[3], &(Message){MSG_SIGN_UP, .sign_up = {false}});
    sim_run_seconds(club.sim, 1);
    restart(&club);
    for (int round = 0; round < 3 * 3; round++)
        play_round(&club);
    assert_int_equal(bracket_seen_by(pilots[3])->entrant_count, 3);
    assert_true(was_told(pilots[3], "Ada is the champion!"));
    close_club(&club);
}

TEST(a_correction_undoes_what_followed_from_the_wrong_result)
{
    Club club = open_club(MODE_DUEL, 3);
    Error error;
    assert_false(cup_create(club.match, CUP_KNOCKOUT, 3, (char *[]){"Ada", "ADA", NULL}, &error));
    assert_true(
        cup_create(club.match, CUP_KNOCKOUT, 3, (char *[]){"Ada", "Ben", "Cy", NULL}, &error));
    for (int round = 0; round < 4; round++)
        play_round(&club);
    assert_false(cup_correct(club.match, 1, "Ada", &error));
    assert_contains(error.text, "between Ben and Cy");
    assert_false(cup_correct(club.match, 0, "Ada", &error));
    assert_true(cup_correct(club.match, 1, "cy", &error));
    sim_run_seconds(club.sim, 5);
    const MsgDuel *duel = last_duel_message(club.sim->clients[0]);
    assert_string_equal(duel->seats[TEAM_GOLD].name, "Cy");
    assert_int_equal(duel->seats[TEAM_GOLD].wins, 0);
    assert_true(cup_cancel(club.match, &error));
    restart(&club);
    assert_false(cup_is_running(club.sim->game));
    close_club(&club);
}

TEST(a_rotation_goes_on_after_the_final)
{
    Club club = open_club(MODE_DUEL, 2);
    strcpy(club.sim->settings.match.rotation, "deathmatch");
    club.sim->settings.match.time_limit_seconds = 2;
    assert_true(
        cup_create(club.match, CUP_KNOCKOUT, 1, (char *[]){"Ada", "Ben", NULL}, &(Error){0}));
    play_round(&club);
    SimClient *ada = club.sim->clients[0];
    run_to_phase(ada, PHASE_PLAY, 10);
    assert_int_equal(game_mode(club.sim->game), MODE_DEATHMATCH);
    run_to_phase(ada, PHASE_ENDING, 10);
    assert_int_equal(bracket_champion(bracket_seen_by(ada)), 1);
    close_club(&club);
}

TEST(voiding_a_result_just_after_a_restart_keeps_the_lock)
{
    Club club = open_club(MODE_DUEL, 0);
    DuelSetup setup = duel_setup_default();
    assert_true(cup_create(club.match, CUP_KNOCKOUT, 3, NAMES, &(Error){0}));
    assert_true(organiser_lock(club.match, &setup, &(Error){0}));
    restart(&club);
    organiser_void_result(club.match, &(PlayerResult){0});
    SimClient *ada = sim_join(club.sim, "Ada", (SimLink){0});
    sim_run_seconds(club.sim, 1);
    assert_true(last_duel_message(ada)->locked);
    close_club(&club);
}

TEST(an_invasion_goes_into_the_table_of_records)
{
    Club club = open_club(MODE_INVASION, 1);
    club.sim->settings.match.fill = 2;
    SimClient *ada = club.sim->clients[0];
    sim_run_seconds(club.sim, 12);
    FOR_EACH_OBJECT (object, club.match->arena)
        if (object->type == TYPE_THARGOID)
            damage_destroy(object, (Blow){.cause = CAUSE_LASER});
    run_to_phase(ada, PHASE_ENDING, 900);
    uint32_t waves = last_match_message(ada)->team_scores[TEAM_CYAN];
    restart(&club);
    const MsgRecords *records = &sim_last(ada, MSG_RECORDS)->records;
    assert_int_equal(records->count, 1);
    assert_string_equal(records->rows[0].crew, "Ada");
    assert_int_equal(records->rows[0].waves, waves);
    assert_true(waves > 0);
    close_club(&club);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_size_of_bracket_has_the_right_ties_and_fits_a_message),
        cmocka_unit_test(eight_entrants_play_to_a_champion_through_a_restart_and_a_no_show),
        cmocka_unit_test(a_round_robin_is_drawn_from_those_who_signed_up),
        cmocka_unit_test(a_correction_undoes_what_followed_from_the_wrong_result),
        cmocka_unit_test(a_rotation_goes_on_after_the_final),
        cmocka_unit_test(voiding_a_result_just_after_a_restart_keeps_the_lock),
        cmocka_unit_test(an_invasion_goes_into_the_table_of_records),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
