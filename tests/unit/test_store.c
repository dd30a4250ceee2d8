/* What the store does on either backend. tests/long/cluster.sh runs it again on PostgreSQL. */
#include <string.h>

#include "common/base/util.h"
#include "server/store/admin_edit.h"
#include "server/store/sql_match_store.h"
#include "tests/support/program.h"
#include "tests/support/store_rig.h"
#include "tests/support/store_tools.h"

TEST(every_field_of_a_record_comes_back)
{
    StoreRig rig = store_rig_new();
    store_rig_save(&rig, EVERY_FIELD);
    store_close(rig.store);
    store_rig_open(&rig, 5);
    CommanderRecord loaded = test_store_get(rig.store, &EVERY_FIELD.key);
    assert_memory_equal(&loaded, &EVERY_FIELD, sizeof loaded);
    assert_true(rig.commanders.universe_seed == UINT64_MAX - 1);
    store_close(rig.store);
}

static void add_ten(RoundSave *round)
{
    round->pilots[0].rating_after = round->pilots[0].rating_before + 10;
}

TEST(a_round_is_rated_from_the_stored_rating_and_counts_once_however_often_it_is_sent)
{
    StoreRig rig = store_rig_new();
    MatchStore matches = sql_match_store(rig.store, &(PublicKey){0});
    PlayerResult ace = {.name = "Ace"};
    for (int number = 1; number <= 3; number++) {
        RoundSave round = {{.on_done = ignore_answer},
                           {.mode = MODE_DUEL, .rated = true},
                           .pilots = &ace,
                           .count = 1,
                           .rate = add_ten};
        for (int attempt = 0; attempt < 2; attempt++) {
            matches.save_round(rig.store, &round);
            store_poll(rig.store, true);
            assert_true(round.request.ok);
            assert_int_equal(round.number, number);
        }
    }
    RatingQuery query = {{.on_done = ignore_answer}, .mode = MODE_DUEL};
    matches.read_rating(rig.store, &query);
    store_close(rig.store);
    assert_int_equal(query.rating, 30);
}

TEST(names_are_text_and_are_taken_in_any_case)
{
    StoreRig rig = store_rig_new();
    assert_true(store_rig_look_up(&rig, 1, "Anybody").store_empty);
    store_rig_save(&rig, numbered_record(1, "Ä'); DROP--", 0, 0));
    store_rig_save(&rig, numbered_record(1, "Ä'); DROP--", 0, 0));
    assert_string_equal(store_rig_load(&rig, 1).commander.name, "Ä'); DROP--");
    assert_true(store_rig_look_up(&rig, 2, "ä'); drop--").name_taken);
    LoginLookup other = store_rig_look_up(&rig, 2, "%");
    assert_true(other.request.ok && !other.found && !other.name_taken && !other.store_empty);
    assert_int_equal(store_rig_count_commanders(&rig), 1);
    store_close(rig.store);
}

TEST(a_new_registration_is_drawn_again_only_if_somebody_else_holds_it)
{
    StoreRig rig = store_rig_new();
    CommanderSave twins[3];
    for (int i = 0; i < COUNT_OF(twins); i++)
        twins[i] = (CommanderSave){numbered_record(i, scratch_text("Twin %d", i), 0, 0), true};
    for (int attempt = 0; attempt < 2; attempt++)
        assert_true(store_rig_try_save(&rig, twins, COUNT_OF(twins), &(Error){0}));
    assert_true(
        registration_equal(store_rig_load(&rig, 0).commander.registration, REGISTRATION_FIRST));
    for (int i = 0; i < COUNT_OF(twins); i++) {
        CommanderRecord stored = store_rig_load(&rig, i),
                        next = store_rig_load(&rig, (i + 1) % COUNT_OF(twins));
        Registration own = stored.commander.registration;
        assert_true(registration_equal(own, twins[i].record.commander.registration));
        assert_true(registration_equal(own, stored.leaderboard_row.registration));
        assert_false(registration_equal(own, next.commander.registration));
    }
    store_close(rig.store);
}

TEST(the_database_itself_refuses_a_second_commander_of_one_name)
{
    StoreRig rig = store_rig_new();
    store_rig_save(&rig, numbered_record(1, "Jameson", 0, 0));
    CommanderSave namesake = {numbered_record(2, "JAMESON", 0, 0), true};
    assert_false(store_rig_try_save(&rig, &namesake, 1, &(Error){0}));
    assert_int_equal(store_rig_count_commanders(&rig), 1);
    store_close(rig.store);
}

static void edit(const StoreRig *rig, EditPlan *plan)
{
    Error error = {""};
    store_transact(rig->store, ACCESS_READ, admin_edit_check, plan, &error);
    store_transact(rig->store, ACCESS_WRITE, admin_edit_apply, plan, &error);
    assert_string_equal(error.text, "");
}

static bool gets_first_registration(const StoreRig *rig, int number, const char *name)
{
    CommanderSave newcomer = {numbered_record(number, name, 0, 0), true};
    assert_true(store_rig_try_save(rig, &newcomer, 1, &(Error){0}));
    return registration_equal(newcomer.record.commander.registration, REGISTRATION_FIRST);
}

