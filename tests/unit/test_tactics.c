#include "tests/support/check.h"

#include "common/base/util.h"
#include "server/world/grudge.h"
#include "server/world/jump.h"
#include "server/world/spawn.h"
#include "server/world/tactics.h"
#include "tests/support/sim.h"
#include "tests/support/test_system.h"

static const Vec3 ORIGIN = {0, 0, 0}, IN_SIGHTS = {0, 0, 5000};

typedef struct {
    TestWorld *world;
    Pilot *pilot;
    Object *ship;
} Meeting;

/* A pilot, and an AI ship in their sights with its mind on its own business. */
static Meeting meet(ObjectType type, bool in_zone)
{
    TestWorld *world = test_system_create((BubbleRules){0}, SYSTEM_LAVE);
    Pilot *pilot =
        test_system_add_pilot(world, in_zone ? test_system_safe_place(world, ORIGIN) : ORIGIN);
    Object *ship = test_system_add_before(world, pilot, type, IN_SIGHTS);
    ship->brain.on = true;
    ship->brain.aggression = AGGRESSION_MAX;
    return (Meeting){world, pilot, ship};
}

/* The pilot is kept whole, and the AI ship at `energy`, until something of that type appears. */
static Object *await_launch(Meeting meeting, int energy, ObjectType type)
{
    for (int second = 0; second < 300 && !test_system_find(meeting.world, type); second++) {
        meeting.ship->energy = energy;
        meeting.pilot->systems.fore_shield = meeting.pilot->systems.aft_shield = GAUGE_MAX;
        test_world_run(meeting.world, TICKS_PER_SECOND);
    }
    return test_system_find(meeting.world, type);
}

TEST(a_pirate_makes_attack_runs_and_never_sits_still_or_rams)
{
    const ObjectType types[] = {TYPE_SIDEWINDER, TYPE_ADDER, TYPE_ASP, TYPE_PIRATE_PYTHON};
    for (int i = 0; i < COUNT_OF(types); i++) {
        Meeting m = meet(types[i], false);
        test_world_run(m.world, 5 * TICKS_PER_SECOND);
        int passes = 0, top = object_spec(types[i])->max_speed * LISTED_SPEED_STEPS;
        for (int second = 0; second < 180; second++) {
            bool was_near = object_near(m.ship, pilot_ship(m.pilot), 1000);
            m.pilot->systems.fore_shield = m.pilot->systems.aft_shield = GAUGE_MAX;
            test_world_run(m.world, TICKS_PER_SECOND);
            passes += !was_near && object_near(m.ship, pilot_ship(m.pilot), 1000);
            assert_true(m.ship->mover.motion.speed > top / 4);
        }
        assert_true(passes >= 3);
        assert_true(test_world_count_events(m.world, EVENT_HIT) > 30);
        assert_false(test_world_noticed(m.world, m.pilot, NOTICE_COLLISION));
        test_world_destroy(m.world);
    }
}

TEST(a_friend_can_shoot_a_pirate_off_a_pilots_tail)
{
    Meeting m = meet(TYPE_PIRATE_PYTHON, false);
    test_world_run(m.world, 3 * TICKS_PER_SECOND);
    assert_true(ref_equal(m.ship->target, m.pilot->ship));
    Pilot *friend = test_system_add_pilot(m.world, (Vec3){0, 0, 7000});
    friend->input.view = VIEW_REAR;
    test_system_fire(m.world, friend, 1);
    m.world->bubble->event_count = 0;
    test_world_run(m.world, 40 * TICKS_PER_SECOND);
    assert_non_null(test_system_last(m.world, friend, EVENT_HIT));
    assert_null(test_system_last(m.world, m.pilot, EVENT_HIT));
    test_world_destroy(m.world);
}

TEST(a_hostile_ship_blocks_only_the_jump_of_the_pilot_that_it_is_after)
{
    Meeting m = meet(TYPE_KRAIT, false);
    Pilot *bystander = test_system_add_pilot(m.world, (Vec3){4000, 0, 0});
    test_world_run(m.world, 3 * TICKS_PER_SECOND);
    assert_int_equal(jump_refusal(m.world->bubble, pilot_ship(m.pilot)), NOTICE_JUMP_HOSTILE);
    assert_int_equal(jump_refusal(m.world->bubble, pilot_ship(bystander)), NOTICE_NONE);
    test_world_destroy(m.world);
}

