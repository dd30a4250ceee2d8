/* The tutorial, taken in the simulated game by a pupil who knows nothing but what they are told;
 * and the hints. */
#include "tests/support/check.h"

#include <string.h>

#include "client/render/docking_aid.h"
#include "client/screens/training/hints.h"
#include "client/screens/training/tutor.h"
#include "server/modes/training/drill.h"
#include "server/world/damage.h"
#include "tests/support/sim.h"

enum { REACTION_TICKS = 9, READING_TICKS = 2 * TICKS_PER_SECOND, LESSON_SECONDS_MAX = 150 };

typedef struct {
    SimClient *client;
    CareerState career_state;
    MsgDrillReport report;
    Tutor tutor;
    int heard;
    const char *page;
    const char *read; /* the instruction that they last read */
    int busy_ticks;
    bool idle;
    int64_t most_points_256ths;
} Class;

static Class *enrol(LessonId lesson, uint64_t seed)
{
    Settings settings = sim_settings(MODE_UNIVERSE);
    settings.universe.training = true;
    settings.rules.encounters = false;
    Class *class = test_calloc(1, sizeof *class);
    class->client = sim_join(sim_create(&settings, seed), "Ada", (SimLink){0});
    class->page = "status";
    tutor_begin(&class->tutor, lesson);
    return class;
}

static void dismiss(Class *class)
{
    sim_destroy(class->client->sim);
    test_free(class);
}

static void order(Class *class, OrderKind kind, int what)
{
    sim_send(class->client, &(Message){MSG_ORDER, .order = {kind, (uint8_t)what}});
}

static void deal(Class *class, Deal deal)
{
    sim_send(class->client, &(Message){MSG_DEAL, .deal = deal});
}

/* What the client's screens would make of a key. */
static void press(Class *class, Action action)
{
    Input *hands = &class->client->hands;
    hands->held |= action_spec(action)->held;
    hands->pressed |= action_spec(action)->press;
    uint8_t most = (uint8_t)deal_most_units(&class->career_state.commander, GOOD_FOOD);
    if (action == ACTION_VIEW_FRONT || action == ACTION_VIEW_REAR)
        hands->view = (View)(action - ACTION_VIEW_FRONT);
    else if (action == ACTION_SHORT_CHART || action == ACTION_BUY || action == ACTION_SELL)
        class->page = action == ACTION_BUY ? "buy" : action == ACTION_SELL ? "sell" : "short_chart";
    else if (action >= ACTION_UP && action <= ACTION_RIGHT)
        career_state_choose(&class->career_state,
                            galaxy_find(&class->career_state.galaxy, "Leesti"));
    else if (action == ACTION_ALTERNATE)
        deal(class, strcmp(class->page, "buy") == 0 ? (Deal){DEAL_BUY_GOODS, GOOD_FOOD, most, 0}
                                                    : (Deal){.kind = DEAL_SELL_ALL_GOODS});
    else if (action == ACTION_LAUNCH)
        order(class, ORDER_LAUNCH, 0);
    else if (action == ACTION_HYPERSPACE)
        order(class, ORDER_HYPERSPACE, class->career_state.chosen);
}

static void obey(Class *class, const ViewState *view_state)
{
    const Instruction *told = &class->tutor.instruction;
    class->client->hands.held = 0;
    class->busy_ticks = REACTION_TICKS;
    if (class->tutor.state != TUTOR_TEACHING || !told->text || class->idle)
        return;
    if (!class->read) {
        class->read = told->text;
        class->busy_ticks = READING_TICKS;
    } else if (strstr(told->text, "green arcs")) {
        const char *advice = docking_aid_advice(view_state);
        if (strncmp(advice, "ROLL", 4) == 0)
            press(class, strcmp(advice, "ROLL LEFT") == 0 ? ACTION_ROLL_LEFT : ACTION_ROLL_RIGHT);
        class->busy_ticks = REACTION_TICKS / 2;
    } else {
        press(class, told->nudge ? told->nudge : told->keys[0]);
    }
}

static void run_tick(Class *class)
{
    SimClient *client = class->client;
    sim_run(client->sim, 1);
    double now_s = client->sim->now_s;
    for (TimedText notice; class->heard < client->message_count; class->heard++) {
        const Message *message = &client->messages[class->heard];
        career_state_apply(&class->career_state, &notice, message, now_s);
        if (message->type == MSG_DRILL_REPORT)
            class->report = message->drill_report;
    }
    if (!class->career_state.open)
        return;
    const Commander *commander = &class->career_state.commander;
    if (commander->kill_points_256ths > class->most_points_256ths)
        class->most_points_256ths = commander->kill_points_256ths;
    LessonContext pupil = {sim_view_state(client), &class->career_state, &class->report,
                           commander->docked ? class->page : "flight"};
    if (tutor_update(&class->tutor, &pupil, &class->career_state, now_s))
        sim_send(client, &(Message){MSG_DRILL, .drill = class->tutor.request});
    if (class->tutor.state != TUTOR_TEACHING)
        class->read = NULL;
    if (--class->busy_ticks <= 0)
        obey(class, pupil.view_state);
}

