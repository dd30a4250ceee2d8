#include "tests/support/check.h"

#include "client/connection/split_screen.h"

static bool binds_key(const KeyLog *keys, Control control)
{
    for (Action action = 0; action < ACTION_COUNT; action++)
        for (int i = 0; i < BINDINGS_PER_ACTION; i++)
            if (keys->bindings.of[action][i].control == control)
                return true;
    return false;
}

TEST(each_player_has_every_flight_control_and_no_key_of_the_others)
{
    KeyLog keys[SPLIT_PLAYERS] = {0};
    Bindings sets[BINDING_SET_COUNT];
    for (BindingSet set = 0; set < BINDING_SET_COUNT; set++)
        binding_set_init(&sets[set], set, SCHEME_STANDARD);
    for (int player = 0; player < SPLIT_PLAYERS; player++) {
        keys[player].bindings = sets[BINDING_SET_PLAYER_1 + player];
        for (Action action = ACTION_ROLL_LEFT; action <= ACTION_ECM; action++) {
            assert_int_not_equal(keys[player].bindings.of[action][0].control, CONTROL_NONE);
            assert_int_equal(
                binding_set_first_conflict(sets, BINDING_SET_PLAYER_1 + player, action).action,
                ACTION_NONE);
        }
        for (Action action = ACTION_VIEW_FRONT; action <= ACTION_VIEW_RIGHT; action++)
            assert_int_not_equal(keys[player].bindings.of[action][0].control, CONTROL_NONE);
    }
    for (int key = CONTROL_NONE + 1; key < CONTROL_FIRST_PAD; key++)
        assert_false(binds_key(&keys[0], (Control)key) && binds_key(&keys[1], (Control)key));
}

TEST(one_player_holding_every_key_takes_nothing_from_the_other)
{
    Split split = {0};
    for (int player = 0; player < SPLIT_PLAYERS; player++) {
        split.keys[player] = (KeyLog){.input_settings = {.damping = true, .recentre = true},
                                      .contexts = CONTEXT_FLYING,
                                      .pad = player};
        split.keys[player].input_settings.roles[AXIS_ROLE_PAD_ROLL].toward =
            control_from_name("Pad LS Right");
        binding_set_init(&split.keys[player].bindings, BINDING_SET_PLAYER_1 + player,
                         SCHEME_STANDARD);
    }
    for (int key = CONTROL_NONE + 1; key < CONTROL_FIRST_PAD; key++)
        split_set(&split, (Control)key, binds_key(&split.keys[0], (Control)key));
    SDL_Event tilt = {.caxis = {.type = SDL_CONTROLLERAXISMOTION, .which = 0}};
    split_event(&split, &tilt); /* a stick counts only once it has been seen at rest */
    tilt.caxis.value = 30000;
    split_event(&split, &tilt);
    split_set(&split, SDL_SCANCODE_LEFT, true);
    split_set(&split, SDL_SCANCODE_8, true);
    split_set(&split, SDL_SCANCODE_BACKSLASH, true);

    Input second = keylog_read(&split.keys[1]);
    assert_int_equal(second.held, HELD_ROLL_LEFT);
    assert_int_equal(second.pressed, PRESS_ECM);
    assert_int_equal(second.view, VIEW_REAR);
    assert_true(keylog_read(&split.keys[0]).roll_axis > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_player_has_every_flight_control_and_no_key_of_the_others),
        cmocka_unit_test(one_player_holding_every_key_takes_nothing_from_the_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