TEST(a_pirate_cannot_be_led_on_to_a_novice)
{
    Meeting m = meet(TYPE_KRAIT, false);
    m.world->bubble->rules.novice_points = 8;
    test_world_run(m.world, 10 * TICKS_PER_SECOND);
    assert_false(tactics_hostile_to(m.ship, m.pilot));
    m.pilot->commander.kill_points_256ths = 8 * POINT_STEPS;
    test_world_run(m.world, 3 * TICKS_PER_SECOND);
    assert_true(tactics_hostile_to(m.ship, m.pilot));
    test_world_destroy(m.world);
}

TEST(without_an_iff_unit_a_ship_looks_hostile_only_once_it_has_fired)
{
    Meeting m = meet(TYPE_KRAIT, false);
    Pilot *bystander = test_system_add_pilot(m.world, (Vec3){4000, 0, 0});
    bystander->commander.fittings |= FITTING_IFF;
    grudge_take(m.ship, pilot_ship(m.pilot));
    assert_false(test_system_marks(m.world, m.pilot, m.ship) & MARK_HOSTILE);
    m.pilot->commander.fittings |= FITTING_IFF;
    assert_true(test_system_marks(m.world, m.pilot, m.ship) & MARK_HOSTILE);
    m.pilot->commander.fittings = 0;
    test_world_run(m.world, TICKS_PER_SECOND);
    assert_true(test_system_marks(m.world, m.pilot, m.ship) & MARK_HOSTILE);
    assert_false(test_system_marks(m.world, bystander, m.ship) & MARK_HOSTILE);
    test_world_destroy(m.world);
}

TEST(a_pirate_loses_its_nerve_in_the_safe_zone)
{
    Meeting m = meet(TYPE_MAMBA, true);
    test_world_run(m.world, 60 * TICKS_PER_SECOND);
    assert_int_equal(m.ship->brain.aggression, 0);
    assert_false(object_near(m.ship, pilot_ship(m.pilot), SCANNER_RANGE));
    test_world_destroy(m.world);
}

TEST(a_ship_fires_missiles_only_when_it_is_down_to_half_its_energy)
{
    Meeting m = meet(TYPE_PIRATE_COBRA, false);
    assert_null(await_launch(m, 77, TYPE_MISSILE));
    assert_non_null(await_launch(m, 70, TYPE_MISSILE));
    assert_true(test_world_noticed(m.world, m.pilot, NOTICE_INCOMING_MISSILE));
    test_world_destroy(m.world);
}

TEST(a_ship_with_an_ecm_uses_it)
{
    for (int fitted = 0; fitted < 2; fitted++) {
        Meeting m = meet(TYPE_BOA, false);
        m.ship->brain.has_ecm = fitted;
        m.pilot->input.pressed = PRESS_ARM_MISSILE | PRESS_FIRE_MISSILE;
        test_world_run(m.world, 1);
        while (test_system_find(m.world, TYPE_MISSILE))
            test_world_run(m.world, 1);
        assert_int_equal(m.ship->energy, fitted ? 250 : 250 - 81);
        assert_true(tactics_hostile_to(m.ship, m.pilot));
        test_world_destroy(m.world);
    }
}

TEST(a_beaten_pirate_bails_out_and_leaves_a_harmless_hull)
{
    Meeting m = meet(TYPE_KRAIT, false);
    assert_non_null(await_launch(m, 5, TYPE_ESCAPE_POD));
    tactics_provoke(m.world->bubble, m.ship, pilot_ship(m.pilot));
    assert_false(tactics_hostile_to(m.ship, m.pilot));
    assert_false(tactics_hostile_to(test_system_find(m.world, TYPE_ESCAPE_POD), m.pilot));
    test_world_destroy(m.world);
}

TEST(an_anaconda_launches_escorts_only_when_attacked)
{
    Meeting m = meet(TYPE_ANACONDA, false);
    test_world_run(m.world, 30 * TICKS_PER_SECOND);
    assert_int_equal(m.ship->brain.escorts, 0);
    tactics_provoke(m.world->bubble, m.ship, pilot_ship(m.pilot));
    assert_true(tactics_hostile_to(await_launch(m, 250, TYPE_WORM), m.pilot));
    test_world_destroy(m.world);
}

