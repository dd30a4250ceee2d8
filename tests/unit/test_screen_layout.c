/* Draws every screen at four sizes, in the crowded states of tests/layout/scenes.h, and fails if
 * any text overlaps other text or is cut off. A new screen needs a row in CASES.
 *
 * With PICTURES=FOLDER in the environment, it also saves what it draws. */
#include <string.h>

#include "client/screens/career/career.h"
#include "client/screens/career/community.h"
#include "client/screens/career/page.h"
#include "client/screens/join/join.h"
#include "client/screens/match/match.h"
#include "client/screens/menus/menus.h"
#include "client/screens/settings/settings.h"
#include "client/screens/social/social.h"
#include "client/screens/start/form.h"
#include "client/screens/start/start.h"
#include "client/screens/watch/watch.h"
#include "tests/layout/scenes.h"
#include "tests/layout/text_audit.h"
#include "tests/support/check.h"
#include "tests/support/pixels.h"
#include "tests/support/scratch.h"

enum { STEPS_MAX = 8, SHOWN_MAX = 4, FOCUS_STEPS_MAX = 24 };

typedef struct {
    const char *screen; /* the name of the one that must end up on top */
    void (*scene)(Rig *rig);
    const Screen *opened;         /* over the scene's home screen; may be NULL */
    Action steps[STEPS_MAX];      /* pressed in turn */
    const char *shown[SHOWN_MAX]; /* words that must not have been crowded out */
} Case;

#define DOWN ACTION_DOWN
#define ACCEPT ACTION_ACCEPT

