/* Three newcomers' first evening, through real devices: one with a mouse and a US keyboard, one
 * with a French keyboard, and one with nothing but a gamepad. They fly at the same time, each on a
 * server of their own, and a fourth tries the tutorial meanwhile, because the flight is most of the
 * test's length. */
#include <string.h>

#include "tests/support/x11_driver.h"

enum { FLIGHT_SECONDS = 110, TONNES = 12 };

/* X's numbers for places on the keyboard, by what a US one has printed there. */
#define PLACE_1 "10"
#define PLACE_2 "11"
#define PLACE_3 "12"
#define PLACE_6 "15"
#define PLACE_A "38"

typedef struct {
    X11Driver x11_driver; /* with no display for the gamepad */
    TestServer server;
    double cash;
} Player;

static const cJSON *until(Player *player, const char *field, const char *value)
{
    return scripted_until(&player->x11_driver.client, field, value);
}

static const char *shown(Player *player, const char *field)
{
    return json_text(scripted_state(&player->x11_driver.client), field);
}

/* Works the key or the gamepad's control, whichever the player has. */
static void press(Player *player, const char *key, const char *pad)
{
    if (player->x11_driver.display)
        x11_driver_do(&player->x11_driver, ARGS("key", key));
    else
        scripted_step(&player->x11_driver.client, "press Pad %s", pad);
}

static void press_for(Player *player, const char *key, const char *pad, const char *screen)
{
    press(player, key, pad);
    until(player, "screen", screen);
}

static void type_and_enter(Player *player, const char *text)
{
    x11_driver_do(&player->x11_driver, ARGS("type", text));
    press(player, "Return", NULL);
}

/* Presses again and again, each time waiting for the field to change, until it has the value. */
static void step_to(Player *player, const char *key, const char *pad, const char *field,
                    const char *value)
{
    const char *before = "";
    double deadline_s = program_clock_seconds() + TIMEOUT_SECONDS;
    for (;;) {
        const char *now = shown(player, field);
        if (strcmp(now, value) == 0)
            return;
        if (program_clock_seconds() > deadline_s)
            fail_msg("%s never became %s; it is %s", field, value, now);
        if (*now && strcmp(now, before) != 0)
            press(player, key, pad);
        before = now;
    }
}

static void choose(Player *player, const char *label)
{
    step_to(player, "Down", "Down", "focus", label);
    press(player, "Return", "A");
}

static void open_page(Player *player, const char *key, const char *page)
{
    if (player->x11_driver.display)
        press_for(player, key, NULL, page);
    else
        step_to(player, NULL, "RT", "screen", page);
}

static void start(Player *player, const char *profile, const char *const *arguments)
{
    if (player->x11_driver.display) {
        x11_driver_start(&player->x11_driver, profile, arguments);
    } else {
        player->x11_driver.client = scripted_start_in(profile, arguments);
        scripted_step(&player->x11_driver.client, "plug");
    }
}

static Player arrive(X11Driver x11_driver)
{
    Player player = {.x11_driver = x11_driver};
    player.server = test_server_start(ARGS("--set", "universe.misjumps=false", "--set",
                                           "rules.encounters=false", "--set",
                                           "universe.equipment=docking_computer"));
    const char *profile = scratch_folder();
    scratch_write(profile, "settings.ini",
                  scratch_text("[picture]\nframe_cap = %d\n", x11_driver.display ? 60 : 240));
    start(&player, profile, ARGS("--first-run"));
    until(&player, "focus", "Name");
    return player;
}

/* On the keyboard that a gamepad is shown, whose cursor stays where it was left. */
static void peck(Player *player, const char *text, int *column, int *row)
{
    static const char *const ROWS[] = {"abcdefghijklm 123.:-", "nopqrstuvwxyz 456,!?",
                                       "ABCDEFGHIJKLM 789/'@", "NOPQRSTUVWXYZ _0+#&*"};
    press(player, NULL, "A");
    for (; *text; text++) {
        for (; !strchr(ROWS[*row], *text); *row = (*row + 1) % 4)
            press(player, NULL, "Down");
        for (int to = (int)(strchr(ROWS[*row], *text) - ROWS[*row]); *column != to;) {
            press(player, NULL, to > *column ? "Right" : "Left");
            *column += to > *column ? 1 : -1;
        }
        press(player, NULL, "A");
    }
    press(player, NULL, "B");
}

