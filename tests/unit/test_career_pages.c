/* A career's screens, run frame by frame with no window and no server. */
#include "client/screens/career/career.h"
#include "client/screens/career/chart_map.h"
#include "client/screens/career/page.h"
#include "tests/support/career.h"
#include "tests/support/check.h"

static const SDL_Point SIZES[] = {{640, 480}, {1280, 720}, {900, 1300}, {2560, 1080}};

static void hear(App *app, Message message)
{
    server_state_apply(&app->connection.server_state, &message, app->now_s);
}

static void resize(App *app, SDL_Point size)
{
    canvas_destroy(&app->window.canvas);
    app->window.canvas = canvas_create(size.x, size.y);
}

static const char *top_name(App *app)
{
    return app_layer(app, 0)->screen->name;
}

static void run_frame(App *app)
{
    OpenScreen *top = app_layer(app, 0);
    Ui ui = {.canvas = app->window.canvas,
             .renderer = app->renderer,
             .keys = &app->keys,
             .events = app->events,
             .memory = &top->memory,
             .time_s = app->now_s};
    canvas_clear(&ui.canvas);
    ui_begin(&ui);
    top->screen->frame(app, &ui, top->state);
    career_after_screen(app, &ui);
    ui_end(&ui);
    app_sweep(app);
    app->events = (UiEvents){0};
}

static void act(App *app, Action action)
{
    run_frame(app);
    app->keys.presses[action] = 1;
    run_frame(app);
    app->keys.presses[action] = 0;
}

static void click(App *app, Point at)
{
    app->events = (UiEvents){.pointer = at, .clicked = true};
    run_frame(app);
}

static App *dock(Commander commander)
{
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    App *app = allocate(1, sizeof *app);
    app->renderer = renderer_create();
    app->audio = audio_open((Volumes){0});
    app->window.canvas = canvas_create(640, 480);
    keylog_init(&app->keys, SCHEME_STANDARD);
    hear(app, (Message){.type = MSG_RULES, .rules.house.deals = DEAL_RULES_DEFAULT});
    hear(app, (Message){.type = MSG_COMMANDER, .commander = commander});
    app_push(app, &SCREEN_STATION);
    return app;
}

static void leave(App *app)
{
    app_pop_to(app, 0);
    app_sweep(app);
    canvas_destroy(&app->window.canvas);
    audio_close(app->audio);
    renderer_destroy(app->renderer);
    free(app);
}

TEST(one_button_reaches_every_page)
{
    static const char *const NAMES[] = {
        "inventory", "online",    "ranks",      "launch",      "buy",  "sell",   "equip",
        "shipyard",  "contracts", "long_chart", "short_chart", "data", "prices", "status"};
    App *app = dock(career_jameson());
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        act(app, ACTION_NEXT_TAB);
        assert_string_equal(top_name(app), NAMES[i]);
    }
    click(app, (Point){20, 20});
    assert_string_equal(top_name(app), "launch");
    leave(app);
}

/* The middle of all that has changed between two pictures. */
static Point middle_of_change(const Canvas *before, const Canvas *after)
{
    Point sum = {0};
    int count = 0;
    for (int y = 0; y < after->height; y++)
        for (int x = 0; x < after->width; x++)
            if (canvas_row(before, y)[x] != canvas_row(after, y)[x]) {
                sum = (Point){sum.x + x + 0.5, sum.y + y + 0.5};
                count++;
            }
    assert_true(count > 0);
    return (Point){sum.x / count, sum.y / count};
}

/* Finds a system in the picture itself, by the nameless wingmate's mark that is put round it. */
static Point where_drawn(App *app, SystemId system)
{
    MsgWing *wing = &app->connection.server_state.wing;
    run_frame(app);
    Canvas before = app->window.canvas;
    app->window.canvas = canvas_create(before.width, before.height);
    *wing = (MsgWing){.mate_count = 1, .mates = {{.system = system}}};
    run_frame(app);
    *wing = (MsgWing){0};
    Point at = middle_of_change(&before, &app->window.canvas);
    canvas_destroy(&before);
    return at;
}

