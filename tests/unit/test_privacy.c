/* What bystanders are sent while a commander flies, talks, kills and dies. The same story is played
 * scrambled and in the open, and the open one shows that each leak would be noticed. */
#include "tests/support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "server/web/sightings.h"
#include "server/world/damage.h"
#include "server/world/star_system.h"
#include "server/world/traffic.h"
#include "tests/support/sim_career.h"
#include "tests/support/sim_social.h"

static const char NAME[] = "Zebedee";
static const Registration PLATE = {{'Q', 'Z'}, 201};

enum { IN_SNAPSHOTS = 0 }; /* no message has this number */

typedef struct {
    bool named[UINT8_MAX + 1]; /* by the number of the message that had the name or registration */
    int nameless_answers;
    bool shown_as_friend;
} Findings;

static Findings findings[2]; /* a pilot's, and a spectator's */

static bool holds(const SimPacket *packet, const void *part, size_t size)
{
    for (size_t at = 0; at + size <= packet->size; at++)
        if (memcmp(packet->bytes + at, part, size) == 0)
            return true;
    return false;
}

static void describe_plate(Wire *w, void *plate)
{
    wire_registration(w, plate);
}

static void inspect(SimClient *client, const SimPacket *packet)
{
    Findings *found = &findings[client->join_request.spectator];
    if (packet->channel == CHANNEL_UNRELIABLE) {
        Snapshot snapshot;
        assert_true(snapshot_decode(&snapshot, packet->bytes, packet->size));
        bool answers = snapshot.named != SLOT_NONE;
        found->named[IN_SNAPSHOTS] |= answers && strcmp(snapshot.name, NAME) == 0;
        found->nameless_answers += answers && !snapshot.name[0];
        for (int i = 0; i < snapshot.record_count; i++)
            found->shown_as_friend |= (snapshot.records[i].marks & MARK_FRIEND) != 0;
        return;
    }
    /* Searching the bytes covers every field of every message, whatever is added later. */
    Message message;
    assert_true(message_decode(&message, packet->bytes, packet->size));
    Registration registration = PLATE;
    uint8_t plate[16];
    char printed[REGISTRATION_TEXT_SIZE];
    size_t size = wire_encode(describe_plate, &registration, plate, sizeof plate);
    registration_print(PLATE, printed);
    found->named[message.type] |= holds(packet, NAME, strlen(NAME)) ||
                                  holds(packet, plate + 1, size - 1) ||
                                  holds(packet, printed, strlen(printed));
}

typedef struct {
    Sim *sim;
    SimClient *ghost, *victim, *bystander, *spectator;
} Story;

static MsgCommanderList ask_commander_list(SimClient *client, CommanderListKind kind)
{
    sim_send(client, &(Message){MSG_ASK_COMMANDER_LIST, .ask_commander_list = {.kind = kind}});
    sim_run_seconds(client->sim, 0.5);
    return sim_last(client, MSG_COMMANDER_LIST)->commander_list;
}

static Story begin(bool scrambled)
{
    Settings settings = sim_settings(MODE_UNIVERSE);
    settings.rules.encounters = false;
    settings.rules.novice_points = 0;
    settings.watch.universe_delay_seconds = 1;
    Story story = {.sim = sim_create(&settings, 1)};
    story.victim = sim_join(story.sim, "Victim", (SimLink){0});
    story.ghost = sim_join(story.sim, NAME, (SimLink){0});
    sim_run_seconds(story.sim, 1);
    sim_pilot(story.ghost)->commander.registration = PLATE;
    sim_pilot(story.ghost)->commander.scrambled = scrambled;
    sim_run_seconds(story.sim, 1);

    memset(findings, 0, sizeof findings);
    story.bystander = sim_join(story.sim, "Bystander", (SimLink){0});
    story.spectator = sim_watch(story.sim, "Spectator", (SimLink){0});
    story.bystander->tap = story.spectator->tap = inspect;
    sim_run_seconds(story.sim, 1);
    return story;
}

