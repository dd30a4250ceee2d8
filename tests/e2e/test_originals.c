/* What an old hand tries first, in the real client: Unbound's keys, the 1984 rules and old discs.
 */
#include "common/base/util.h"
#include "common/platform/files.h"
#include "tests/support/career.h"
#include "tests/support/media_builder.h"
#include "tests/support/scripted.h"
#include "tests/support/store_tools.h"

static void press_with_control(Scripted *client, const char *key, const char *screen)
{
    scripted_step(client, "down Left Ctrl");
    scripted_press(client, ARGS(key));
    scripted_step(client, "up Left Ctrl");
    scripted_until(client, "screen", screen);
}

static Scripted start_with(const char *settings)
{
    const char *profile = scratch_folder();
    scratch_write(profile, "settings.ini", settings);
    return scripted_start_in(profile, ARGS("--name", "Jameson"));
}

static void play_solo(Scripted *player, const char *screen)
{
    scripted_choose(player, "Solo career");
    scripted_choose(player, "Play");
    scripted_until(player, "screen", screen);
}

/* A data folder in which the profile's commander has an I.F.F. unit, and Special Cargo for Diso. */
static const char *store_courier(const char *profile)
{
    Identity identity;
    assert_true(identity_load_or_create(&identity, scratch_text("%s/key", profile), &(Error){0}));
    CommanderRecord record = {.key = identity.public_key, .commander = career_jameson()};
    record.commander.fittings = FITTING_IFF;
    record.commander.contract = (Contract){1000, system_at(SYSTEM_DISO).place};
    const char *data = scratch_folder();
    Store *store = test_store_open(data);
    test_store_put(store, &record, 1);
    store_close(store);
    return data;
}

TEST(each_of_unbounds_keys_does_what_its_manual_says)
{
    const char *profile = scratch_folder();
    scratch_write(profile, "settings.ini", "[controls]\nscheme = C64\n");
    TestServer server =
        test_server_start_in(store_courier(profile), ARGS("--set", "rules.encounters=false"));
    Scripted pilot = scripted_start_in(profile, ARGS(server.address, "--name", "Jameson"));
    scripted_until(&pilot, "screen", "status");
    press_with_control(&pilot, "F1", "status"); /* alone, it launches */
    press_with_control(&pilot, "3", "shipyard");
    press_with_control(&pilot, "2", "equip");
    scripted_press(&pilot, ARGS("Return"));
    scripted_agree(&pilot);
    scripted_until(&pilot, "commander.missiles", "2");
    press_with_control(&pilot, "1", "contracts");
    scripted_press_for(&pilot, "4", "long_chart");
    scripted_until(&pilot, "chart.chosen", "Lave");
    scripted_press(&pilot, ARGS("W"));
    scripted_until(&pilot, "chart.chosen", "Diso");

    scripted_press(&pilot, ARGS("1", "Right"));
    scripted_until(&pilot, "commander.cargo.Food", "1");
    scripted_press_for(&pilot, "F1", "flight");
    scripted_press(&pilot, ARGS("I"));
    scripted_until(&pilot, "ship.missile_state", "seeking");
    scripted_press(&pilot, ARGS("U"));
    scripted_until(&pilot, "ship.missile_state", "stowed");
    press_with_control(&pilot, "2", "inventory");
    scripted_press(&pilot, ARGS("Space", "Space", "Space", "Space"));
    assert_int_equal(
        json_number(scripted_until(&pilot, "screen", "question"), "commander.cargo.Food"), 1);
    scripted_agree(&pilot);
    scripted_until(&pilot, "commander.cargo.Food", "0");
    scripted_quit(&pilot);
    test_server_stop(&server);
}

TEST(a_1984_career_is_apart_and_death_returns_to_its_save)
{
    Scripted player = start_with("[solo]\npreset = 1984\nship = Adder\n");
    play_solo(&player, "status");
    scripted_until(&player, "commander.hull", "Adder");
    scripted_press(&player, ARGS("2", "Right"));
    const cJSON *shown = scripted_until(&player, "commander.cargo.Food", "1");
    const char *cash = scratch_text("%g", json_number(shown, "commander.cash"));
    scripted_press(&player, ARGS("S"));
    scripted_until(&player, "saved_game.cash", cash);
    scripted_press(&player, ARGS("Right"));
    scripted_until(&player, "commander.cargo.Food", "2");
    scripted_press_for(&player, "1", "flight");
    scripted_press(&player, ARGS("J"));
    scripted_until(&player, "message", "NO JUMP: INSIDE THE SAFE ZONE");
    scripted_quit(&player);

    player = scripted_start_in(player.profile, NULL);
    play_solo(&player, "flight");
    scripted_until(&player, "commander.cargo.Food", "2");
    press_with_control(&player, "Delete", "game_over");
    scripted_until(&player, "commander.docked", "true");
    scripted_until(&player, "commander.cargo.Food", "1");
    scripted_until(&player, "commander.cash", cash);
    scripted_quit(&player);
    assert_false(path_exists(scratch_text("%s/solo", player.profile)));
}

TEST(a_dropped_tape_offers_its_commanders)
{
    MediaFile files[] = {media_unbound_commander("ACE", 100),
                         media_unbound_commander("VEGA", 60000)};
    const char *path =
        media_save(media_build_tap(files, 2, (TapeQuality){1, 2, {0, 0}}), "saves.tap");
    assert_contains(program_run("witchspace-ctl", ARGS("read-commander", path)).output, "VEGA ");

    Scripted player = start_with("[solo]\npreset = 1984\n");
    scripted_step(&player, "drop %s", path);
    scripted_until(&player, "import.commanders.1", "VEGA");
    scripted_press(&player, ARGS("Down", "Return"));
    scripted_agree(&player);
    scripted_until(&player, "import.stage", "done");
    scripted_press(&player, ARGS("Return"));
    scripted_choose(&player, "Play");
    const cJSON *shown = scripted_until(&player, "saved_game.cash", "6000");
    assert_string_equal(json_text(shown, "commander.hull"), "Gecko");
    assert_string_equal(json_text(shown, "commander.registration"), "UB-064");
    scripted_quit(&player);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(each_of_unbounds_keys_does_what_its_manual_says),
        program_test(a_1984_career_is_apart_and_death_returns_to_its_save),
        program_test(a_dropped_tape_offers_its_commanders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
