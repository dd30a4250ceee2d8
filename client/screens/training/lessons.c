#include "client/screens/training/lessons.h"

#include <stdlib.h>
#include <string.h>

enum {
    CRUISING_SPEED = 25,
    DOCKING_SPEED_MIN = 8,
    DOCKING_SPEED_MAX = 14,
    NEAR_STATION = 20000, /* a little beyond where the in-system drive stops */
    FIGHTING_RANGE = 3500,
    LANE_AIM_RANGE = 700, /* any nearer, and steering does more harm than good */
};

static const double ON_TARGET_RAD = 0.04, ON_COURSE_RAD = 0.12, FIRM_STICK = 0.6;
static const double NUDGE_LEAD_S = 0.25;

#define DONE ((Instruction){0})
#define SAY(words, ...) ((Instruction){.text = (words), .keys = {__VA_ARGS__}})

static bool on_screen(const LessonContext *player, const char *name)
{
    return strcmp(player->screen, name) == 0;
}

static bool passed(const LessonContext *player)
{
    return player->report->phase == DRILL_PASSED;
}

static int speed_of(const LessonContext *player)
{
    return player->view_state->motion.speed / SPEED_STEPS;
}

/* The first thing of that kind, in the ship's frame; NULL if there is none. */
static const Vec3 *find(const LessonContext *player, ObjectKind kind)
{
    const Contact *contact = view_state_first_of_kind(player->view_state, kind);
    return contact ? &contact->pose.position : NULL;
}

static bool facing(const Vec3 *point, double within_rad)
{
    return point && vec_normalize(*point).z > cos(within_rad);
}

/* Allows for the turn that is already under way, or the player would overshoot every time. */
static Action turn_towards(const ViewState *view_state, Vec3 point, double within_rad)
{
    Pose pose = POSE_ORIGIN;
    Motion motion = view_state->motion;
    for (int tick = 0; tick < NUDGE_LEAD_S * TICKS_PER_SECOND; tick++)
        flight_step_piloted(&pose, &motion, &view_state->handling, &(Input){0});
    Vec3 aim = vec_normalize(frame_point_in(&pose, point));
    if (aim.z > cos(within_rad / 2))
        return ACTION_NONE;
    bool in_line = fabs(aim.x) < fmax(0.4 * fabs(aim.y), within_rad / 3);
    if (in_line || aim.z < 0)
        return aim.y > 0 ? ACTION_CLIMB : ACTION_DIVE;
    return (aim.x > 0) == (aim.y > 0) ? ACTION_ROLL_RIGHT : ACTION_ROLL_LEFT;
}

static Instruction steering(const LessonContext *player, const Vec3 *point, double within_rad,
                            Instruction instruction)
{
    if (player->view_state->view != VIEW_FRONT)
        return SAY("Look ahead again: {}", ACTION_VIEW_FRONT);
    if (!point)
        return instruction;
    instruction.nudge = turn_towards(player->view_state, *point, within_rad);
    instruction.has_goal = true;
    instruction.goal = *point;
    return instruction;
}

static Instruction speed_up(const LessonContext *player)
{
    return speed_of(player) >= CRUISING_SPEED
               ? DONE
               : SAY("This is your ship, a Cobra. Hold {} to speed up.", ACTION_FASTER);
}

static Instruction stop(const LessonContext *player)
{
    return speed_of(player) <= 2
               ? DONE
               : SAY("The SPEED bar shows your speed. Hold {} until you stop.", ACTION_SLOWER);
}

static Instruction roll(const LessonContext *player)
{
    return fabs(flight_stick_share(player->view_state->motion.roll,
                                   &player->view_state->handling)) > FIRM_STICK
               ? DONE
               : SAY("Roll hard: {} for left, or {} for right. Keep it up for a moment.",
                     ACTION_ROLL_LEFT, ACTION_ROLL_RIGHT);
}

static Instruction pitch(const LessonContext *player)
{
    return fabs(flight_stick_share(player->view_state->motion.pitch,
                                   &player->view_state->handling)) > FIRM_STICK
               ? DONE
               : SAY("Now pitch hard: {} to climb, or {} to dive.", ACTION_CLIMB, ACTION_DIVE);
}

