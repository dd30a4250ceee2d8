/* Who hears what is said. */
#include "tests/support/check.h"

#include <string.h>

#include "server/core/chat.h"
#include "server/core/mode.h"
#include "tests/support/sim_social.h"

typedef struct {
    Sim *sim;
    SimClient *ann, *bob, *cat, *fan;
} Party;

static Party gather(ServerMode mode)
{
    Settings settings = sim_settings(mode);
    settings.watch.universe_delay_seconds = 0;
    Party party = {.sim = sim_create(&settings, 1)};
    party.ann = sim_join(party.sim, "Ann", (SimLink){0});
    party.bob = sim_join(party.sim, "Bob Two", (SimLink){0});
    party.cat = sim_join(party.sim, "Cat", (SimLink){0});
    party.fan = sim_watch(party.sim, "Fan", (SimLink){0});
    sim_run_seconds(party.sim, 1);
    return party;
}

/* The initials of those who have heard it. */
static void assert_heard_by(const Party *party, const char *text, const char *expected)
{
    char initials[8] = "";
    for (int i = 0, count = 0; i < party->sim->client_count; i++)
        if (sim_heard(party->sim->clients[i], text))
            initials[count++] = party->sim->clients[i]->name[0];
    assert_string_equal(initials, expected);
}

static void assert_refused(const SimClient *client, ChatRefusal why)
{
    const Message *refusal = sim_last(client, MSG_CHAT_REFUSED);
    assert_non_null(refusal);
    assert_int_equal(refusal->chat_refused.why, why);
}

TEST(a_match_and_its_spectators_hear_open_talk)
{
    Party party = gather(MODE_DEATHMATCH);
    sim_say(party.ann, AUDIENCE_LOCAL, "", "  100%s '; --");
    assert_heard_by(&party, "100%s '; --", "ABCF");
    assert_true(sim_heard(party.ann, "100%s '; --")->own);
    assert_string_equal(sim_heard(party.bob, "100%s '; --")->name, "Ann");

    sim_say(party.ann, AUDIENCE_SIDE, "", "team");
    assert_heard_by(&party, "team", "");
    assert_refused(party.ann, CHAT_NO_SIDE);
    sim_destroy(party.sim);
}

TEST(team_talk_stays_in_the_team)
{
    Party party = gather(MODE_TEAMS);
    sim_say(party.ann, AUDIENCE_SIDE, "", "Go left");
    assert_heard_by(&party, "Go left", "AC");
    sim_destroy(party.sim);
}

TEST(pilots_never_hear_a_spectator)
{
    Party party = gather(MODE_DEATHMATCH);
    SimClient *other = sim_watch(party.sim, "Gus", (SimLink){0});
    sim_run_seconds(party.sim, 1);
    for (Audience audience = 0; audience < AUDIENCE_COUNT; audience++)
        sim_say(party.fan, audience, "Ann", "Behind you");
    assert_heard_by(&party, "Behind you", "FG");
    assert_int_equal(sim_count(other, MSG_CHAT), AUDIENCE_COUNT - 1);
    assert_refused(party.fan, CHAT_NOBODY_THERE);
    sim_destroy(party.sim);
}

TEST(a_universe_has_systems_wings_and_private_calls)
{
    Party party = gather(MODE_UNIVERSE);
    Commander *away = &sim_pilot(party.cat)->commander;
    away->station.index = ++away->system.index;
    sim_say(party.ann, AUDIENCE_LOCAL, "", "system");
    assert_heard_by(&party, "system", "AB");
    sim_say(party.ann, AUDIENCE_EVERYONE, "", "all");
    assert_heard_by(&party, "all", "ABCF");
    sim_say(party.cat, AUDIENCE_ONE, " bOB  two", "by name");
    assert_heard_by(&party, "by name", "BC");
    sim_say(party.bob, AUDIENCE_ONE, "js-042", "by registration");
    assert_heard_by(&party, "by registration", "AB");
    sim_recruit(party.cat, party.ann);
    sim_say(party.cat, AUDIENCE_SIDE, "", "wing");
    assert_heard_by(&party, "wing", "AC");
    assert_string_equal(party.sim->last_log, "chat (everyone) Ann: all");
    sim_destroy(party.sim);
}

TEST(a_name_cannot_steal_the_calls_to_a_registration)
{
    Party party = gather(MODE_UNIVERSE);
    player_set_name(party.cat->player, "JS-042");
    sim_say(party.bob, AUDIENCE_ONE, "JS-042", "secret");
    assert_heard_by(&party, "secret", "AB");

    RemotePilot far_away = {0};
    assert_true(registration_parse("ZZ-123", &far_away.presence.registration));
    player_set_name(party.cat->player, "ZZ-123");
    party.sim->game->services.others = &(OtherNodes){.pilots = &far_away, .pilot_count = 1};
    assert_null(chat_find(party.bob->player, "ZZ-123"));
    party.sim->game->services.others = NULL;
    assert_ptr_equal(chat_find(party.bob->player, "ZZ-123"), party.cat->player);
    sim_destroy(party.sim);
}