static void fill_in(Player *player, const char *text, const char *button)
{
    if (player->x11_driver.display) {
        type_and_enter(player, text);
        return;
    }
    int column = 0, row = 0;
    peck(player, text, &column, &row);
    choose(player, button);
}

static void introduce(Player *player, const char *name, const char *scheme)
{
    fill_in(player, name, "Continue");
    until(player, "focus", player->x11_driver.display ? "Mouse and keyboard" : "Gamepad");
    choose(player, scheme);
    until(player, "focus", "Tutorial");
    assert_string_equal(shown(player, "commander.name"), name);
}

static void join(Player *player)
{
    until(player, "screen", "title");
    choose(player, "Join");
    until(player, "focus", "Address");
    fill_in(player, player->server.address, "Join");
    until(player, "screen", "status");
}

static void buy_food(Player *player)
{
    open_page(player, PLACE_2, "buy");
    press_for(player, "Return", "A", "amount");
    if (player->x11_driver.display)
        type_and_enter(player, scratch_text("%d", TONNES));
    else
        press(player, NULL, "A");
    until(player, "screen", "buy");
    if (player->x11_driver.display)
        until(player, "commander.cargo.Food", scratch_text("%d", TONNES));
    else
        until(player, "market.0.stock", "0");
}

static void find_leesti(Player *player)
{
    open_page(player, PLACE_6, "short_chart");
    press_for(player, "f", "RS", "find");
    fill_in(player, "lee", "Leesti, 3.6 LY away");
    until(player, "chart.target", "Leesti");
}

static void launch_and_jump(Player *player)
{
    if (!player->x11_driver.display)
        open_page(player, NULL, "launch");
    press_for(player, PLACE_1, "A", "flight");
    press(player, "h", "Y");
}

static void chat(Player *player, const char *text)
{
    press_for(player, "r", NULL, "chat");
    type_and_enter(player, text);
    double deadline_s = program_clock_seconds() + TIMEOUT_SECONDS;
    while (!json_count(scripted_state(&player->x11_driver.client), "radio_log"))
        assert_true(program_clock_seconds() < deadline_s);
    assert_contains(shown(player, "radio_log.0"),
                    scratch_text("%s: %s", shown(player, "commander.name"), text));
}

static void hold_until(Player *player, const char *key, const char *field, const char *value)
{
    x11_driver_do(&player->x11_driver, ARGS("keydown", key));
    until(player, field, value);
    x11_driver_do(&player->x11_driver, ARGS("keyup", key));
}

/* E.C.M. has the key that is wanted. */
static void rebind_roll_left_to_e(Player *player)
{
    press_for(player, "Escape", NULL, "menu");
    choose(player, "Settings");
    until(player, "screen", "settings");
    choose(player, "Keys and buttons");
    until(player, "rebind.action", "Roll left");
    press(player, "Return", NULL);
    until(player, "rebind.stage", "listening");
    press(player, "e", NULL);
    until(player, "rebind.stage", "conflict");
    press(player, "Down", NULL);
    scripted_step(&player->x11_driver.client, "wait 0.1");
    scripted_state(&player->x11_driver.client);
    press(player, "Return", NULL);
    until(player, "rebind.keys", "E");
    press_for(player, "Escape", NULL, "settings");
    press_for(player, "Escape", NULL, "menu");
    press_for(player, "Escape", NULL, "flight");
}

static void check_help(Player *player, const char *field, const char *keys)
{
    press_for(player, "F1", NULL, "help");
    assert_string_equal(shown(player, field), keys);
    press_for(player, "Escape", NULL, "flight");
}

static void await_arrival(Player *player)
{
    until(player, "commander.system", "Leesti");
    until(player, "ship.speed", "3"); /* as every arrival is */
    until(player, "screen", "flight");
}

static void engage_docking_computer(Player *player)
{
    until(player, "screen", "flight");
    if (!player->x11_driver.display)
        scripted_step(&player->x11_driver.client, "down Pad LB");
    press(player, "c", "Up");
    if (!player->x11_driver.display)
        scripted_step(&player->x11_driver.client, "up Pad LB");
}