static void play(Story *story)
{
    SimClient *ghost = story->ghost, *bystander = story->bystander;
    sim_career_order(bystander, ORDER_LAUNCH, 0);
    sim_career_order(story->victim, ORDER_LAUNCH, 0);
    sim_career_order(ghost, ORDER_LAUNCH, 0);
    Bubble *bubble = sim_pilot(ghost)->bubble;
    Object *ship = pilot_ship(sim_pilot(ghost)), *prey = pilot_ship(sim_pilot(story->victim));
    Object *own = pilot_ship(sim_pilot(bystander));
    Pose slot = bubble_station(bubble)->mover.pose;
    ship_place(own, &slot, (Vec3){1000, 0, 1000});
    ship_place(prey, &slot, (Vec3){-1000, 0, 1000});
    ship_place(ship, &slot, (Vec3){0, 0, 1000});
    traffic_try_departure(bubble);

    sim_say(ghost, AUDIENCE_LOCAL, "", "Boo");
    sim_say(ghost, AUDIENCE_EVERYONE, "", "Boo, all");
    sim_say(ghost, AUDIENCE_ONE, bystander->name, "Boo, you");
    sim_wing_order(ghost, WING_INVITE, bystander->name);
    sim_wing_order(bystander, WING_DECLINE, sim_last(bystander, MSG_WING)->wing.inviter);
    ship_place(ship, &own->mover.pose, (Vec3){0, 0, 2000});
    assert_int_equal(sim_wing_order(bystander, WING_INVITE_SIGHTED, "").news, WING_INVITATION_SENT);
    sim_wing_order(ghost, WING_DECLINE, bystander->name);
    ask_commander_list(bystander, COMMANDERS_ONLINE);
    for (int i = 0; i < 3; i++) {
        sim_send(story->spectator, &(Message){MSG_WATCH, .watch = {1}});
        sim_run_seconds(story->sim, 1);
    }
    Message follow = {.type = MSG_WATCH_PILOT};
    memcpy(follow.watch_pilot.name, NAME, sizeof NAME);
    sim_send(story->spectator, &follow);
    sim_send(story->spectator, &(Message){.type = MSG_ASK_WATCH_LIST});
    sim_run_seconds(story->sim, 1);

    damage_destroy(prey, blow_from(ship, CAUSE_LASER, 1));
    sim_run_seconds(story->sim, 1);
    damage_destroy(ship, blow_from(own, CAUSE_LASER, 1));
    sim_run_seconds(story->sim, 5);
    assert_true(sim_last(bystander, MSG_KILL)->kill.you_killed);
    ask_commander_list(bystander, COMMANDERS_ONLINE);
}

TEST(an_open_commander_is_named_everywhere)
{
    Story story = begin(false);
    play(&story);
    const int to_pilots[] = {IN_SNAPSHOTS,       MSG_RADIO_CALL, MSG_CHAT,     MSG_KILL,
                             MSG_COMMANDER_LIST, MSG_WING,       MSG_WING_NEWS};
    for (int i = 0; i < COUNT_OF(to_pilots); i++)
        assert_true(findings[0].named[to_pilots[i]]);
    const int to_spectators[] = {IN_SNAPSHOTS, MSG_CHAT, MSG_KILL, MSG_WATCHING, MSG_WATCH_LIST};
    for (int i = 0; i < COUNT_OF(to_spectators); i++)
        assert_true(findings[1].named[to_spectators[i]]);
    sim_destroy(story.sim);
}

TEST(a_scrambled_commander_is_named_nowhere)
{
    Story story = begin(true);
    play(&story);
    for (int type = 0; type <= UINT8_MAX; type++)
        if (findings[0].named[type] || findings[1].named[type])
            fail_msg("message %d gave the commander away", type);
    assert_true(findings[0].nameless_answers > 0);
    assert_non_null(sim_heard(story.bystander, "Boo, you"));
    assert_non_null(sim_heard(story.spectator, "Boo, all"));
    sim_destroy(story.sim);
}

/* What the front page would show of the ghost at that time. Its name is empty if it is left out. */
static Sighting sight_ghost(const Story *story, Sightings *sightings, double now_s)
{
    SightingRound shown;
    sightings_take(sightings, story->sim->game, now_s, &shown);
    for (int i = 0; i < shown.count; i++)
        if (strcmp(shown.pilots[i].pilot.name, NAME) == 0)
            return shown.pilots[i];
    return (Sighting){0};
}

