#include "tests/support/check.h"

#include "client/audio/sound_triggers.h"
#include "common/base/util.h"

typedef struct {
    SoundTriggers triggers;
    ViewState view_state;
} Flight;

static void next_frame(Flight *flight)
{
    flight->view_state.time_s += 1.0 / TICKS_PER_SECOND;
    sound_triggers_update(&flight->triggers, &flight->view_state);
}

static void take_off(Flight *flight)
{
    *flight = (Flight){
        .view_state = {.time_s = 100,
                       .viewer = POSE_ORIGIN,
                       .aboard = true,
                       .handling = HANDLING_CLASSIC},
    };
    flight->view_state.cockpit = (Cockpit){
        .fore_shield = 255, .aft_shield = 255, .energy = 255, .missiles = 3, .fuel_tenths = 70};
    next_frame(flight);
}

static void expect_silence(Flight *flight)
{
    next_frame(flight);
    assert_int_equal(flight->triggers.cue_count, 0);
}

/* The next frame has this sound alone, and the one after has none. */
static Cue expect_once(Flight *flight, Sound sound)
{
    next_frame(flight);
    assert_int_equal(flight->triggers.cue_count, 1);
    Cue cue = flight->triggers.cues[0];
    assert_int_equal(cue.sound, sound);
    expect_silence(flight);
    return cue;
}

static int count_cues(const Flight *flight, Sound sound)
{
    int count = 0;
    for (int i = 0; i < flight->triggers.cue_count; i++)
        count += flight->triggers.cues[i].sound == sound;
    return count;
}

static int count_over(Flight *flight, Sound sound, int seconds)
{
    int count = 0;
    for (int frame = 0; frame < seconds * TICKS_PER_SECOND; frame++) {
        next_frame(flight);
        count += count_cues(flight, sound);
    }
    return count;
}

TEST(each_shot_of_each_laser_sounds_once_at_any_frame_rate)
{
    const Sound sounds[] = {SOUND_PULSE_LASER, SOUND_BEAM_LASER, SOUND_MILITARY_LASER,
                            SOUND_MINING_LASER};
    for (LaserKind laser = LASER_PULSE; laser < LASER_COUNT; laser++)
        for (int ticks_a_frame = 1; ticks_a_frame <= 4; ticks_a_frame++) {
            Flight flight;
            take_off(&flight);
            flight.view_state.view = VIEW_REAR;
            flight.view_state.cockpit.lasers[VIEW_REAR] = laser;
            int fired = 0, played = 0;
            for (int frame = 0; frame < 120; frame++) {
                for (int tick = 0; tick < ticks_a_frame; tick++)
                    fired += gun_step(&flight.view_state.cockpit.gun, laser, true);
                next_frame(&flight);
                played += count_cues(&flight, sounds[laser - LASER_PULSE]);
            }
            assert_true(fired > 1);
            assert_int_equal(played, fired);
        }
}

TEST(a_hit_that_is_reported_late_sounds_once_as_it_ages)
{
    Flight flight;
    take_off(&flight);
    uint32_t *hits = &flight.view_state.cockpit.hits;
    for (int hit = 0; hit < 3; hit++) {
        *hits = *hits << 1 | 1 << 6;
        next_frame(&flight);
        assert_int_equal(count_cues(&flight, SOUND_HIT_LANDED), 1);
        for (int tick = 1; tick < TICKS_PER_BEAT; tick++) {
            *hits <<= 1;
            expect_silence(&flight);
        }
    }
}

TEST(shield_and_hull_hits_differ_and_recharging_is_silent)
{
    Flight flight;
    take_off(&flight);
    Cockpit *cockpit = &flight.view_state.cockpit;
    cockpit->aft_shield -= 9;
    expect_once(&flight, SOUND_SHIELD_HIT);
    cockpit->aft_shield++;
    cockpit->energy -= 2;
    expect_silence(&flight);
    cockpit->fore_shield = 0;
    cockpit->energy -= 9;
    expect_once(&flight, SOUND_HULL_HIT);
}

