/* A career's screens, run frame by frame with no window and no server. */
#include "client/screens/career/career.h"
#include "client/screens/career/chart_map.h"
#include "client/screens/career/chart_marks.h"
#include "client/screens/career/page.h"
#include "client/screens/router.h"
#include "tests/support/career.h"
#include "tests/support/check.h"
#include "tests/support/pixels.h"

static const SDL_Point SIZES[] = {{640, 480}, {1280, 720}, {900, 1300}, {2560, 1080}};

/* What the application would own. */
typedef struct {
    Router router;
    Profile profile;
    Connection connection;
    KeyLog keys;
    UiEvents events;
    Canvas canvas;
    Renderer *renderer;
} Rig;

static void hear(Rig *rig, Message message)
{
    server_state_apply(&rig->connection.server_state, &message, rig->router.context.now_s);
}

static void resize(Rig *rig, SDL_Point size)
{
    canvas_destroy(&rig->canvas);
    rig->canvas = canvas_create(size.x, size.y);
}

static const char *top_name(Rig *rig)
{
    return screens_at(&rig->router.screens, 0)->screen->name;
}

static void run_frame(Rig *rig)
{
    const OpenScreen *top = screens_at(&rig->router.screens, 0);
    Ui ui = {.canvas = rig->canvas,
             .renderer = rig->renderer,
             .keys = &rig->keys,
             .events = rig->events,
             .memory = screens_top_memory(&rig->router.screens),
             .time_s = rig->router.context.now_s};
    canvas_clear(&ui.canvas);
    ui_begin(&ui);
    top->screen->frame(&rig->router.context, &ui, top->state);
    career_after_screen(&rig->router.context, &ui);
    ui_end(&ui);
    screens_sweep(&rig->router.screens);
    rig->events = (UiEvents){0};
}

static void act(Rig *rig, Action action)
{
    run_frame(rig);
    rig->keys.presses[action] = 1;
    run_frame(rig);
    rig->keys.presses[action] = 0;
}

static void click(Rig *rig, Point at)
{
    rig->events = (UiEvents){.pointer = at, .clicked = true};
    run_frame(rig);
}

static Rig *dock(Commander commander)
{
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    Rig *rig = allocate(1, sizeof *rig);
    rig->renderer = renderer_create();
    router_init(&rig->router, (ScreenContext){.profile = &rig->profile,
                                              .connection = &rig->connection,
                                              .keys = &rig->keys,
                                              .audio = audio_open((Volumes){0})});
    rig->canvas = canvas_create(640, 480);
    keylog_init(&rig->keys, SCHEME_STANDARD);
    hear(rig, (Message){.type = MSG_RULES, .rules.house.deals = DEAL_RULES_DEFAULT});
    hear(rig, (Message){.type = MSG_COMMANDER, .commander = commander});
    screens_push(&rig->router.screens, &SCREEN_STATION);
    return rig;
}

static void leave(Rig *rig)
{
    router_close_screens(&rig->router);
    canvas_destroy(&rig->canvas);
    audio_close(rig->router.context.audio);
    renderer_destroy(rig->renderer);
    free(rig);
}

TEST(one_button_reaches_every_page)
{
    static const char *const NAMES[] = {
        "inventory", "online",    "ranks",      "launch",      "buy",  "sell",   "equip",
        "shipyard",  "contracts", "long_chart", "short_chart", "data", "prices", "status"};
    Rig *rig = dock(career_jameson());
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        act(rig, ACTION_NEXT_TAB);
        assert_string_equal(top_name(rig), NAMES[i]);
    }
    click(rig, (Point){20, 20});
    assert_string_equal(top_name(rig), "launch");
    leave(rig);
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
static Point where_drawn(Rig *rig, SystemId system)
{
    MsgWing *wing = &rig->connection.server_state.wing;
    run_frame(rig);
    Canvas before = rig->canvas;
    rig->canvas = canvas_create(before.width, before.height);
    *wing = (MsgWing){.mate_count = 1, .mates = {{.system = system}}};
    run_frame(rig);
    *wing = (MsgWing){0};
    Point at = middle_of_change(&before, &rig->canvas);
    canvas_destroy(&before);
    return at;
}

