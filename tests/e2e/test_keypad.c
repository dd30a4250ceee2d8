/* Numbers from a real numeric keypad, whose keys are also arrows, under keyboard layouts that move
 * the digits, the colon or the letters. */
#include "tests/support/x11_driver.h"

/* X's numbers for places on the keyboard. */
#define PLACE_2 "11"

static void type_on_keypad(const X11Driver *x11_driver, const char *text)
{
    static const char *const DIGIT_PLACES[] = {"90", "87", "88", "89", "83",
                                               "84", "85", "79", "80", "81"};
    for (; *text; text++)
        if (*text >= '0' && *text <= '9')
            x11_driver_do(x11_driver, ARGS("key", DIGIT_PLACES[*text - '0']));
        else
            x11_driver_do(x11_driver, ARGS("type", scratch_text("%c", *text)));
    x11_driver_do(x11_driver, ARGS("key", "KP_Enter"));
}

static void join_and_buy(const char *layout)
{
    TestServer server = test_server_start(ARGS("--set", "rules.encounters=false"));
    X11Driver x11_driver = x11_driver_open(layout);
    Scripted *client = &x11_driver.client;
    x11_driver_start(&x11_driver, scratch_folder(), ARGS("--name", "Ada"));
    x11_driver_do(&x11_driver, ARGS("key", "Num_Lock"));
    scripted_choose(client, "Join");
    scripted_until(client, "focus", "Address");
    type_on_keypad(&x11_driver, server.address);
    scripted_until(client, "screen", "status");

    x11_driver_do(&x11_driver, ARGS("key", PLACE_2));
    scripted_until(client, "screen", "buy");
    x11_driver_do(&x11_driver, ARGS("key", "KP_Enter"));
    scripted_until(client, "screen", "amount");
    type_on_keypad(&x11_driver, "12");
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