TEST(a_hurt_thargoid_launches_thargons_which_stop_when_it_dies)
{
    Meeting m = meet(TYPE_THARGOID, false);
    const Object *thargon = await_launch(m, 100, TYPE_THARGON);
    assert_true(tactics_hostile_to(thargon, m.pilot));
    assert_int_equal(test_world_count_events(m.world, EVENT_MISSILE_LAUNCHED), 0);
    bubble_remove(m.world->bubble, m.ship);
    test_world_run(m.world, 6 * TICKS_PER_SECOND);
    assert_int_equal(thargon->mover.motion.speed, 0);
    assert_false(tactics_hostile_to(thargon, m.pilot));
    test_world_destroy(m.world);
}

TEST(a_rock_hermit_answers_a_shot_with_one_ship)
{
    Meeting m = meet(TYPE_ROCK_HERMIT, false);
    m.ship->brain = (Brain){.dormant = true};
    test_world_run(m.world, 20 * TICKS_PER_SECOND);
    assert_int_equal(m.world->bubble->serials, m.ship->self.serial);
    for (int shot = 0; shot < 2; shot++) {
        test_system_fire(m.world, m.pilot, 1);
        test_world_run(m.world, 15 * TICKS_PER_SECOND);
    }
    assert_int_equal(m.world->bubble->serials, m.ship->self.serial + 1);
    assert_true(tactics_hostile_to(m.world->bubble->objects[m.ship->self.slot + 1], m.pilot));
    test_world_destroy(m.world);
}

TEST(a_bounty_hunter_turns_at_a_record_of_40_and_stays_turned)
{
    Meeting m = meet(TYPE_FER_DE_LANCE, false);
    m.pilot->commander.legal_record = 39;
    test_world_run(m.world, 10 * TICKS_PER_SECOND);
    assert_false(tactics_hostile_to(m.ship, m.pilot));
    m.pilot->commander.legal_record = 40;
    test_world_run(m.world, 3 * TICKS_PER_SECOND);
    m.pilot->commander.legal_record = 0;
    test_world_run(m.world, 3 * TICKS_PER_SECOND);
    assert_true(tactics_hostile_to(m.ship, m.pilot));
    test_world_destroy(m.world);
}

TEST(a_passing_ship_fights_back)
{
    Meeting m = meet(TYPE_COBRA_MK3, false);
    m.ship->brain.on = false;
    m.ship->brain.dormant = true;
    test_system_fire(m.world, m.pilot, 1);
    test_world_run(m.world, 20 * TICKS_PER_SECOND);
    assert_non_null(test_system_last(m.world, m.pilot, EVENT_HIT));
    test_world_destroy(m.world);
}

TEST(a_trader_docks_through_the_slot_from_any_side)
{
    Rng rng = {5};
    for (int start = 0; start < 12; start++) {
        Meeting m = meet(start % 2 ? TYPE_ANACONDA : TYPE_COBRA_MK3, true);
        const Object *station = bubble_station(m.world->bubble);
        m.ship->brain.roles |= ROLE_DOCKING;
        test_system_move_by_station(m.world, m.ship, vec_scale(rng_direction(&rng), 12000));
        Vec3 last = ORIGIN;
        for (int beat = 0; beat < 300 * BEATS_PER_SECOND && object_present(m.ship); beat++) {
            last = frame_point_in(&station->mover.pose, object_position(m.ship));
            test_world_run(m.world, TICKS_PER_BEAT);
        }
        assert_false(object_present(m.ship));
        assert_vec_near(last, ((Vec3){0, 0, 260}), 160);
        test_world_destroy(m.world);
    }
}

typedef struct {
    int won, lost;
} Score;

/* Ten minutes against the load program's pilot, whose aim is far better than a newcomer's. */
static Score duel_with(Skill skill)
{
    Settings settings = sim_settings(MODE_DEATHMATCH);
    settings.match.fill = 2;
    Sim *sim = sim_create(&settings, 1);
    SimClient *human = sim_join(sim, "Human", (SimLink){0});
    human->fighting = true;
    for (int second = 0; second < 600; second++) {
        sim_run_seconds(sim, 1);
        const Bubble *arena = human->player->pilot->bubble;
        for (int slot = 0; arena && slot < arena->slot_count; slot++)
            if (arena->objects[slot]->pilot)
                arena->objects[slot]->pilot->skill = skill;
    }
    Score score = {0};
    for (int i = 0; i < human->message_count; i++) {
        const Message *message = &human->messages[i];
        score.won += message->type == MSG_KILL && message->kill.you_killed;
        score.lost += message->type == MSG_KILL && message->kill.you_died;
    }
    sim_destroy(sim);
    return score;
}