static Instruction aim(const LessonContext *player)
{
    const Vec3 *rock = find(player, KIND_ROCK);
    return facing(rock, 2 * ON_TARGET_RAD)
               ? DONE
               : steering(player, rock, ON_TARGET_RAD,
                          SAY("A ship cannot turn sideways. Roll with {} {} until the asteroid is "
                              "above the sights, then climb to it with {}",
                              ACTION_ROLL_LEFT, ACTION_ROLL_RIGHT, ACTION_CLIMB));
}

static Instruction look_back(const LessonContext *player)
{
    return player->view_state->view == VIEW_REAR
               ? DONE
               : SAY("The oval below is your scanner, with you in the middle. The flag on its near "
                     "side is a ship behind you. Look back: {}",
                     ACTION_VIEW_REAR);
}

static Instruction face_blip(const LessonContext *player)
{
    const Vec3 *ship = find(player, KIND_SHIP);
    return facing(ship, ON_COURSE_RAD)
               ? DONE
               : steering(player, ship, ON_COURSE_RAD,
                          SAY("A stick that points up means that it is above you. Climb with {} "
                              "until the ship is in your sights.",
                              ACTION_CLIMB));
}

static Instruction face_station(const LessonContext *player)
{
    const Vec3 *station = find(player, KIND_STATION);
    return facing(station, ON_COURSE_RAD)
               ? DONE
               : steering(player, station, ON_COURSE_RAD,
                          SAY("The small dial by the scanner is the compass. It points to the "
                              "station. Turn until its dot is solid and in the middle.",
                              ACTION_NONE));
}

static Instruction shoot_rock(const LessonContext *player)
{
    return passed(player)
               ? DONE
               : steering(player, find(player, KIND_ROCK), ON_TARGET_RAD,
                          SAY("Put the sights on the asteroid, and hold {} to fire.", ACTION_FIRE));
}

static Instruction shoot_pirate(const LessonContext *player)
{
    const Vec3 *pirate = find(player, KIND_SHIP);
    if (passed(player))
        return DONE;
    Instruction instruction =
        steering(player, pirate, ON_TARGET_RAD,
                 SAY("A pirate! Follow it, and fire with {} in bursts: the laser cuts out when the "
                     "LASER bar is full.",
                     ACTION_FIRE));
    if (!instruction.nudge && pirate)
        instruction.nudge = vec_length(*pirate) > 2 * FIGHTING_RANGE ? ACTION_FASTER : ACTION_FIRE;
    return instruction;
}

static Instruction fire_missile(const LessonContext *player)
{
    const Vec3 *hulk = find(player, KIND_SHIP);
    if (passed(player))
        return DONE;
    if (!hulk)
        return SAY("The hulk is gone.", ACTION_NONE);
    if (find(player, KIND_MISSILE))
        return SAY("Missile away. It finds its own way there.", ACTION_NONE);
    switch (player->view_state->cockpit.missile_state) {
    case MISSILE_STOWED:
        return SAY(player->report->retries ? "Only a missile counts here. Arm one: {}"
                                           : "That hulk is for missile practice. Arm a missile: {}",
                   ACTION_ARM_MISSILE);
    case MISSILE_SEEKING:
        return steering(player, hulk, ON_TARGET_RAD / 2,
                        SAY("Put the sights on the hulk, and the missile locks on.", ACTION_NONE));
    default:
        return SAY("Locked on. Fire the missile: {}", ACTION_FIRE_MISSILE);
    }
}

static Instruction use_ecm(const LessonContext *player)
{
    return passed(player)
               ? DONE
               : SAY("Now one is coming for you! Destroy it with your E.C.M.: {}", ACTION_ECM);
}

static bool bound_for_market(const LessonContext *player)
{
    return player->career_state->chosen == TRADE_RUN_MARKET.index;
}

static bool at_market(const LessonContext *player)
{
    return system_id_equal(player->career_state->commander.system, TRADE_RUN_MARKET);
}

static int cargo_of(const LessonContext *player)
{
    return player->career_state->commander.cargo[TRADE_RUN_GOOD];
}