static const Case CASES[] = {
    {"title", scene_title},
    {"help", scene_title, .steps = {ACTION_HELP}},
    {"welcome", scene_title, &SCREEN_WELCOME},
    {"welcome", scene_title, &SCREEN_WELCOME, {ACCEPT}},
    {"welcome", scene_title, &SCREEN_WELCOME, {ACCEPT, ACCEPT}},
    {"mistake", scene_title, &SCREEN_SETTINGS_ERROR},
    {"quick-match", scene_title, &SCREEN_QUICK_MATCH},
    {"solo", scene_title, &SCREEN_SOLO},
    {"import", scene_title, &SCREEN_IMPORT},
    {"host", scene_title, &SCREEN_HOST},
    {"join", scene_title, &SCREEN_JOIN},
    {"browse", scene_title, &SCREEN_BROWSE},
    {"browse", scene_title, &SCREEN_BROWSE, {ACTION_RIGHT}},
    {"recordings", scene_title, &SCREEN_RECORDINGS},
    {"lessons", scene_title, &SCREEN_LESSONS},
    {"settings", scene_title, &SCREEN_SETTINGS},
    {"options", scene_title, &SCREEN_SETTINGS, {ACCEPT}},
    {"options", scene_title, &SCREEN_SETTINGS, {DOWN, DOWN, DOWN, ACCEPT}},
    {"options", scene_title, &SCREEN_SETTINGS, {DOWN, DOWN, DOWN, DOWN, ACCEPT}},
    {"rebind", scene_title, &SCREEN_REBIND},
    {"levers", scene_title, &SCREEN_AXES},
    {"lever", scene_title, &SCREEN_AXES, {ACCEPT}},
    {"identity", scene_title, &SCREEN_IDENTITY},
    {"connecting", scene_connecting},
    {"refusal", scene_refused},
    {"refusal", scene_key_changed},
    {"invitation", scene_hosting, &SCREEN_INVITATION},

    {"status", scene_docked},
    {"question", scene_docked, .steps = {ACTION_ALTERNATE}},
    {"menu", scene_docked, &SCREEN_MENU},
    {"devices", scene_docked, &SCREEN_DEVICES},
    {"devices", scene_docked, &SCREEN_DEVICES, {DOWN, DOWN, ACCEPT}},
    {"enter_code", scene_docked, &SCREEN_ENTER_CODE, {ACCEPT}},
    {"help", scene_docked, .steps = {ACTION_HELP}},
    {"status", scene_saved_game, .shown = {"Last save"}},
    {"launch", scene_saved_game, &PAGE_LAUNCH, .shown = {"Last save"}},
    {"launch", scene_docked, &PAGE_LAUNCH},
    {"buy", scene_docked, &PAGE_BUY},
    {"amount", scene_docked, &PAGE_BUY, {ACCEPT}},
    {"sell", scene_docked, &PAGE_SELL},
    {"equip", scene_docked, &PAGE_EQUIP},
    {"equip", scene_docked, &PAGE_EQUIP, {ACTION_ALTERNATE}},
    {"mounts", scene_docked, &PAGE_EQUIP, {DOWN, DOWN, DOWN, DOWN, ACCEPT}},
    {"shipyard", scene_docked, &PAGE_SHIPYARD},
    {"contracts", scene_docked, &PAGE_CONTRACTS},
    {"jobs", scene_job_board, &PAGE_JOBS, .shown = {"Wing", "Escort"}},
    {"jobs", scene_job_held, &PAGE_JOBS, .shown = {"Protect the freighter"}},
    {"places", scene_job_held, &PAGE_PLACES, .shown = {"Pirate haunt"}},
    {"refits", scene_job_board, &PAGE_REFITS, .shown = {"Capacitor"}},
    {"long_chart", scene_docked, &PAGE_LONG_CHART},
    {"find", scene_docked, &PAGE_LONG_CHART, {ACTION_CHART_FIND}},
    {"short_chart", scene_docked, &PAGE_SHORT_CHART},
    {"short_chart", scene_job_board, &PAGE_SHORT_CHART},
    {"data", scene_docked, &PAGE_DATA},
    {"prices", scene_docked, &PAGE_PRICES},
    {"inventory", scene_docked, &PAGE_INVENTORY},
    {"online", scene_docked, &PAGE_PILOTS},
    {"ranks", scene_docked, &PAGE_RANKS},
    {"events", scene_docked, &PAGE_EVENTS},
    {"news", scene_docked, &PAGE_NEWS},
    {"mail", scene_docked, &PAGE_MAIL},
    {"letter", scene_docked, &PAGE_MAIL, {ACCEPT}},
    {"wing", scene_docked, &SCREEN_WING},
    {"chat", scene_docked, &SCREEN_CHAT},
    {"radio log", scene_docked, &SCREEN_RADIO_LOG},
    {"people", scene_moderating, &SCREEN_PEOPLE, .shown = {"moderator"}},
    {"people", scene_moderating, &SCREEN_PEOPLE, {ACCEPT}, .shown = {"Make a moderator"}},
    {"people", scene_moderating, &SCREEN_PEOPLE, {DOWN, DOWN, ACCEPT}, .shown = {"Report"}},
    {"briefing", scene_briefing},
    {"game_over", scene_game_over},

    {"tunnel", scene_tunnel},
    {"flight", scene_fight, .shown = {"HINT", "HYPERSPACE", "Scrambled", "RIGHT ON"}},
    {"flight", scene_fight, .steps = {ACTION_OUTSIDE_VIEW}, .shown = {"HYPERSPACE"}},
    {"flight", scene_docking, .shown = {"ROLL LEFT", "HINT", "Fugitive"}},
    {"pause", scene_fight, &SCREEN_PAUSE},
    {"help", scene_fight, .steps = {ACTION_HELP}},
    {"chat", scene_fight, &SCREEN_CHAT},
    {"quick calls", scene_fight, &SCREEN_QUICK_CALLS},
    {"quick calls", scene_fight, &SCREEN_QUICK_CALLS_IN_FLIGHT},
    {"status", scene_fight, &PAGE_STATUS},
    {"long_chart", scene_fight, &PAGE_LONG_CHART},
    {"short_chart", scene_fight, &PAGE_SHORT_CHART},
    {"data", scene_fight, &PAGE_DATA},
    {"prices", scene_fight, &PAGE_PRICES},
    {"inventory", scene_fight, &PAGE_INVENTORY},
    {"online", scene_fight, &PAGE_PILOTS},

    {"flight", scene_lesson, .shown = {"Move mouse left", "9.0 km"}},
    {"menu", scene_lesson, &SCREEN_MENU},
    {"graduation", scene_graduation},
    {"scroll", scene_demo_opening},
    {"entrance", scene_demo_entrance},
    {"flight", scene_demo_fight, .shown = {"ships left"}},
    {"offer", scene_demo_over},

    {"flight", scene_team_match, .shown = {"59:5", "Ping", "Kills"}},
    {"flight", scene_warm_up, .shown = {"Warm-up"}},
    {"flight", scene_wrecked, .shown = {"SHIP DESTROYED", "New ship"}},
    {"flight", scene_round_over, .shown = {"Next round"}},
    {"flight", scene_convoy, .shown = {"freighters", "lost"}},
    {"flight", scene_invasion_over, .shown = {"Records", "Deathmatch in"}},
    {"pick", scene_convoy, &SCREEN_PICK, .shown = {"Either", "Cobra"}},
    {"cup", scene_sign_up, &SCREEN_CUP, .shown = {"16 signed up"}},
    {"cup", scene_knockout, &SCREEN_CUP, .shown = {"Quarter-final", "(bye)"}},
    {"cup", scene_round_robin, &SCREEN_CUP, .shown = {"Rounds"}},
    {"cup", scene_round_robin, &SCREEN_CUP, {ACTION_ALTERNATE}, .shown = {"Stage 1"}},
    {"duel_setup", scene_knockout, .shown = {"QUARTER-FINAL"}},
    {"duel_setup", scene_duel_setup},
    {"flight", scene_duel_over, .shown = {"GAME OVER"}},
    {"split", scene_split_setup},
    {"split", scene_split_fight, .shown = {"GAME OVER"}},
    {"spectating", scene_spectating},
    {"spectating", scene_spectating, .steps = {ACTION_CAMERA_CHASE}},
    {"spectating", scene_spectating, .steps = {ACTION_CAMERA_COCKPIT + 3}},
    {"spectating", scene_spectating, .steps = {ACTION_CAMERA_COCKPIT + 4}},
    {"watch-list", scene_spectating, &SCREEN_WATCH_LIST},
    {"server-recordings", scene_spectating, &SCREEN_SERVER_RECORDINGS},
    {"replay", scene_replay},
};

