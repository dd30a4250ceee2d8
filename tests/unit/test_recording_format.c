/* The recording format borrows five messages, the pose codec and many numberings from the live
 * game. These tests pin all of them. If one fails, recordings that people have would be misread:
 * raise RECORDING_VERSION, keep a reader for the old one, and add a fixture. Never rewrite a
 * fixture. */
#include "tests/support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "proto/recording/recording_writer.h"
#include "tests/support/scratch.h"

#define FIXTURE SOURCE_DIR "/tests/fixtures/every-field-1.wsr"

/* No two neighbouring fields are alike in both, so swapping two shows. */
static void add_messages(RecordingWriter *writer, bool flag)
{
    DuelSeat seat = {.name = "Ada",
                     .held = flag,
                     .away = !flag,
                     .ready = flag,
                     .setup = {{8, 3, 2, 4, 1, 7, 3}},
                     .hits = UINT32_MAX,
                     .damage = 70000,
                     .wins = 2,
                     .rating = 1516};
    ScoreRow row = {.name = "Ben",
                    .place = 300,
                    .kills = UINT32_MAX,
                    .deaths = 5,
                    .bot = flag,
                    .you = !flag,
                    .team = TEAM_GOLD};
    const Message messages[] = {
        {MSG_WELCOME, .welcome = {.mode = MODE_TEAMS,
                                  .server_name = "Server",
                                  .greeting = "Hello",
                                  .name = "Ada",
                                  .spectator = flag}},
        {MSG_KILL, .kill = {.victim = "Ben",
                            .killer = "Ada",
                            .killer_type = TYPE_SUN,
                            .cause = CAUSE_ARENA_EDGE,
                            .you_died = flag,
                            .you_killed = !flag,
                            .respawn_s = 3}},
        {MSG_SCORES, .scores = {.pilot_count = 400, .row_count = 1, .rows = {row}}},
        {MSG_MATCH, .match = {.phase = PHASE_ENDING,
                              .paused = flag,
                              .ticks_left = UINT32_MAX,
                              .score_limit = 30,
                              .team_scores = {11, 12},
                              .people = 7,
                              .people_ready = 6,
                              .verdict = {ENDING_VOID, "Gold"},
                              .you_fly = flag,
                              .you_ready = !flag,
                              .you_won = true,
                              .your_team = NO_TEAM}},
        {MSG_DUEL, .duel = {.seats = {seat, {.name = "Ben", .ready = true}},
                            .locked = flag,
                            .best_of = 5,
                            .queue_length = 9,
                            .your_turn = 4}},
    };
    for (int i = 0; i < COUNT_OF(messages); i++)
        recording_writer_add_message(writer, 1, &messages[i]);
}

static void add_frame(RecordingWriter *writer, Tick tick)
{
    Pose pose =
        pose_facing((Vec3){1234.5, -67890, 1e7}, vec_normalize((Vec3){1, -2, 3}), (Vec3){0, 1, 0});
    RecordingFrame *frame = allocate(1, sizeof *frame);
    frame->objects[frame->object_count++] =
        (RecordedObject){.slot = 3, .type = TYPE_MISSILE, .pose = POSE_ORIGIN, .motion.speed = 176};
    frame->objects[frame->object_count++] = (RecordedObject){
        .slot = 4094,
        .type = TYPE_KRAIT,
        .marks = MARK_PILOT | MARK_STRUCK,
        .view = VIEW_LEFT,
        .pose = pose,
        .motion = {.speed = 160, .roll = -508, .pitch = 77},
        .name = "Zo\u00eb",
        .has_dials = true,
        .bot = true,
        .side = 2,
        .handling = {.top_speed = 40, .stick_limit = 127},
        .cockpit = {.gun.heat = 900,
                    .lasers = {LASER_PULSE, LASER_BEAM, LASER_MILITARY, LASER_MINING},
                    .fore_shield = 10,
                    .aft_shield = 20,
                    .energy = 30,
                    .missiles = 4,
                    .missile_state = MISSILE_LOCKED,
                    .lock = 3,
                    .fuel_tenths = 55,
                    .tank_tenths = 70,
                    .lamps = LAMP_ECM | LAMP_WITCHSPACE,
                    .countdown = 15,
                    .hits = 0x801}};
    frame->blasts[frame->blast_count++] = (RecordedBlast){TYPE_THARGOID, pose, 200, 0xdeadbeef};
    recording_writer_add_frame(writer, tick, frame);
    free(frame);
}

TEST(every_field_is_written_as_version_1_wrote_it)
{
    RecordingWriter writer = {0};
    recording_writer_start(&writer, 0);
    add_messages(&writer, false);
    add_messages(&writer, true);
    recording_writer_add_hit(&writer, 2, (RecordedHit){"Ben", "Ada", CAUSE_MISSILE, 250});
    add_frame(&writer, TICKS_PER_KEY);

    uint8_t *kept = allocate(writer.size + 1, 1);
    FILE *file = fopen(FIXTURE, "rb");
    assert_non_null(file);
    assert_int_equal(fread(kept, 1, writer.size + 1, file), writer.size);
    assert_memory_equal(writer.bytes, kept, writer.size);
    fclose(file);
    free(kept);
    recording_writer_free(&writer);
}