static void sit_still(Class *class, double seconds)
{
    class->idle = true;
    for (int tick = 0; tick < seconds * TICKS_PER_SECOND; tick++)
        run_tick(class);
    class->idle = false;
}

static void finish_lesson(Class *class)
{
    LessonId lesson = class->tutor.lesson;
    for (int tick = 0; class->tutor.lesson == lesson; tick++) {
        if (tick > LESSON_SECONDS_MAX * TICKS_PER_SECOND)
            fail_msg("stuck in %s at: %s", lesson_spec(lesson)->name,
                     class->tutor.instruction.text);
        run_tick(class);
    }
}

static Pilot *pilot_of(const Class *class)
{
    return class->client->player->pilot;
}

TEST(each_lesson_can_be_picked_and_completed)
{
    for (LessonId lesson = 0; lesson < LESSON_COUNT; lesson++) {
        Class *class = enrol(lesson, 1);
        sit_still(class, 10);
        assert_int_equal(class->tutor.lesson, lesson);
        assert_int_equal(class->tutor.step, 0);
        finish_lesson(class);
        dismiss(class);
    }
}

TEST(the_whole_course_brings_a_kill_and_a_profit_within_ten_minutes)
{
    for (uint64_t seed = 1; seed <= 4; seed++) {
        Class *class = enrol(LESSON_FLY, seed);
        while (class->tutor.lesson < LESSON_COUNT) {
            finish_lesson(class);
        }

        assert_true(class->most_points_256ths >= object_spec(TYPE_COBRA_MK1)->kill_points_256ths);
        assert_true(class->career_state.commander.cash_tenths > STARTING_KIT_CLASSIC.cash_tenths);
        assert_true(class->client->sim->now_s < 600);
        dismiss(class);
    }
}

TEST(the_trade_run_pays_on_every_market)
{
    StarSystem lave = system_at(SYSTEM_LAVE), market = system_at(TRADE_RUN_MARKET);
    assert_string_equal(market.name, "Leesti");
    for (int bought = 0; bought <= UINT8_MAX; bought++) {
        assert_true(market_stock(TRADE_RUN_GOOD, lave.economy, (uint8_t)bought) > 0);
        for (int sold = 0; sold <= UINT8_MAX; sold++)
            assert_true(market_price(TRADE_RUN_GOOD, market.economy, (uint8_t)sold) >
                        market_price(TRADE_RUN_GOOD, lave.economy, (uint8_t)bought));
    }
}

TEST(a_lesson_starts_again_after_a_death)
{
    Class *class = enrol(LESSON_SHOOT, 1);
    sit_still(class, 3);
    damage_destroy(pilot_ship(pilot_of(class)), (Blow){.cause = CAUSE_SUN});
    sit_still(class, 3);
    assert_true(class->career_state.loss.unseen);
    class->career_state.loss = (DeathReport){0};
    sit_still(class, 3);
    assert_non_null(class->tutor.restart_reason);
    finish_lesson(class);
    dismiss(class);
}

TEST(spent_missiles_and_a_hulk_shot_by_laser_are_replaced)
{
    Class *class = enrol(LESSON_MISSILES, 1);
    sit_still(class, 3);
    Pilot *pilot = pilot_of(class);
    pilot->commander.missiles = 0;
    sit_still(class, 3);
    assert_int_equal(pilot->commander.missiles, 3);
    damage_destroy(
        bubble_find(pilot->bubble, drill_state_of(career_of(class->client->player))->prop),
        blow_from(pilot_ship(pilot), CAUSE_LASER, 1));
    sit_still(class, 5);
    assert_int_equal(class->tutor.step, 0);
    assert_int_equal(class->report.retries, 2);
    finish_lesson(class);
    dismiss(class);
}

TEST(a_pupil_who_never_uses_the_ecm_outlives_missile_after_missile)
{
    Class *class = enrol(LESSON_MISSILES, 1);
    while (class->tutor.step == 0)
        run_tick(class);
    sit_still(class, 90);
    assert_true(class->report.retries >= 3);
    assert_false(class->career_state.loss.unseen);
    finish_lesson(class);
    dismiss(class);
}

TEST(a_pupil_with_no_cash_is_given_more)
{
    Class *class = enrol(LESSON_TRADE, 1);
    sit_still(class, 2);
    pilot_of(class)->commander.cash_tenths = 0;
    sit_still(class, 3);
    assert_int_equal(class->career_state.commander.cash_tenths, 1000);
    finish_lesson(class);
    dismiss(class);
}

TEST(a_jump_to_the_wrong_system_leads_back_to_lave)
{
    Class *class = enrol(LESSON_JUMP, 1);
    sit_still(class, 2);
    order(class, ORDER_LAUNCH, 0);
    sit_still(class, 2);
    order(class, ORDER_HYPERSPACE, galaxy_find(&class->career_state.galaxy, "Diso"));
    sit_still(class, 20);
    assert_string_equal(class->tutor.restart_reason, "That was not Leesti. Try again from Lave.");
    assert_true(class->career_state.commander.docked);
    finish_lesson(class);
    dismiss(class);
}