TEST(a_missile_is_armed_locked_and_launched)
{
    Flight flight;
    take_off(&flight);
    flight.view_state.cockpit.missile_state = MISSILE_SEEKING;
    expect_once(&flight, SOUND_MISSILE_ARMED);
    flight.view_state.cockpit.missile_state = MISSILE_LOCKED;
    expect_once(&flight, SOUND_MISSILE_LOCK);
    flight.view_state.cockpit.missile_state = MISSILE_STOWED;
    flight.view_state.cockpit.missiles--;
    expect_once(&flight, SOUND_MISSILE_LAUNCH);
}

TEST(alarms_repeat_while_their_cause_lasts)
{
    Flight flight;
    take_off(&flight);
    flight.view_state.cockpit.lamps = LAMP_INCOMING;
    assert_int_equal(count_over(&flight, SOUND_MISSILE_WARNING, 2), 3);
    flight.view_state.cockpit.lamps = LAMP_ECM;
    assert_int_equal(count_over(&flight, SOUND_ECM, 2), 4);
    flight.view_state.cockpit.lamps = 0;
    assert_int_equal(count_over(&flight, SOUND_MISSILE_WARNING, 2), 0);
    flight.view_state.cockpit.energy = 49;
    assert_int_equal(count_over(&flight, SOUND_LOW_ENERGY, 5), 2);
}

TEST(an_in_system_jump_sounds_but_not_the_leap_after_a_countdown)
{
    Flight flight;
    take_off(&flight);
    flight.view_state.viewer.position.z += 65536;
    expect_once(&flight, SOUND_JUMP);
    flight.view_state.cockpit.countdown = 1;
    expect_once(&flight, SOUND_COUNTDOWN);
    flight.view_state.cockpit.countdown = 0;
    flight.view_state.viewer.position.z += 65536;
    expect_silence(&flight);
}

TEST(explosions_are_placed_by_window_and_distance)
{
    Flight flight;
    take_off(&flight);
    Blast blast = {.type = TYPE_KRAIT, .pose.position = {-1000, 0, 0}, .seed = 0};
    flight.view_state.blasts = &blast;
    flight.view_state.blast_count = 1;
    Cue close_by = expect_once(&flight, SOUND_EXPLOSION);
    assert_true(close_by.pan < -0.8);

    flight.view_state.view = VIEW_REAR;
    blast = (Blast){.type = TYPE_CANISTER, .pose.position = {-12000, 0, 0}, .seed = 1};
    Cue distant = expect_once(&flight, SOUND_SMALL_EXPLOSION);
    assert_true(distant.pan > 0.8 && distant.gain < close_by.gain / 2);

    blast = (Blast){.type = TYPE_KRAIT, .pose.position = {0, 0, 30000}, .seed = 2};
    expect_silence(&flight);
    blast = (Blast){.type = TYPE_KRAIT, .age_s = 3, .seed = 3};
    expect_silence(&flight);
}

TEST(more_explosions_than_can_be_remembered_are_not_heard_over_and_over)
{
    Flight flight;
    take_off(&flight);
    Blast blasts[2 * PLAYED_BLASTS_MAX];
    for (int i = 0; i < COUNT_OF(blasts); i++)
        blasts[i] = (Blast){.type = TYPE_KRAIT, .seed = i};
    flight.view_state.blasts = blasts;
    flight.view_state.blast_count = COUNT_OF(blasts);
    next_frame(&flight);
    assert_int_equal(flight.triggers.cue_count, TRIGGERED_CUES_MAX);
    assert_int_equal(count_over(&flight, SOUND_EXPLOSION, 1), 0);

    flight.view_state.blast_count = 0;
    count_over(&flight, SOUND_EXPLOSION, 1);
    flight.view_state.blasts = &blasts[COUNT_OF(blasts) - 1];
    flight.view_state.blast_count = 1;
    expect_once(&flight, SOUND_EXPLOSION);
}

TEST(a_free_camera_hears_other_ships_fire_but_has_no_engine)
{
    Flight flight;
    take_off(&flight);
    Contact ship = {.slot = 7, .type = TYPE_VIPER, .pose.position = {500, 0, 500}};
    flight.view_state =
        (ViewState){.time_s = flight.view_state.time_s, .contacts = &ship, .contact_count = 1};
    expect_silence(&flight);
    assert_false(flight.triggers.ambience.engine);
    ship.marks = MARK_FIRING;
    assert_true(expect_once(&flight, SOUND_OTHER_LASER).pan > 0.5);
    assert_int_equal(count_over(&flight, SOUND_OTHER_LASER, 1), 3);
}