TEST(the_front_page_locates_a_commander_late_and_drops_one_who_scrambles_at_once)
{
    Story story = begin(false);
    Sightings *sightings = allocate(1, sizeof *sightings);
    Sighting first = sight_ghost(&story, sightings, 100);
    assert_true(first.pilot.name[0] && !first.located);
    sim_career_order(story.ghost, ORDER_LAUNCH, 0);
    assert_int_equal(sight_ghost(&story, sightings, 101).pilot.doing, ACTIVITY_DOCKED);
    assert_int_equal(sight_ghost(&story, sightings, 101.9).pilot.doing, ACTIVITY_DOCKED);
    Sighting later = sight_ghost(&story, sightings, 102);
    assert_true(later.located && later.pilot.doing == ACTIVITY_FLYING);
    sim_pilot(story.ghost)->commander.scrambled = true;
    assert_string_equal(sight_ghost(&story, sightings, 102.1).pilot.name, "");
    free(sightings);
    sim_destroy(story.sim);
}

static void assert_same_roll(const MsgCommanderList *a, const MsgCommanderList *b, const char *name)
{
    assert_int_equal(a->total, b->total);
    const CommanderListRow *rows[2] = {NULL, NULL};
    for (int i = 0; i < a->row_count; i++) {
        rows[0] = strcmp(a->rows[i].name, name) == 0 ? &a->rows[i] : rows[0];
        rows[1] = strcmp(b->rows[i].name, name) == 0 ? &b->rows[i] : rows[1];
    }
    assert_true(rows[0] && rows[1] && rows[0]->points == rows[1]->points &&
                rows[0]->wealth_tenths == rows[1]->wealth_tenths);
}

/* A row that vanished would say who has scrambled. One that stands still is anybody's who is
 * offline. */
TEST(their_row_on_the_scoreboard_stands_still)
{
    Story story = begin(true);
    MsgCommanderList before = ask_commander_list(story.bystander, COMMANDERS_BY_WEALTH);
    play(&story);
    sim_pilot(story.ghost)->commander.kill_points_256ths += 100 * POINT_STEPS;
    sim_run_seconds(story.sim, 1);
    MsgCommanderList after = ask_commander_list(story.bystander, COMMANDERS_BY_WEALTH);
    assert_same_roll(&before, &after, NAME);
    sim_destroy(story.sim);
}

TEST(only_their_wing_can_reach_them_and_others_are_answered_as_for_the_offline)
{
    Story story = begin(true);
    SimClient *caller = story.bystander;
    const char *const tries[] = {NAME, "QZ-201", "?\?-???", "Nobody"};
    for (int i = 0; i < COUNT_OF(tries); i++) {
        sim_run_seconds(story.sim, 4);
        sim_say(caller, AUDIENCE_ONE, tries[i], "Are you there?");
        assert_int_equal(sim_count(caller, MSG_CHAT_REFUSED), i + 1);
        assert_int_equal(sim_last(caller, MSG_CHAT_REFUSED)->chat_refused.why, CHAT_NOBODY_THERE);
        assert_int_equal(sim_wing_order(caller, WING_INVITE, tries[i]).news, WING_NOBODY_THERE);
        assert_int_equal(sim_wing_order(caller, WING_PASS_FUEL, tries[i]).news, WING_TOO_FAR);
    }
    assert_null(sim_heard(story.ghost, "Are you there?"));

    sim_recruit(story.ghost, story.victim);
    sim_say(story.victim, AUDIENCE_ONE, NAME, "Are you there?");
    assert_non_null(sim_heard(story.ghost, "Are you there?"));
    sim_say(story.ghost, AUDIENCE_LOCAL, "", "Yes");
    assert_string_equal(sim_heard(story.victim, "Yes")->name, NAME);
    assert_string_equal(sim_heard(caller, "Yes")->name, "");
    sim_destroy(story.sim);
}

static const char *name_on_the_other_ship(SimClient *client)
{
    sim_run_seconds(client->sim, 2);
    const ViewState *view_state = sim_view_state(client);
    for (int i = 0; i < view_state->contact_count; i++)
        if (view_state->contacts[i].marks & MARK_PILOT)
            return view_state->contacts[i].name;
    return "no ship";
}