static void assert_numbered(const int *values, int count, bool as_bits)
{
    for (int i = 0; i < count; i++)
        assert_int_equal(values[i], as_bits ? 1 << i : i);
}

#define VALUES(...) (const int[]){__VA_ARGS__}, COUNT_OF(((const int[]){__VA_ARGS__}))
#define ASSERT_NUMBERS(...) assert_numbered(VALUES(__VA_ARGS__), false)
#define ASSERT_BITS(...) assert_numbered(VALUES(__VA_ARGS__), true)

/* Any of these may grow at its end. */
TEST(every_number_still_means_what_it_did)
{
    ASSERT_NUMBERS(TYPE_NONE, TYPE_MISSILE, TYPE_CORIOLIS, TYPE_ESCAPE_POD, TYPE_ALLOY_PLATE,
                   TYPE_CANISTER, TYPE_BOULDER, TYPE_ASTEROID, TYPE_SPLINTER, TYPE_SHUTTLE,
                   TYPE_TRANSPORTER, TYPE_COBRA_MK3, TYPE_PYTHON, TYPE_BOA, TYPE_ANACONDA,
                   TYPE_ROCK_HERMIT, TYPE_VIPER, TYPE_SIDEWINDER, TYPE_MAMBA, TYPE_KRAIT,
                   TYPE_ADDER, TYPE_GECKO, TYPE_COBRA_MK1, TYPE_WORM, TYPE_PIRATE_COBRA, TYPE_ASP,
                   TYPE_PIRATE_PYTHON, TYPE_FER_DE_LANCE, TYPE_MORAY, TYPE_THARGOID, TYPE_THARGON,
                   TYPE_CONSTRICTOR, TYPE_COUGAR, TYPE_DODO, TYPE_PLANET_MERIDIANS,
                   TYPE_PLANET_CRATER, TYPE_SUN);
    ASSERT_NUMBERS(CAUSE_LASER, CAUSE_MISSILE, CAUSE_COLLISION, CAUSE_PLANET, CAUSE_SUN, CAUSE_ECM,
                   CAUSE_ENERGY_BOMB, CAUSE_DOCKING, CAUSE_SELF_DESTRUCT, CAUSE_ARENA_EDGE);
    ASSERT_NUMBERS(LASER_NONE, LASER_PULSE, LASER_BEAM, LASER_MILITARY, LASER_MINING);
    ASSERT_NUMBERS(VIEW_FRONT, VIEW_REAR, VIEW_LEFT, VIEW_RIGHT);
    ASSERT_NUMBERS(MISSILE_STOWED, MISSILE_SEEKING, MISSILE_LOCKED);
    ASSERT_NUMBERS(MODE_DEATHMATCH, MODE_DUEL, MODE_TEAMS, MODE_UNIVERSE);
    ASSERT_NUMBERS(TEAM_CYAN, TEAM_GOLD, NO_TEAM);
    ASSERT_NUMBERS(PHASE_CLOSED, PHASE_LOBBY, PHASE_LAUNCH, PHASE_PLAY, PHASE_ENDING);
    ASSERT_NUMBERS(ENDING_NONE, ENDING_DESTROYED, ENDING_SCORE, ENDING_TIME, ENDING_FORFEIT,
                   ENDING_VOID);
    ASSERT_NUMBERS(DUEL_SHIP, DUEL_LASER, DUEL_ENERGY_UNIT, DUEL_MISSILES, DUEL_ECM, DUEL_WIN_BY,
                   DUEL_PILOT);
    ASSERT_NUMBERS(FLOWN_BY_PERSON, FLOWN_BY_NOVICE, FLOWN_BY_VETERAN, FLOWN_BY_ACE);
    ASSERT_BITS(MARK_PILOT, MARK_HOSTILE, MARK_FRIEND, MARK_PROTECTED, MARK_FIRING, MARK_STRUCK);
    ASSERT_BITS(LAMP_ECM, LAMP_SAFE_ZONE, LAMP_PROTECTED, LAMP_INCOMING, LAMP_AUTOPILOT,
                LAMP_WRECKED, LAMP_IFF, LAMP_WITCHSPACE);
    assert_int_equal(TICKS_PER_SECOND, 60);
    assert_int_equal(BEATS_PER_SECOND, 15);
    assert_int_equal(SPEED_STEPS, 4);
    assert_int_equal(HEAT_STEPS, 4);
}

TEST(every_duel_choice_still_means_what_it_did)
{
    const char *const choices[] = {
        "Cobra,Python,Anaconda,Viper,Sidewinder,Mamba,Krait,Moray,Thargoid,",
        "Pulse,Beam,Military,Mining,",
        "None,Extra,Naval,",
        "0,1,2,3,4,",
        "No,Yes,",
        "Survival,10,20,50,100,200,500,1000,"};
    for (int option = 0; option < COUNT_OF(choices); option++) {
        const char *listed = "";
        for (DuelSetup setup = {0}; strlen(listed) < strlen(choices[option]);
             duel_setup_step(&setup, option, 1))
            listed = scratch_text("%s%s,", listed, duel_setup_words(&setup, option));
        assert_string_equal(listed, choices[option]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_is_written_as_version_1_wrote_it),
        cmocka_unit_test(every_number_still_means_what_it_did),
        cmocka_unit_test(every_duel_choice_still_means_what_it_did),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