TEST(a_click_chooses_the_system_that_is_drawn_there_at_any_size)
{
    const SystemId systems[] = {SYSTEM_DISO, SYSTEM_RIEDQUAT, SYSTEM_LAVE};
    App *app = dock(career_jameson());
    for (int chart = 0; chart < 2; chart++) {
        page_open(app, chart ? &PAGE_SHORT_CHART : &PAGE_LONG_CHART);
        for (int size = 0; size < COUNT_OF(SIZES); size++) {
            resize(app, SIZES[size]);
            for (int i = 0; i < COUNT_OF(systems); i++) {
                click(app, where_drawn(app, systems[i]));
                assert_int_equal(career_state_of(app)->chosen, systems[i].index);
            }
        }
    }
    leave(app);
}

TEST(the_arrows_reach_every_place_on_the_galactic_chart)
{
    static const int WAYS[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    Galaxy galaxy;
    galaxy_generate(&galaxy, 0);
    ChartMap map = chart_map_of_galaxy((Rect){10, 50, 600, 300});
    int queue[GALAXY_SYSTEMS] = {SYSTEM_LAVE.index}, count = 1;
    bool seen[GALAXY_SYSTEMS] = {0};
    seen[queue[0]] = true;
    for (int i = 0; i < count; i++)
        for (int way = 0; way < COUNT_OF(WAYS); way++) {
            int next = chart_map_step(&map, &galaxy, queue[i], WAYS[way][0], WAYS[way][1]);
            if (!seen[next])
                queue[count++] = next;
            seen[next] = true;
        }
    for (int i = 0; i < GALAXY_SYSTEMS; i++)
        assert_true(seen[i] || seen[galaxy_nearest(&galaxy, galaxy.systems[i].place)]);
}

TEST(a_system_is_found_by_the_start_of_its_name)
{
    App *app = dock(career_jameson());
    act(app, ACTION_SHORT_CHART);
    act(app, ACTION_CHART_FIND);
    SDL_strlcpy(app->events.typed, " RIEDq", sizeof app->events.typed);
    act(app, ACTION_ACCEPT);
    assert_string_equal(top_name(app), "short_chart");
    assert_int_equal(career_state_of(app)->chosen, SYSTEM_RIEDQUAT.index);
    leave(app);
}

TEST(a_deal_that_must_fail_is_explained_and_never_sent)
{
    App *app = dock(career_docked(SYSTEM_LAVE, HULL_ADDER, 0));
    act(app, ACTION_BUY);
    act(app, ACTION_ACCEPT);
    assert_string_equal(top_name(app), "buy");
    assert_string_equal(career_state_of(app)->remark.text, deal_result_text(DEAL_NO_CASH));
    assert_int_equal(career_state_of(app)->deals_awaited, 0);
    leave(app);
}

TEST(a_laser_is_bought_for_a_chosen_mount)
{
    Commander commander = career_jameson();
    commander.cash_tenths = 4000;
    App *app = dock(commander);
    act(app, ACTION_EQUIP);
    for (int i = 0; i <= EQUIPMENT_PULSE_LASER; i++)
        act(app, ACTION_DOWN);
    act(app, ACTION_ACCEPT);
    assert_string_equal(top_name(app), "mounts");
    act(app, ACTION_ACCEPT);
    assert_string_equal(career_state_of(app)->remark.text, deal_result_text(DEAL_ALREADY_FITTED));
    act(app, ACTION_ACCEPT);
    act(app, ACTION_DOWN);
    act(app, ACTION_ACCEPT);
    assert_int_equal(career_state_of(app)->deals_awaited, 1);
    leave(app);
}

TEST(a_briefing_is_shown_once_and_a_trumble_is_bought_only_on_purpose)
{
    Commander commander = career_docked(SYSTEM_LAVE, HULL_ADDER, 60000);
    commander.trumble_offer = TRUMBLE_ON_OFFER;
    App *app = dock(commander);
    for (Briefing briefing = BRIEFING_HUNT; briefing < BRIEFING_COUNT; briefing++) {
        hear(app, (Message){.type = MSG_DOCKING_NEWS, .docking_news.briefing = briefing});
        run_frame(app);
        assert_string_equal(top_name(app), "briefing");
        act(app, ACTION_ACCEPT);
        run_frame(app);
        assert_string_equal(top_name(app), "status");
    }
    assert_int_equal(career_state_of(app)->deals_awaited, 0);
    hear(app, (Message){.type = MSG_DOCKING_NEWS, .docking_news.briefing = BRIEFING_TRUMBLE});
    run_frame(app);
    act(app, ACTION_DOWN);
    act(app, ACTION_ACCEPT);
    assert_int_equal(career_state_of(app)->deals_awaited, 1);
    leave(app);
}

TEST(a_death_shows_its_cost_until_the_player_goes_on)
{
    Commander commander = career_jameson();
    commander.cargo[GOOD_FURS] = 4;
    voyage_launch(&commander);
    App *app = dock(commander);
    hear(app, (Message){.type = MSG_KILL, .kill = {.you_died = true, .killer_type = TYPE_KRAIT}});
    voyage_die(&commander);
    hear(app, (Message){.type = MSG_COMMANDER, .commander = commander});
    assert_int_equal(career_state_of(app)->loss.cargo_t, 4);

    app_pop_to(app, 0);
    app_push(app, &SCREEN_GAME_OVER);
    act(app, ACTION_ACCEPT);
    app->connection.state = CONNECTION_JOINED;
    assert_ptr_equal(career_home(app), &SCREEN_GAME_OVER);
    app->now_s += 2;
    act(app, ACTION_ACCEPT);
    assert_ptr_equal(career_home(app), &SCREEN_STATION);
    leave(app);
}

TEST(trumbles_cover_more_of_the_view_as_they_breed)
{
    App *app = dock(career_jameson());
    int covered_before = -1;
    for (int colony = 0; colony < TRUMBLES_MAX; colony = colony * 30 + 1) {
        Ui ui = {.canvas = app->window.canvas,
                 .renderer = app->renderer,
                 .keys = &app->keys,
                 .memory = &(UiState){0},
                 .inactive = true};
        career_state_of(app)->commander.trumbles = (uint16_t)colony;
        canvas_clear(&ui.canvas);
        ui_begin(&ui);
        career_draw_hud(app, &ui);
        int covered = 0;
        for (int y = 0; y < ui.canvas.height; y++)
            for (int x = 0; x < ui.canvas.width; x++)
                covered += (canvas_row(&ui.canvas, y)[x] & 0xFFFFFF) != 0;
        assert_true(covered > covered_before);
        covered_before = covered;
    }
    leave(app);
}

TEST(every_key_at_once_does_not_overflow_the_stack_of_screens)
{
    App *app = dock(career_jameson());
    memset(app->keys.presses, 1, sizeof app->keys.presses);
    run_frame(app);
    assert_int_equal(app->layer_count, 2);
    leave(app);
}

TEST(the_death_scene_leads_to_the_menu_while_the_new_ship_is_awaited)
{
    Commander lost = career_jameson();
    lost.docked = false;
    App *app = dock(lost);
    app_pop_to(app, 0);
    app_push(app, &SCREEN_GAME_OVER);
    app->now_s = 5;
    act(app, ACTION_BACK);
    assert_string_equal(top_name(app), "menu");
    leave(app);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_button_reaches_every_page),
        cmocka_unit_test(a_click_chooses_the_system_that_is_drawn_there_at_any_size),
        cmocka_unit_test(the_arrows_reach_every_place_on_the_galactic_chart),
        cmocka_unit_test(a_system_is_found_by_the_start_of_its_name),
        cmocka_unit_test(a_deal_that_must_fail_is_explained_and_never_sent),
        cmocka_unit_test(a_laser_is_bought_for_a_chosen_mount),
        cmocka_unit_test(a_briefing_is_shown_once_and_a_trumble_is_bought_only_on_purpose),
        cmocka_unit_test(a_death_shows_its_cost_until_the_player_goes_on),
        cmocka_unit_test(trumbles_cover_more_of_the_view_as_they_breed),
        cmocka_unit_test(every_key_at_once_does_not_overflow_the_stack_of_screens),
        cmocka_unit_test(the_death_scene_leads_to_the_menu_while_the_new_ship_is_awaited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