TEST(a_ship_that_hits_the_station_is_lined_up_again)
{
    Class *class = enrol(LESSON_DOCK, 1);
    sit_still(class, 1);
    Object *ship = pilot_ship(pilot_of(class));
    Pose *pose = &ship->mover.pose;
    *pose = pose_facing(vec_along(pose->position, pose->nose, 2100), pose->nose, pose->side);
    ship->mover.motion.speed = 14 * SPEED_STEPS;
    sit_still(class, 5);
    assert_int_equal(class->report.retries, 1);
    finish_lesson(class);
    assert_null(class->tutor.restart_reason);
    assert_true(class->career_state.commander.cash_tenths > 1000);
    dismiss(class);
}

TEST(an_instruction_names_the_keys_of_the_device_in_use)
{
    Instruction instruction = {.text = "Fire {}, roll {}", .keys = {ACTION_FIRE, ACTION_ROLL_LEFT}};
    KeyLog keys;
    keylog_init(&keys, SCHEME_STANDARD);
    assert_true(bindings_set(&keys.bindings, ACTION_FIRE, "Z|Pad RT"));
    assert_string_equal(instruction_text(&instruction, &keys).text, "Fire [Z], roll [, or ←]");
    keys.pad_in_use = true;
    assert_string_equal(instruction_text(&instruction, &keys).text, "Fire [RT], roll [Stick left]");
}

static void assert_hint_once(Hint hint, const ViewState *view_state,
                             const CareerState *career_state)
{
    ActiveHint board = {0};
    int seen = 0;
    assert_true(hints_update(&board, &seen, view_state, career_state, 0));
    assert_int_equal(seen, 1 << hint);
    assert_non_null(board.instruction.text);
    assert_false(hints_update(&board, &seen, view_state, career_state, 60));
    assert_null(board.instruction.text);
}

TEST(each_hint_comes_once_on_its_own_occasion)
{
    static const CareerState calm = {.commander.fuel_tenths = 70};
    Contact contact = {.type = TYPE_CORIOLIS, .pose.position = {0, 0, 30000}};
    ViewState view_state = {
        .aboard = true, .cockpit.energy = 255, .contacts = &contact, .contact_count = 1};
    assert_false(hints_update(&(ActiveHint){0}, &(int){0}, &view_state, &calm, 0));

    CareerState career_state = calm;
    career_state.travelled = true;
    assert_hint_once(HINT_LAUNCH, &view_state, &career_state);
    career_state = calm;
    career_state.commander.cargo[GOOD_NARCOTICS] = 1;
    assert_hint_once(HINT_CONTRABAND, NULL, &career_state);
    assert_hint_once(HINT_LOW_FUEL, NULL, &(CareerState){.commander.docked = true});

    contact.pose.position.z = 200000;
    assert_hint_once(HINT_FAR_STATION, &view_state, &calm);
    contact.pose.position.z = 4000;
    assert_hint_once(HINT_SLOT, &view_state, &calm);
    contact.type = TYPE_KRAIT;
    contact.marks = MARK_HOSTILE;
    assert_hint_once(HINT_HOSTILE, &view_state, &calm);
    contact.marks = 0;
    view_state.cockpit.lamps = LAMP_INCOMING;
    assert_hint_once(HINT_MISSILE, &view_state, &calm);
    view_state.cockpit = (Cockpit){.energy = 40};
    assert_hint_once(HINT_LOW_ENERGY, &view_state, &calm);
}

TEST(only_danger_pushes_a_hint_aside)
{
    CareerState career_state = {.travelled = true};
    ViewState view_state = {.aboard = true, .cockpit.energy = 255};
    ActiveHint board = {0};
    int seen = 0;
    assert_true(hints_update(&board, &seen, &view_state, &career_state, 0));
    career_state.commander.cargo[GOOD_SLAVES] = 1;
    assert_false(hints_update(&board, &seen, &view_state, &career_state, 1));
    view_state.cockpit.lamps = LAMP_INCOMING;
    assert_true(hints_update(&board, &seen, &view_state, &career_state, 2));
    assert_int_equal(board.hint, HINT_MISSILE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_lesson_can_be_picked_and_completed),
        cmocka_unit_test(the_whole_course_brings_a_kill_and_a_profit_within_ten_minutes),
        cmocka_unit_test(the_trade_run_pays_on_every_market),
        cmocka_unit_test(a_lesson_starts_again_after_a_death),
        cmocka_unit_test(spent_missiles_and_a_hulk_shot_by_laser_are_replaced),
        cmocka_unit_test(a_pupil_who_never_uses_the_ecm_outlives_missile_after_missile),
        cmocka_unit_test(a_pupil_with_no_cash_is_given_more),
        cmocka_unit_test(a_jump_to_the_wrong_system_leads_back_to_lave),
        cmocka_unit_test(a_ship_that_hits_the_station_is_lined_up_again),
        cmocka_unit_test(an_instruction_names_the_keys_of_the_device_in_use),
        cmocka_unit_test(each_hint_comes_once_on_its_own_occasion),
        cmocka_unit_test(only_danger_pushes_a_hint_aside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
