/* Numbers from a real numeric keypad, whose keys are also arrows, under keyboard layouts that move
 * the digits, the colon or the letters. */
#include "tests/support/desk.h"

/* X's numbers for places on the keyboard. */
#define PLACE_2 "11"

static void type_on_keypad(const Desk *desk, const char *text)
{
    static const char *const DIGIT_PLACES[] = {"90", "87", "88", "89", "83",
                                               "84", "85", "79", "80", "81"};
    for (; *text; text++)
        if (*text >= '0' && *text <= '9')
            desk_do(desk, ARGS("key", DIGIT_PLACES[*text - '0']));
        else
            desk_do(desk, ARGS("type", scratch_text("%c", *text)));
    desk_do(desk, ARGS("key", "KP_Enter"));
}

static void join_and_buy(const char *layout)
{
    TestServer server = test_server_start(ARGS("--set", "rules.encounters=false"));
    Desk desk = desk_open(layout);
    Scripted *client = &desk.client;
    desk_start(&desk, scratch_folder(), ARGS("--name", "Ada"));
    desk_do(&desk, ARGS("key", "Num_Lock"));
    scripted_choose(client, "Join");
    scripted_until(client, "focus", "Address");
    type_on_keypad(&desk, server.address);
    scripted_until(client, "screen", "status");

    desk_do(&desk, ARGS("key", PLACE_2));
    scripted_until(client, "screen", "buy");
    desk_do(&desk, ARGS("key", "KP_Enter"));
    scripted_until(client, "screen", "amount");
    type_on_keypad(&desk, "12");
    scripted_until(client, "commander.cargo.Food", "12");
    scripted_quit(client);
    test_server_stop(&server);
}

TEST(an_address_and_an_amount_can_be_typed_on_a_french_keypad)
{
    join_and_buy("fr");
}

TEST(an_address_and_an_amount_can_be_typed_on_a_german_keypad)
{
    join_and_buy("de");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(an_address_and_an_amount_can_be_typed_on_a_french_keypad),
        program_test(an_address_and_an_amount_can_be_typed_on_a_german_keypad),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