TEST(a_name_and_a_registration_follow_their_commander_through_every_edit)
{
    StoreRig rig = store_rig_new();
    assert_true(gets_first_registration(&rig, 1, "Ann"));
    EditPlan plan;
    assert_true(admin_edit_plan_rename(&plan, "Ann", "Bob", &(Error){0}));
    edit(&rig, &plan);
    assert_true(store_rig_look_up(&rig, 2, "BOB").name_taken);
    char key[PUBLIC_KEY_TEXT_SIZE];
    public_key_to_text(&(PublicKey){{9}}, key);
    assert_true(admin_edit_plan_give(&plan, "Bob", key, &(Error){0}));
    edit(&rig, &plan);
    assert_string_equal(store_rig_load(&rig, 9).commander.name, "Bob");
    assert_false(gets_first_registration(&rig, 1, "Ann"));
    admin_edit_plan_delete(&plan, "Bob");
    edit(&rig, &plan);
    assert_true(gets_first_registration(&rig, 3, "Bob"));
    store_close(rig.store);
}

TEST(each_server_has_a_cup_of_its_own)
{
    StoreRig rig = store_rig_new();
    MatchStore matches = sql_match_store(rig.store, &(PublicKey){0});
    static CupTransfer cups[2];
    for (int i = 0; i < COUNT_OF(cups); i++) {
        cups[i] = (CupTransfer){{.on_done = ignore_answer}, .server = {{(uint8_t)(i + 1)}}};
        CupRecord *record = &cups[i].record;
        record->revision = 9 - i;
        record->bracket = (Bracket){CUP_SIGNING_UP, .best_of = 1, .entrant_count = 4 - 2 * i};
        bracket_draw(&record->bracket);
        strcpy(record->entrants[0].name, i ? "Bob" : "Ann");
        matches.save_cup(rig.store, &cups[i]);
    }
    store_poll(rig.store, true);
    for (int i = 0; i < COUNT_OF(cups); i++) {
        cups[i].record = (CupRecord){0};
        matches.load_cup(rig.store, &cups[i]);
        store_poll(rig.store, true);
        assert_true(cups[i].request.ok);
        assert_string_equal(cups[i].record.entrants[0].name, i ? "Bob" : "Ann");
        assert_int_equal(cups[i].record.bracket.entrant_count, i ? 2 : 4);
        assert_int_equal(cups[i].record.bracket.tie_count, i ? 1 : 3);
    }
    store_close(rig.store);
}

TEST(the_leaderboards_are_best_first_and_then_by_name)
{
    StoreRig rig = store_rig_new();
    store_rig_save(&rig, numbered_record(1, "Zed", 9, 10));
    store_rig_save(&rig, numbered_record(2, "amy", 9, 20));
    store_rig_save(&rig, numbered_record(3, "Bob", 1, 30));
    LeaderboardEntry entries[2];
    assert_int_equal(store_rig_read_page(&rig, LEADERBOARD_BY_POINTS, 0, entries).entry_count, 2);
    assert_string_equal(entries[0].name, "amy");
    assert_string_equal(entries[1].name, "Zed");
    LeaderboardQuery last = store_rig_read_page(&rig, LEADERBOARD_BY_WEALTH, 99, entries);
    assert_true(last.page == 1 && last.entry_count == 1 && last.total == 3);
    assert_int_equal(entries[0].row.wealth_tenths, 10);
    store_close(rig.store);
}

TEST(a_ship_resumes_only_from_a_pose_that_makes_sense)
{
    StoreRig rig = store_rig_new();
    CommanderRecord record = numbered_record(1, "Adrift", 0, 0);
    Pose pose = pose_facing((Vec3){1e6, 2, 3}, (Vec3){0.6, 0, 0.8}, (Vec3){0, 1, 0});
    record.whereabouts = (Whereabouts){.entry = ENTRY_RESUME, .pose = pose};
    static const char *const faults[] = {"entry = 3", "position_x = 1e300", "roof_y = 0",
                                         "nose_x = 0, nose_z = 0", "side_y = 0.5"};
    for (int i = 0; i < COUNT_OF(faults); i++) {
        store_rig_save(&rig, record);
        assert_int_equal(store_rig_load(&rig, 1).whereabouts.entry, ENTRY_RESUME);
        store_rig_edit_by_hand(&rig, scratch_text("UPDATE commanders SET %s", faults[i]));
        assert_int_equal(store_rig_load(&rig, 1).whereabouts.entry, ENTRY_ARRIVAL);
    }
    store_close(rig.store);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_of_a_record_comes_back),
        cmocka_unit_test(
            a_round_is_rated_from_the_stored_rating_and_counts_once_however_often_it_is_sent),
        cmocka_unit_test(names_are_text_and_are_taken_in_any_case),
        cmocka_unit_test(a_new_registration_is_drawn_again_only_if_somebody_else_holds_it),
        cmocka_unit_test(the_database_itself_refuses_a_second_commander_of_one_name),
        cmocka_unit_test(a_name_and_a_registration_follow_their_commander_through_every_edit),
        cmocka_unit_test(each_server_has_a_cup_of_its_own),
        cmocka_unit_test(the_leaderboards_are_best_first_and_then_by_name),
        cmocka_unit_test(a_ship_resumes_only_from_a_pose_that_makes_sense),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