/* The smallest window, a laptop's with large text, a tall one and a very wide one. */
static const struct {
    int width, height;
    TextScale text;
} SIZES[] = {{640, 480}, {1366, 768, TEXT_LARGE}, {900, 1300}, {2560, 1080}};

typedef struct {
    Rig *rig;
    Canvas canvas;
    const Renderer *renderer;
    ShortText name;
    int faults;
} Run;

static void run_frame(Run *run, Action pressed, bool painting)
{
    Rig *rig = run->rig;
    memset(rig->keys.presses, 0, sizeof rig->keys.presses);
    rig->keys.presses[pressed] = pressed != ACTION_NONE;
    text_audit_begin(painting);
    router_run(&rig->router, &run->canvas, run->renderer, &(UiEvents){.pointer = {-1, -1}});
    run->faults += text_audit_report(run->name.text);
}

static void open_case(Run *run, const Case *test)
{
    const double past_launch_s = 1.2; /* long enough for a tunnel, too short for a message */
    test->scene(run->rig);
    run_frame(run, ACTION_NONE, false);
    run->rig->router.context.now_s += past_launch_s;
    if (test->opened && test->opened->contexts & CONTEXT_DOCKED)
        page_open(&run->rig->router.screens, test->opened);
    else if (test->opened)
        screens_push(&run->rig->router.screens, test->opened);
    run_frame(run, ACTION_NONE, false);
    for (int i = 0; i < STEPS_MAX && test->steps[i]; i++) {
        run_frame(run, test->steps[i], false);
        run_frame(run, ACTION_NONE, false);
    }
}