TEST(their_ship_is_labelled_only_while_they_are_a_wingmate)
{
    Story story = begin(true);
    sim_career_order(story.ghost, ORDER_LAUNCH, 0);
    sim_career_order(story.victim, ORDER_LAUNCH, 0);
    assert_string_equal(name_on_the_other_ship(story.victim), "");
    sim_recruit(story.ghost, story.victim);
    assert_string_equal(name_on_the_other_ship(story.victim), NAME);
    sim_wing_order(story.ghost, WING_LEAVE, "");
    assert_string_equal(name_on_the_other_ship(story.victim), "");
    sim_destroy(story.sim);
}

TEST(the_public_count_of_pilots_leaves_them_out)
{
    Story open = begin(false), hidden = begin(true);
    assert_int_equal(game_stats(hidden.sim->game).pilots, game_stats(open.sim->game).pilots);
    assert_int_equal(game_stats(hidden.sim->game).listed_pilots,
                     game_stats(open.sim->game).pilots - 1);
    sim_destroy(open.sim);
    sim_destroy(hidden.sim);
}

TEST(an_invitation_does_not_outlast_a_change_of_papers)
{
    Story story = begin(true);
    sim_wing_order(story.ghost, WING_INVITE, story.bystander->name);
    assert_true(sim_last(story.bystander, MSG_WING)->wing.invited);
    sim_pilot(story.ghost)->commander.scrambled = false;
    sim_run_seconds(story.sim, 1);
    assert_false(sim_last(story.bystander, MSG_WING)->wing.invited);

    assert_int_equal(sim_wing_order(story.bystander, WING_INVITE, NAME).news, WING_INVITATION_SENT);
    sim_pilot(story.ghost)->commander.scrambled = true;
    assert_int_equal(sim_wing_order(story.ghost, WING_DECLINE, story.bystander->name).news,
                     WING_NO_INVITATION);
    sim_destroy(story.sim);
}

static int pilots_in_view(SimClient *client)
{
    const ViewState *view = sim_view_state(client);
    int count = 0;
    for (int i = 0; i < view->contact_count; i++)
        count += (view->contacts[i].marks & MARK_PILOT) != 0;
    return count;
}

static void watch(SimClient *spectator, const char *name)
{
    Message follow = {.type = MSG_WATCH_PILOT};
    snprintf(follow.watch_pilot.name, NAME_SIZE, "%s", name);
    sim_send(spectator, &follow);
}

TEST(a_spectator_of_their_wingmate_sees_only_what_a_stranger_would)
{
    for (int scrambled = 0; scrambled < 2; scrambled++) {
        Story story = begin(scrambled);
        SimClient *mate = story.victim;
        sim_recruit(story.ghost, mate);
        sim_career_order(story.ghost, ORDER_LAUNCH, 0);
        sim_career_order(mate, ORDER_LAUNCH, 0);
        watch(story.spectator, mate->name);
        sim_run_seconds(story.sim, 3);
        assert_int_equal(pilots_in_view(story.spectator), 1);
        assert_string_equal(name_on_the_other_ship(story.spectator), scrambled ? "" : NAME);

        ship_place(pilot_ship(sim_pilot(story.ghost)), &pilot_ship(sim_pilot(mate))->mover.pose,
                   (Vec3){0, 0, 3 * SIGHT_RANGE});
        sim_run_seconds(story.sim, 3);
        assert_int_equal(pilots_in_view(mate), 1);
        assert_int_equal(pilots_in_view(story.spectator), !scrambled);
        assert_int_equal(findings[1].shown_as_friend, !scrambled);
        sim_destroy(story.sim);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_open_commander_is_named_everywhere),
        cmocka_unit_test(a_scrambled_commander_is_named_nowhere),
        cmocka_unit_test(
            the_front_page_locates_a_commander_late_and_drops_one_who_scrambles_at_once),
        cmocka_unit_test(their_row_on_the_scoreboard_stands_still),
        cmocka_unit_test(only_their_wing_can_reach_them_and_others_are_answered_as_for_the_offline),
        cmocka_unit_test(their_ship_is_labelled_only_while_they_are_a_wingmate),
        cmocka_unit_test(the_public_count_of_pilots_leaves_them_out),
        cmocka_unit_test(an_invitation_does_not_outlast_a_change_of_papers),
        cmocka_unit_test(a_spectator_of_their_wingmate_sees_only_what_a_stranger_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