TEST(a_click_chooses_the_system_that_is_drawn_there_at_any_size)
{
    const SystemId systems[] = {SYSTEM_DISO, SYSTEM_RIEDQUAT, SYSTEM_LAVE};
    Rig *rig = dock(career_jameson());
    for (int chart = 0; chart < 2; chart++) {
        page_open(&rig->router.screens, chart ? &PAGE_SHORT_CHART : &PAGE_LONG_CHART);
        for (int size = 0; size < COUNT_OF(SIZES); size++) {
            resize(rig, SIZES[size]);
            for (int i = 0; i < COUNT_OF(systems); i++) {
                click(rig, where_drawn(rig, systems[i]));
                assert_int_equal(career_of(&rig->router.context)->chosen, systems[i].index);
            }
        }
    }
    leave(rig);
}

TEST(the_charts_ring_where_you_have_been)
{
    Rig *rig = dock(career_jameson());
    Message travels = {MSG_WORK, .work = {.standing = 0}};
    work_note_visit(&travels.work, SYSTEM_DISO.index);
    hear(rig, (Message){MSG_PLAY_RULES, .play_rules.play.places = true});
    hear(rig, travels);
    ChartMarks *marks = allocate(1, sizeof *marks);
    chart_marks_collect(marks, &rig->connection.server_state);
    assert_int_equal(marks->count, 1);
    assert_true(system_id_equal(marks->marks[0].system, SYSTEM_DISO));
    free(marks);
    leave(rig);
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
    Rig *rig = dock(career_jameson());
    act(rig, ACTION_SHORT_CHART);
    act(rig, ACTION_CHART_FIND);
    SDL_strlcpy(rig->events.typed, " RIEDq", sizeof rig->events.typed);
    act(rig, ACTION_ACCEPT);
    assert_string_equal(top_name(rig), "short_chart");
    assert_int_equal(career_of(&rig->router.context)->chosen, SYSTEM_RIEDQUAT.index);
    leave(rig);
}

TEST(a_deal_that_must_fail_is_explained_and_never_sent)
{
    Rig *rig = dock(career_docked(SYSTEM_LAVE, HULL_ADDER, 0));
    act(rig, ACTION_BUY);
    act(rig, ACTION_ACCEPT);
    assert_string_equal(top_name(rig), "buy");
    assert_string_equal(career_of(&rig->router.context)->remark.text,
                        deal_result_text(DEAL_NO_CASH));
    assert_int_equal(career_of(&rig->router.context)->deals_pending, 0);
    leave(rig);
}

TEST(a_laser_is_bought_for_a_chosen_mount)
{
    Commander commander = career_jameson();
    commander.cash_tenths = 4000;
    Rig *rig = dock(commander);
    act(rig, ACTION_EQUIP);
    for (int i = 0; i <= EQUIPMENT_PULSE_LASER; i++)
        act(rig, ACTION_DOWN);
    act(rig, ACTION_ACCEPT);
    assert_string_equal(top_name(rig), "mounts");
    act(rig, ACTION_ACCEPT);
    assert_string_equal(career_of(&rig->router.context)->remark.text,
                        deal_result_text(DEAL_ALREADY_FITTED));
    act(rig, ACTION_ACCEPT);
    act(rig, ACTION_DOWN);
    act(rig, ACTION_ACCEPT);
    assert_int_equal(career_of(&rig->router.context)->deals_pending, 1);
    leave(rig);
}

TEST(a_briefing_is_shown_once_and_a_trumble_is_bought_only_on_purpose)
{
    Commander commander = career_docked(SYSTEM_LAVE, HULL_ADDER, 60000);
    commander.trumble_offer = TRUMBLE_ON_OFFER;
    Rig *rig = dock(commander);
    for (Briefing briefing = BRIEFING_HUNT; briefing < BRIEFING_COUNT; briefing++) {
        hear(rig, (Message){.type = MSG_DOCKING_NEWS, .docking_news.briefing = briefing});
        run_frame(rig);
        assert_string_equal(top_name(rig), "briefing");
        act(rig, ACTION_ACCEPT);
        run_frame(rig);
        assert_string_equal(top_name(rig), "status");
    }
    assert_int_equal(career_of(&rig->router.context)->deals_pending, 0);
    hear(rig, (Message){.type = MSG_DOCKING_NEWS, .docking_news.briefing = BRIEFING_TRUMBLE});
    run_frame(rig);
    act(rig, ACTION_DOWN);
    act(rig, ACTION_ACCEPT);
    assert_int_equal(career_of(&rig->router.context)->deals_pending, 1);
    leave(rig);
}