TEST(the_low_skill_is_easily_beaten_and_the_high_one_is_dangerous)
{
    Score low = duel_with(SKILL_LOW), high = duel_with(SKILL_HIGH);
    assert_true(low.won > 4 * low.lost);
    assert_true(high.lost > low.lost + 3);
    assert_true(3 * high.lost > high.won);
}

typedef struct {
    int used_ecm, fired_missile;
} Reactions;

/* Fires a missile at an AI pilot once for each seed, and counts what the pilot does about it. */
static Reactions react_to_missiles(Skill skill, int seeds)
{
    Reactions reactions = {0};
    for (int seed = 0; seed < seeds; seed++) {
        TestWorld *world = test_world_create((BubbleRules){.match = true});
        world->bubble->rng = (Rng){(uint64_t)seed};
        Pilot *human = test_world_add_pilot(world, ORIGIN, TEST_SYSTEM_AHEAD);
        world->pilots[1] = (Pilot){.bot = true, .skill = skill};
        Pilot *bot = test_world_add_pilot(world, (Vec3){0, 0, 9000}, TEST_SYSTEM_ASTERN);
        human->input.pressed = PRESS_ARM_MISSILE | PRESS_FIRE_MISSILE;
        test_world_run(world, 3 * TICKS_PER_SECOND);
        reactions.used_ecm +=
            pilot_ship(bot)->ecm_ticks > 0 || !test_system_find(world, TYPE_MISSILE);
        test_world_run(world, 20 * TICKS_PER_SECOND);
        reactions.fired_missile += test_world_noticed(world, human, NOTICE_INCOMING_MISSILE);
        test_world_destroy(world);
    }
    return reactions;
}

TEST(only_a_skilled_ai_pilot_reaches_for_missiles_and_ecm)
{
    enum { SEEDS = 20 };
    Reactions low = react_to_missiles(SKILL_LOW, SEEDS),
              high = react_to_missiles(SKILL_HIGH, SEEDS);
    assert_int_equal(low.used_ecm + low.fired_missile, 0);
    assert_true(high.used_ecm > SEEDS / 2);
    assert_true(high.fired_missile > SEEDS / 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pirate_makes_attack_runs_and_never_sits_still_or_rams),
        cmocka_unit_test(a_friend_can_shoot_a_pirate_off_a_pilots_tail),
        cmocka_unit_test(a_hostile_ship_blocks_only_the_jump_of_the_pilot_that_it_is_after),
        cmocka_unit_test(a_pirate_cannot_be_led_on_to_a_novice),
        cmocka_unit_test(without_an_iff_unit_a_ship_looks_hostile_only_once_it_has_fired),
        cmocka_unit_test(a_pirate_loses_its_nerve_in_the_safe_zone),
        cmocka_unit_test(a_ship_fires_missiles_only_when_it_is_down_to_half_its_energy),
        cmocka_unit_test(a_ship_with_an_ecm_uses_it),
        cmocka_unit_test(a_beaten_pirate_bails_out_and_leaves_a_harmless_hull),
        cmocka_unit_test(an_anaconda_launches_escorts_only_when_attacked),
        cmocka_unit_test(a_hurt_thargoid_launches_thargons_which_stop_when_it_dies),
        cmocka_unit_test(a_rock_hermit_answers_a_shot_with_one_ship),
        cmocka_unit_test(a_bounty_hunter_turns_at_a_record_of_40_and_stays_turned),
        cmocka_unit_test(a_passing_ship_fights_back),
        cmocka_unit_test(a_trader_docks_through_the_slot_from_any_side),
        cmocka_unit_test(the_low_skill_is_easily_beaten_and_the_high_one_is_dangerous),
        cmocka_unit_test(only_a_skilled_ai_pilot_reaches_for_missiles_and_ecm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