static void check_case(Run *run, const Case *test)
{
    const char *folder = getenv("PICTURES");
    open_case(run, test);
    run_frame(run, ACTION_NONE, folder);
    if (folder)
        assert_true(
            canvas_save_png(&run->canvas, scratch_text("%s/%s.png", folder, run->name.text)));
    const OpenScreen *top = screens_at(&run->rig->router.screens, 0);
    if (strcmp(top->screen->name, test->screen) != 0) {
        print_error("%s: the screen is \"%s\"\n", run->name.text, top->screen->name);
        run->faults++;
    }
    for (int i = 0; i < SHOWN_MAX && test->shown[i]; i++) {
        if (!text_audit_shows(test->shown[i])) {
            print_error("%s: \"%s\" does not show\n", run->name.text, test->shown[i]);
            run->faults++;
        }
    }
    /* Many screens explain the row that has the focus. */
    for (int i = min_int(top->memory.focus_count, FOCUS_STEPS_MAX); i > 1; i--)
        run_frame(run, ACTION_DOWN, false);
}

static void no_text_overlaps_or_is_cut_off(void **state)
{
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    Audio *audio = audio_open((Volumes){0});
    Renderer *renderer = *state;
    Run run = {.renderer = renderer};
    for (int size = 0; size < COUNT_OF(SIZES); size++) {
        run.canvas = canvas_create(SIZES[size].width, SIZES[size].height);
        renderer->style.text = SIZES[size].text;
        for (int i = 0; i < COUNT_OF(CASES); i++) {
            run.name = format_text("%d-%02d-%s", SIZES[size].width, i, CASES[i].screen);
            run.rig = rig_create(audio);
            check_case(&run, &CASES[i]);
            rig_destroy(run.rig);
        }
        canvas_destroy(&run.canvas);
    }
    audio_close(audio);
    assert_int_equal(run.faults, 0);
}

static void the_audit_finds_each_kind_of_fault(void **state)
{
    const Renderer *renderer = *state;
    const TextStyle style = {20, COLOUR_WHITE, ALIGN_LEFT};
    Canvas canvas = canvas_create(200, 100);
    text_audit_begin(false);
    text_draw(&canvas, renderer->font, 0, 0, style, "meant");
    text_draw(&canvas, renderer->font, 0, 20, style, "to fail");
    assert_int_equal(text_audit_report("on purpose"), 0);
    text_draw(&canvas, renderer->font, 30, 0, style, "!");
    assert_int_equal(text_audit_report("on purpose"), 1);
    text_draw(&canvas, renderer->font, 190, 60, style, "edge");
    assert_int_equal(text_audit_report("on purpose"), 2);
    canvas_fill(&canvas, (Rect){0, 25, 20, 20}, COLOUR_WHITE);
    assert_int_equal(text_audit_report("on purpose"), 3);
    canvas_destroy(&canvas);
}

static bool has_case(const char *screen)
{
    for (int i = 0; i < COUNT_OF(CASES); i++)
        if (strcmp(CASES[i].screen, screen) == 0)
            return true;
    return strcmp(screen, "station") == 0; /* it is only the backdrop to the pages */
}

/* Returns how many screens the file defines. */
static int assert_cases_for(const char *path)
{
    int count = 0;
    for (const char *at = scratch_read(path); (at = strstr(at, "const Screen ")); at++) {
        char name[64];
        if (sscanf(at, "const Screen %*[A-Z_] = { .name = \"%63[^\"]", name) != 1)
            continue;
        if (!has_case(name))
            fail_msg("the screen \"%s\" of %s needs a row in CASES", name, path);
        count++;
    }
    return count;
}

/* NOLINTNEXTLINE(misc-no-recursion): it follows the folders */
static int assert_cases_under(const char *folder)
{
    FolderEntry *entries;
    int count = 0, entry_count = folder_list(folder, &entries);
    for (int i = 0; i < entry_count; i++) {
        const char *path = scratch_text("%s/%s", folder, entries[i].name);
        count += strchr(entries[i].name, '.') ? assert_cases_for(path) : assert_cases_under(path);
    }
    free(entries);
    return count;
}

TEST(every_screen_in_the_source_has_a_case)
{
    assert_true(assert_cases_under(SOURCE_DIR "/client/screens") > 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_audit_finds_each_kind_of_fault),
        cmocka_unit_test(every_screen_in_the_source_has_a_case),
        cmocka_unit_test(no_text_overlaps_or_is_cut_off),
    };
    return cmocka_run_group_tests(tests, pixels_setup, pixels_teardown);
}