static Instruction choose_market(const LessonContext *player)
{
    const StarSystem *systems = player->career_state->galaxy.systems;
    if (bound_for_market(player))
        return DONE;
    if (!on_screen(player, "short_chart"))
        return SAY("To trade, buy where a thing is cheap and sell where it is dear. Open the Local "
                   "chart: {}",
                   ACTION_SHORT_CHART);
    Instruction instruction = SAY("Lave grows food, and industrial Leesti needs it. Move the "
                                  "cursor to Leesti with {} {} {} {}",
                                  ACTION_UP, ACTION_DOWN, ACTION_LEFT, ACTION_RIGHT);
    ChartPoint from = systems[player->career_state->chosen].place;
    ChartPoint to = systems[TRADE_RUN_MARKET.index].place;
    int right = to.x - from.x, down = to.y - from.y;
    instruction.nudge = abs(2 * right) > abs(down) ? (right > 0 ? ACTION_RIGHT : ACTION_LEFT)
                                                   : (down > 0 ? ACTION_DOWN : ACTION_UP);
    return instruction;
}

static Instruction buy(const LessonContext *player)
{
    if (cargo_of(player) > 0 &&
        deal_most_units(&player->career_state->commander, TRADE_RUN_GOOD) == 0)
        return DONE;
    if (!on_screen(player, "buy") && !on_screen(player, "amount"))
        return SAY("Now open the Buy page: {}", ACTION_BUY);
    return SAY("Gain is what each tonne should earn. With Food selected, buy all: {}",
               ACTION_ALTERNATE);
}

static Instruction launch(const LessonContext *player)
{
    if (!player->career_state->commander.docked)
        return DONE;
    return on_screen(player, "launch") ? SAY("Launch: {}", ACTION_ACCEPT)
                                       : SAY("Your Food is aboard. Launch: {}", ACTION_LAUNCH);
}

static Instruction hyperspace(const LessonContext *player)
{
    if (at_market(player))
        return DONE;
    if (player->career_state->commander.docked)
        return launch(player);
    if (!bound_for_market(player))
        return choose_market(player);
    if (player->view_state && player->view_state->cockpit.countdown == 0)
        return SAY("Start the hyperspace drive: {}", ACTION_HYPERSPACE);
    return SAY("Wait for the count. A jump burns FUEL; stations sell more on their "
               "Equip page.",
               ACTION_NONE);
}

static Instruction close_in(const LessonContext *player)
{
    if (player->career_state->commander.docked)
        return DONE;
    const Vec3 *station = player->view_state ? find(player, KIND_STATION) : NULL;
    if (station && vec_length(*station) < NEAR_STATION)
        return DONE;
    if (station && !facing(station, ON_COURSE_RAD))
        return steering(player, station, ON_COURSE_RAD / 2,
                        SAY("Turn until the compass dot is solid and in the middle.", ACTION_NONE));
    return SAY("This is Leesti, but its station is far ahead. Press {} several times to leap "
               "towards it.",
               ACTION_JUMP);
}

static Instruction dock(const LessonContext *player)
{
    if (player->career_state->commander.docked)
        return DONE;
    const Vec3 *station = player->view_state ? find(player, KIND_STATION) : NULL;
    if (!station || speed_of(player) < DOCKING_SPEED_MIN)
        return player->report->retries
                   ? SAY("No harm done: a tug has lined you up again. Creep forward: tap {}",
                         ACTION_FASTER)
                   : SAY("A station's slot faces its planet. This once, a tug has lined you up. "
                         "Creep forward: tap {}",
                         ACTION_FASTER);
    if (speed_of(player) > DOCKING_SPEED_MAX)
        return SAY("Too fast for docking. Slow down: tap {}", ACTION_SLOWER);
    if (!facing(station, ON_COURSE_RAD) && vec_length(*station) > LANE_AIM_RANGE)
        return steering(player, station, ON_COURSE_RAD / 2,
                        SAY("Put the sights back on the slot.", ACTION_NONE));
    return SAY("The station spins. Keep the two pointers on the green arcs all the way in: "
               "{} rolls left and {} rolls right. Be gentle.",
               ACTION_ROLL_LEFT, ACTION_ROLL_RIGHT);
}

static Instruction sell(const LessonContext *player)
{
    if (!player->career_state->commander.docked)
        return SAY("Your cargo is still aboard.", ACTION_NONE);
    if (cargo_of(player) == 0)
        return DONE;
    return on_screen(player, "sell") || on_screen(player, "amount")
               ? SAY("Sell everything: {}", ACTION_ALTERNATE)
               : SAY("Docked! Now for the profit. Open the Sell page: {}", ACTION_SELL);
}