TEST(a_flood_is_cut_short_and_the_speaker_is_told)
{
    Party party = gather(MODE_DEATHMATCH);
    for (int i = 0; i < 50; i++)
        sim_send(party.ann, &(Message){MSG_SAY, .say = {.text = "spam"}});
    sim_run_seconds(party.sim, 2);
    assert_int_equal(sim_count(party.bob, MSG_CHAT), 5);
    assert_refused(party.ann, CHAT_TOO_FAST);
    sim_say(party.ann, AUDIENCE_LOCAL, "", "sorry");
    assert_heard_by(&party, "sorry", "ABCF");
    sim_destroy(party.sim);
}

TEST(the_hosts_mute_stops_talk_and_invitations)
{
    Party party = gather(MODE_UNIVERSE);
    party.ann->player->muted = true;
    sim_say(party.ann, AUDIENCE_ONE, "Cat", "rude");
    assert_heard_by(&party, "rude", "");
    assert_refused(party.ann, CHAT_MUTED);
    sim_wing_order(party.ann, WING_INVITE, "Cat");
    assert_int_equal(sim_count(party.cat, MSG_WING_NEWS), 0);
    sim_destroy(party.sim);
}

TEST(control_characters_never_reach_a_listener)
{
    Party party = gather(MODE_DEATHMATCH);
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    size_t size = message_encode(&(Message){MSG_SAY, .say = {.text = "ab"}}, bytes, sizeof bytes);
    assert_int_equal(bytes[size - 1], 'b');
    bytes[size - 1] = '\033';
    assert_false(game_receive(party.sim->game, party.ann->player, CHANNEL_RELIABLE, bytes, size));
    sim_run_seconds(party.sim, 1);
    assert_int_equal(sim_count(party.bob, MSG_CHAT), 0);
    sim_destroy(party.sim);
}

enum { CROWD = 300, BURST_LINES = 5 };

static Sim *docked_crowd(int count)
{
    Settings settings = sim_settings(MODE_UNIVERSE);
    settings.server.max_pilots = count;
    Sim *sim = sim_create(&settings, 1);
    sim_join_fighters(sim, count, (SimLink){0});
    sim_run_seconds(sim, 1);
    return sim;
}

static void everybody_says_all_they_may(Sim *sim, int speakers)
{
    for (int i = 0; i < speakers * BURST_LINES; i++)
        sim_send(sim->clients[i / BURST_LINES],
                 &(Message){MSG_SAY, .say = {AUDIENCE_EVERYONE, .text = "flood"}});
}

/* Counts and forgets what the clients were sent, so that a flood does not fill the test's memory.
 */
static int take_count(Sim *sim, MessageType type)
{
    int count = 0;
    for (int i = 0; i < sim->client_count; i++) {
        count += sim_count(sim->clients[i], type);
        sim->clients[i]->message_count = 0;
    }
    return count;
}

TEST(a_burst_from_a_crowd_is_spread_over_ticks_and_all_of_it_arrives)
{
    Sim *sim = docked_crowd(CROWD);
    everybody_says_all_they_may(sim, CROWD);
    int delivered = 0;
    for (int tick = 0; tick < 10 * TICKS_PER_SECOND; tick++) {
        sim_run(sim, 1);
        int count = take_count(sim, MSG_CHAT);
        assert_in_range(count, 0, 1000);
        delivered += count;
    }
    assert_int_equal(delivered, CROWD * BURST_LINES * CROWD);
    sim_destroy(sim);
}

TEST(past_the_backlog_public_lines_are_refused_and_private_ones_go_first)
{
    Sim *sim = docked_crowd(2 * CROWD); /* each is sent 90 lines a second */
    everybody_says_all_they_may(sim, CROWD);
    sim_run(sim, 2);
    assert_int_equal(take_count(sim, MSG_CHAT_REFUSED), CROWD * BURST_LINES - 900);
    sim_say(sim->clients[CROWD], AUDIENCE_ONE, "Pilot 7", "psst");
    assert_non_null(sim_heard(sim->clients[7], "psst"));
    sim_destroy(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_match_and_its_spectators_hear_open_talk),
        cmocka_unit_test(team_talk_stays_in_the_team),
        cmocka_unit_test(pilots_never_hear_a_spectator),
        cmocka_unit_test(a_universe_has_systems_wings_and_private_calls),
        cmocka_unit_test(a_name_cannot_steal_the_calls_to_a_registration),
        cmocka_unit_test(a_flood_is_cut_short_and_the_speaker_is_told),
        cmocka_unit_test(the_hosts_mute_stops_talk_and_invitations),
        cmocka_unit_test(control_characters_never_reach_a_listener),
        cmocka_unit_test(a_burst_from_a_crowd_is_spread_over_ticks_and_all_of_it_arrives),
        cmocka_unit_test(past_the_backlog_public_lines_are_refused_and_private_ones_go_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