TEST(a_death_shows_its_cost_until_the_player_goes_on)
{
    Commander commander = career_jameson();
    commander.cargo[GOOD_FURS] = 4;
    voyage_launch(&commander);
    Rig *rig = dock(commander);
    hear(rig, (Message){.type = MSG_KILL, .kill = {.you_died = true, .killer_type = TYPE_KRAIT}});
    voyage_die(&commander);
    hear(rig, (Message){.type = MSG_COMMANDER, .commander = commander});
    assert_int_equal(career_of(&rig->router.context)->loss.cargo_t, 4);

    screens_pop_to(&rig->router.screens, 0);
    screens_push(&rig->router.screens, &SCREEN_GAME_OVER);
    act(rig, ACTION_ACCEPT);
    rig->connection.state = CONNECTION_JOINED;
    assert_ptr_equal(career_home(&rig->connection, rig->router.context.now_s), &SCREEN_GAME_OVER);
    rig->router.context.now_s += 2;
    act(rig, ACTION_ACCEPT);
    assert_ptr_equal(career_home(&rig->connection, rig->router.context.now_s), &SCREEN_STATION);
    leave(rig);
}

TEST(trumbles_cover_more_of_the_view_as_they_breed)
{
    Rig *rig = dock(career_jameson());
    int covered_before = -1;
    for (int colony = 0; colony < TRUMBLES_MAX; colony = colony * 30 + 1) {
        Ui ui = {.canvas = rig->canvas,
                 .renderer = rig->renderer,
                 .keys = &rig->keys,
                 .memory = &(UiState){0},
                 .inactive = true};
        career_of(&rig->router.context)->commander.trumbles = (uint16_t)colony;
        canvas_clear(&ui.canvas);
        ui_begin(&ui);
        Hud hud = {.ui = &ui};
        hud_lay_out(&hud);
        career_draw_header(career_of(&rig->router.context), &hud);
        int covered = 0;
        for (int y = 0; y < ui.canvas.height; y++)
            for (int x = 0; x < ui.canvas.width; x++)
                covered += (canvas_row(&ui.canvas, y)[x] & 0xFFFFFF) != 0;
        assert_true(covered > covered_before);
        covered_before = covered;
    }
    leave(rig);
}

TEST(every_key_at_once_does_not_overflow_the_stack_of_screens)
{
    Rig *rig = dock(career_jameson());
    memset(rig->keys.presses, 1, sizeof rig->keys.presses);
    run_frame(rig);
    assert_int_equal(rig->router.screens.count, 2);
    leave(rig);
}

TEST(the_death_scene_leads_to_the_menu_while_the_new_ship_is_awaited)
{
    Commander lost = career_jameson();
    lost.docked = false;
    Rig *rig = dock(lost);
    screens_pop_to(&rig->router.screens, 0);
    screens_push(&rig->router.screens, &SCREEN_GAME_OVER);
    rig->router.context.now_s = 5;
    act(rig, ACTION_BACK);
    assert_string_equal(top_name(rig), "menu");
    leave(rig);
}

/* Draws a frame, and returns it for the caller to free. Time stands still, so nothing turns. */
static Canvas photograph(Rig *rig)
{
    run_frame(rig);
    Canvas picture = rig->canvas;
    rig->canvas = canvas_create(picture.width, picture.height);
    return picture;
}

/* How many pixels of the next frame differ from `before` in `area`. Frees `before`. */
static int changed_since(Rig *rig, Canvas before, Rect area)
{
    run_frame(rig);
    Canvas was = canvas_part(&before, area), now = canvas_part(&rig->canvas, area);
    int count = pixels_differing(&was, &now);
    canvas_destroy(&before);
    return count;
}