static void dock_and_sell(Player *player)
{
    scripted_step(&player->x11_driver.client, "until commander.docked true %d", FLIGHT_SECONDS);
    scripted_state(&player->x11_driver.client);
    until(player, "screen", "status");
    open_page(player, PLACE_3, "sell");
    press(player, "space", "X");
    player->cash = json_number(until(player, "commander.cargo.Food", "0"), "commander.cash");
    assert_true(player->cash > 100);
}

static void quit_and_resume(Player *player)
{
    press_for(player, "Escape", "Start", "menu");
    choose(player, "Quit Witchspace");
    assert_int_equal(program_wait(player->x11_driver.client.program), 0);
    start(player, player->x11_driver.client.profile, NULL);
    choose(player, "Join");
    until(player, "focus", "Address");
    choose(player, "Join"); /* the address is remembered */
    const cJSON *state = until(player, "screen", "status");
    assert_string_equal(json_text(state, "commander.system"), "Leesti");
    assert_near(json_number(state, "commander.cash"), player->cash, 0);
}

static void click_into_the_tutorial_in_a_resized_window(void)
{
    Player player = {.x11_driver = x11_driver_open("us")};
    X11Driver *x11_driver = &player.x11_driver;
    start(&player, scratch_folder(), ARGS("--first-run"));
    introduce(&player, "Ada", "Mouse and keyboard");
    x11_driver_do(x11_driver, ARGS("windowmove", x11_driver->window, "0", "0", "windowsize",
                                   "--sync", x11_driver->window, "1000", "700"));
    const cJSON *line = json_find(until(&player, "picture.width", "1000"), "focus_box");
    step_to(&player, "Down", NULL, "focus", "Main menu");
    x11_driver_click(x11_driver, (int)(json_number(line, "x") + json_number(line, "width") / 2),
                     (int)(json_number(line, "y") + json_number(line, "height") / 2));
    until(&player, "screen", "flight");
    assert_non_null(json_find(scripted_state(&x11_driver->client), "tutorial"));

    x11_driver_do(x11_driver, ARGS("mousedown", "1"));
    until(&player, "ship.firing", "true");
    x11_driver_do(x11_driver, ARGS("mouseup", "1"));
    double deadline_s = program_clock_seconds() + TIMEOUT_SECONDS;
    while (json_number(scripted_state(&x11_driver->client), "ship.roll") <= 0) {
        assert_true(program_clock_seconds() < deadline_s);
        x11_driver_do(x11_driver, ARGS("mousemove_relative", "80", "0"));
    }
    until(&player, "ship.roll", "0");
    scripted_quit(&x11_driver->client);
}

static Player set_out(X11Driver x11_driver, const char *name, const char *scheme)
{
    Player player = arrive(x11_driver);
    introduce(&player, name, scheme);
    choose(&player, "Main menu");
    join(&player);
    buy_food(&player);
    find_leesti(&player);
    launch_and_jump(&player);
    return player;
}

TEST(three_newcomers_make_a_first_profit_and_come_back_to_it)
{
    Player players[3], *mouse = &players[0], *french = &players[1], *pad = &players[2];
    *mouse = set_out(x11_driver_open("us"), "Ada", "Mouse and keyboard");
    *french = set_out(x11_driver_open("fr"), "Amélie", "Keyboard");
    *pad = set_out((X11Driver){0}, "bea", "Gamepad");
    await_arrival(pad);
    engage_docking_computer(pad);

    /* Docking closes every screen, so the computer is engaged only after these. */
    await_arrival(mouse);
    chat(mouse, "Right on, Commander!");
    rebind_roll_left_to_e(mouse);
    engage_docking_computer(mouse);
    await_arrival(french);
    chat(french, "déjà 3 zèbres");
    check_help(french, "keys.fire", "Q");
    hold_until(french, PLACE_A, "ship.firing", "true");
    engage_docking_computer(french);
    click_into_the_tutorial_in_a_resized_window();

    for (Player *player = players; player <= pad; player++) {
        dock_and_sell(player);
        quit_and_resume(player);
        if (player == mouse) {
            press_for(mouse, PLACE_1, NULL, "flight");
            hold_until(mouse, "e", "ship.roll", "-1");
        }
    }
    for (Player *player = players; player <= pad; player++) {
        scripted_quit(&player->x11_driver.client);
        test_server_stop(&player->server);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(three_newcomers_make_a_first_profit_and_come_back_to_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