TEST(the_engine_and_the_waltz_follow_the_ship_until_it_is_wrecked)
{
    Flight flight;
    take_off(&flight);
    assert_false(flight.triggers.ambience.waltz);
    flight.view_state.motion.speed = 20 * SPEED_STEPS;
    flight.view_state.cockpit.lamps = LAMP_AUTOPILOT;
    expect_silence(&flight);
    assert_true(flight.triggers.ambience.engine && flight.triggers.ambience.waltz);
    assert_near(flight.triggers.ambience.throttle, 0.5, 1e-9);

    flight.view_state.cockpit.lamps |= LAMP_WRECKED;
    flight.view_state.cockpit.energy = 0;
    expect_once(&flight, SOUND_EXPLOSION);
    assert_false(flight.triggers.ambience.engine || flight.triggers.ambience.waltz);
}

TEST(docking_seeking_and_changing_ship_set_nothing_off)
{
    Flight flight;
    take_off(&flight);
    sound_triggers_update(&flight.triggers, NULL);
    assert_false(flight.triggers.ambience.engine);
    flight.view_state.cockpit.missiles--;
    expect_silence(&flight);

    flight.view_state.time_s -= 30;
    flight.view_state.cockpit.missiles--;
    expect_silence(&flight);

    flight.view_state.slot++;
    flight.view_state.cockpit.missiles--;
    expect_silence(&flight);
}

TEST(a_crowd_cannot_drown_the_ships_own_warning)
{
    Flight flight;
    take_off(&flight);
    Contact ships[100];
    for (Slot slot = 0; slot < 100; slot++)
        ships[slot] = (Contact){.slot = slot, .marks = MARK_FIRING};
    flight.view_state.contacts = ships;
    flight.view_state.contact_count = 100;
    flight.view_state.cockpit.lamps = LAMP_INCOMING;
    next_frame(&flight);
    assert_int_equal(flight.triggers.cue_count, TRIGGERED_CUES_MAX);
    assert_int_equal(count_cues(&flight, SOUND_MISSILE_WARNING), 1);
}

TEST(a_second_player_hears_their_own_ship_and_not_the_surroundings_again)
{
    Flight flight;
    take_off(&flight);
    flight.view_state.contacts =
        &(Contact){.type = TYPE_KRAIT, .pose.position.z = 500, .marks = MARK_FIRING};
    flight.view_state.contact_count = 1;
    flight.view_state.cockpit.aft_shield = 200;
    sound_triggers_update_own_ship(&flight.triggers, &flight.view_state);
    assert_int_equal(flight.triggers.cue_count, 1);
    assert_int_equal(flight.triggers.cues[0].sound, SOUND_SHIELD_HIT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shot_of_each_laser_sounds_once_at_any_frame_rate),
        cmocka_unit_test(a_hit_that_is_reported_late_sounds_once_as_it_ages),
        cmocka_unit_test(shield_and_hull_hits_differ_and_recharging_is_silent),
        cmocka_unit_test(a_missile_is_armed_locked_and_launched),
        cmocka_unit_test(alarms_repeat_while_their_cause_lasts),
        cmocka_unit_test(an_in_system_jump_sounds_but_not_the_leap_after_a_countdown),
        cmocka_unit_test(explosions_are_placed_by_window_and_distance),
        cmocka_unit_test(more_explosions_than_can_be_remembered_are_not_heard_over_and_over),
        cmocka_unit_test(a_free_camera_hears_other_ships_fire_but_has_no_engine),
        cmocka_unit_test(the_engine_and_the_waltz_follow_the_ship_until_it_is_wrecked),
        cmocka_unit_test(docking_seeking_and_changing_ship_set_nothing_off),
        cmocka_unit_test(a_crowd_cannot_drown_the_ships_own_warning),
        cmocka_unit_test(a_second_player_hears_their_own_ship_and_not_the_surroundings_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