TEST(the_radio_panel_keeps_old_lines_and_takes_the_place_of_the_footers_line)
{
    Rig *rig = dock(career_jameson());
    Radio *radio = &rig->connection.server_state.radio;
    resize(rig, (SDL_Point){1280, 720});
    rig->router.context.now_s = 100;
    Canvas silent = photograph(rig);
    for (int i = 0; i < 4; i++)
        radio_add_entry(radio, RADIO_ENTRY_RECEIVED, 0, "Ada: this is line %d", i);
    assert_true(changed_since(rig, silent, (Rect){900, 500, 380, 100}) > 500);
    assert_true(radio->feed_shown_s == rig->router.context.now_s);
    leave(rig);
}

TEST(the_ship_wears_its_equipment_and_shows_the_chosen_piece)
{
    const Rect under_the_list = {0, 330, 880, 230};
    Commander commander = career_jameson();
    Rig *rig = dock(commander);
    resize(rig, (SDL_Point){1280, 720});
    act(rig, ACTION_EQUIP);
    Canvas bare = photograph(rig);
    commander.fittings |= FITTING_IFF;
    hear(rig, (Message){.type = MSG_COMMANDER, .commander = commander});
    assert_true(changed_since(rig, bare, under_the_list) > 20);
    Canvas on_fuel = photograph(rig);
    act(rig, ACTION_DOWN);
    assert_true(changed_since(rig, on_fuel, under_the_list) > 200);
    leave(rig);
}

TEST(the_galactic_chart_changes_its_colours_and_zooms_about_the_cursor)
{
    const Rect far_side = {400, 100, 200, 200};
    Rig *rig = dock(career_jameson());
    act(rig, ACTION_LONG_CHART);
    Canvas by_government = photograph(rig);
    act(rig, ACTION_CHART_COLOURS);
    assert_true(changed_since(rig, by_government, far_side) > 20);

    const CareerState *career_state = career_of(&rig->router.context);
    int distances[2];
    for (int zoomed = 0; zoomed < COUNT_OF(distances); zoomed++) {
        act(rig, ACTION_CHART_HOME);
        for (int i = 0; i < 4 * zoomed; i++)
            act(rig, ACTION_PAGE_UP);
        rig->router.context.now_s += 10;
        click(rig, (Point){500, 200});
        distances[zoomed] = career_state_distance(career_state, career_state->chosen);
    }
    assert_in_range(distances[1], 1, distances[0] / 4);
    leave(rig);
}

TEST(a_trumble_on_offer_is_shown)
{
    Rig *rig = dock(career_jameson());
    resize(rig, (SDL_Point){1280, 720});
    hear(rig, (Message){.type = MSG_DOCKING_NEWS, .docking_news.briefing = BRIEFING_TRUMBLE});
    run_frame(rig);
    rig->router.context.now_s = 1;
    run_frame(rig);
    assert_true(pixels_lit(&rig->canvas, (Rect){540, 120, 200, 200}) > 5000);
    leave(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_button_reaches_every_page),
        cmocka_unit_test(a_click_chooses_the_system_that_is_drawn_there_at_any_size),
        cmocka_unit_test(the_charts_ring_where_you_have_been),
        cmocka_unit_test(the_arrows_reach_every_place_on_the_galactic_chart),
        cmocka_unit_test(a_system_is_found_by_the_start_of_its_name),
        cmocka_unit_test(a_deal_that_must_fail_is_explained_and_never_sent),
        cmocka_unit_test(a_laser_is_bought_for_a_chosen_mount),
        cmocka_unit_test(a_briefing_is_shown_once_and_a_trumble_is_bought_only_on_purpose),
        cmocka_unit_test(a_trumble_on_offer_is_shown),
        cmocka_unit_test(the_radio_panel_keeps_old_lines_and_takes_the_place_of_the_footers_line),
        cmocka_unit_test(the_ship_wears_its_equipment_and_shows_the_chosen_piece),
        cmocka_unit_test(the_galactic_chart_changes_its_colours_and_zooms_about_the_cursor),
        cmocka_unit_test(a_death_shows_its_cost_until_the_player_goes_on),
        cmocka_unit_test(trumbles_cover_more_of_the_view_as_they_breed),
        cmocka_unit_test(every_key_at_once_does_not_overflow_the_stack_of_screens),
        cmocka_unit_test(the_death_scene_leads_to_the_menu_while_the_new_ship_is_awaited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