static const char *left_open_space(const LessonContext *player)
{
    return player->career_state->commander.docked ? "This lesson is flown in space." : NULL;
}

static const char *cannot_trade(const LessonContext *player)
{
    const Commander *commander = &player->career_state->commander;
    if (!commander->docked)
        return "Not yet: first find a cargo.";
    bool stuck = cargo_of(player) == 0 && deal_most_units(commander, TRADE_RUN_GOOD) == 0;
    return stuck ? "That left you unable to buy Food. Here are 100 Cr again." : NULL;
}

static const char *left_the_trade_run(const LessonContext *player)
{
    const Commander *commander = &player->career_state->commander;
    if (commander->in_witchspace)
        return "A misjump! They are rare. Try again from Lave.";
    if (!at_market(player) && !system_id_equal(commander->system, SYSTEM_LAVE))
        return "That was not Leesti. Try again from Lave.";
    return cargo_of(player) == 0 ? "You need Food to sell. Here is more." : NULL;
}

static const char *left_the_market(const LessonContext *player)
{
    const Commander *commander = &player->career_state->commander;
    if (!at_market(player) || commander->in_witchspace)
        return "Your cargo is wanted at Leesti.";
    /* Having docked there once, they have launched again. */
    bool turned_back = !commander->docked && system_id_equal(commander->station, TRADE_RUN_MARKET);
    return turned_back ? "Sell your cargo before you launch." : NULL;
}

#define IN_SCENE(scene) .new_scene = true, .drill = (scene)

static const Lesson LESSONS[LESSON_COUNT] = {
    [LESSON_FLY] = {"Fly", "Speed, roll and pitch", .needs_cockpit = true,
                    .restart_reason = left_open_space,
                    .steps = {{speed_up, IN_SCENE(DRILL_OPEN_SKY)},
                              {.instruct = stop},
                              {.instruct = roll},
                              {.instruct = pitch},
                              {aim, IN_SCENE(DRILL_AIM)}}},
    [LESSON_SCANNER] = {"Read the scanner", "Find what you cannot see", .needs_cockpit = true,
                        .keeps_commander = true, .restart_reason = left_open_space,
                        .steps = {{look_back, IN_SCENE(DRILL_SCANNER)},
                                  {.instruct = face_blip},
                                  {.instruct = face_station}}},
    [LESSON_SHOOT] = {"Shoot", "An asteroid, and your first pirate", .needs_cockpit = true,
                      .keeps_commander = true, .restart_reason = left_open_space,
                      .steps = {{shoot_rock, IN_SCENE(DRILL_ROCK)},
                                {shoot_pirate, IN_SCENE(DRILL_PIRATE)}}},
    [LESSON_MISSILES] = {"Missiles", "Fire one, and stop one", .needs_cockpit = true,
                         .restart_reason = left_open_space,
                         .steps = {{fire_missile, IN_SCENE(DRILL_MISSILE)},
                                   {use_ecm, IN_SCENE(DRILL_ECM)}}},
    [LESSON_TRADE] = {"Trade", "Choose a market, and buy for it", .restart_reason = cannot_trade,
                      .steps = {{choose_market, IN_SCENE(DRILL_BERTH)}, {.instruct = buy}}},
    [LESSON_JUMP] = {"Jump", "Cross to another star", .keeps_commander = true,
                     .restart_reason = left_the_trade_run,
                     .steps = {{launch, IN_SCENE(DRILL_VOYAGE)},
                               {.instruct = hyperspace},
                               {.instruct = close_in}}},
    [LESSON_DOCK] = {"Dock", "Fly into the slot, and take your profit", .keeps_commander = true,
                     .restart_reason = left_the_market,
                     .steps = {{dock, IN_SCENE(DRILL_DOCKING)}, {.instruct = sell}}},
};

const Lesson *lesson_spec(LessonId id)
{
    return &LESSONS[id];
}

int lesson_step_count(const Lesson *lesson)
{
    int count = 0;
    while (count < LESSON_STEPS_MAX && lesson->steps[count].instruct)
        count++;
    return count;
}
