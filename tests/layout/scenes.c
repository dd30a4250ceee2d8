#include "tests/layout/scenes.h"

#include <stdio.h>

#include "common/base/util.h"
#include "common/rules/career/standing.h"
#include "tests/support/career.h"
#include "tests/support/check.h"
#include "tests/support/pixels.h"
#include "tests/support/scratch.h"

#define LONGEST_NAME "WWWWWWWWWWWWWWWW"

/* Late enough for what was announced at time 0 to have gone. */
static const double NOW_S = 100;

/* Ten million credits, far beyond the dearest ship. */
enum { FORTUNE_TENTHS = 99999999 };

#define COPY(array, text) SDL_strlcpy(array, text, sizeof(array))

/* Words of W, as many as fit. */
static void fill_with_words(char *text, size_t size)
{
    for (size_t i = 0; i < size - 1; i++)
        text[i] = i % 11 == 10 ? ' ' : 'W';
    text[size - 1] = '\0';
}

Rig *rig_create(Audio *audio)
{
    static const char *folder;
    folder = folder ? folder : scratch_folder();
    Rig *rig = allocate(1, sizeof *rig);
    Error error;
    assert_true(profile_open(&rig->profile, folder, &error));
    COPY(rig->profile.name, LONGEST_NAME);
    keylog_init(&rig->keys, SCHEME_STANDARD);
    connection_init(&rig->connection, &rig->profile, &rig->keys);
    router_init(&rig->router, (ScreenContext){.profile = &rig->profile,
                                              .connection = &rig->connection,
                                              .keys = &rig->keys,
                                              .sticks = &rig->sticks,
                                              .audio = audio,
                                              .now_s = NOW_S,
                                              .attended = true});
    rig->profile.preferences.hints = false;
    toast_show(&rig->router.toast, "There is news under Invite friends, in the menu.");
    return rig;
}

void rig_destroy(Rig *rig)
{
    router_close_screens(&rig->router);
    replay_close(rig->connection.replay);
    free(rig);
}

void rig_hear(Rig *rig, Message message)
{
    server_state_apply(&rig->connection.server_state, &message, NOW_S);
}

void scene_title(Rig *rig)
{
    error_set(&rig->profile.settings_error,
              "settings.ini, line 12: theme must be Colour, White or Phosphor, not Tartan");
}

void scene_connecting(Rig *rig)
{
    rig->connection.state = CONNECTION_CONNECTING;
    COPY(rig->connection.destination.address, LONGEST_NAME LONGEST_NAME ".example.org:65535");
}

void scene_refused(Rig *rig)
{
    scene_connecting(rig);
    rig->connection.state = CONNECTION_FAILED;
    rig->connection.refusal = REFUSAL_BANNED;
    fill_with_words(rig->connection.failure.text, LINE_SIZE);
}

void scene_key_changed(Rig *rig)
{
    scene_refused(rig);
    rig->connection.refusal = REFUSAL_SERVER_KEY_CHANGED;
}

static Notice longest_notice(void)
{
    Notice longest = NOTICE_NONE + 1;
    for (Notice notice = longest; notice < NOTICE_COUNT; notice++)
        if (SDL_strlen(notice_words(notice)) > SDL_strlen(notice_words(longest)))
            longest = notice;
    return longest;
}

/* A full kill feed, a full radio log and a flight message. */
static void join(Rig *rig, ServerMode mode, bool spectator)
{
    rig->connection.state = CONNECTION_JOINED;
    Message message = {MSG_WELCOME,
                       .welcome = {mode, .name = LONGEST_NAME, .spectator = spectator}};
    fill_with_words(message.welcome.server_name, SERVER_NAME_SIZE);
    rig_hear(rig, message);
    rig_hear(rig, (Message){MSG_EXTENSIONS, .extensions = {EXTENSIONS_ALL}});
    message = (Message){MSG_CHAT, .chat = {AUDIENCE_ONE, LONGEST_NAME, .to = LONGEST_NAME}};
    fill_with_words(message.chat.text, LINE_SIZE);
    for (int i = 0; i < KILL_FEED_LINES; i++) {
        rig_hear(rig, message);
        rig_hear(rig, (Message){MSG_KILL, .kill = {LONGEST_NAME, LONGEST_NAME}});
    }
    rig_hear(rig, (Message){MSG_NOTICE, .notice = {longest_notice()}});
}

static Commander *commander_of(Rig *rig)
{
    return &rig->connection.server_state.career_state.commander;
}

static void join_wing(Rig *rig)
{
    Message wing = {MSG_WING, .wing = {WING_SIZE_MAX, .follow = FOLLOW_HYPERSPACE,
                                       .follow_system = SYSTEM_RIEDQUAT}};
    for (int i = 0; i < WING_SIZE_MAX; i++)
        wing.wing.mates[i] = (WingMate){LONGEST_NAME, .you = i == 1, .system = SYSTEM_RIEDQUAT,
                                        .located = i % 2 == 0, .position = {99000, -99000, 0}};
    rig_hear(rig, wing);
    rig_hear(rig, (Message){MSG_WING_ROSTER, .wing_roster = {.name = LONGEST_NAME}});
    Message condition = {MSG_WING_CONDITION, .wing_condition = {WING_SIZE_MAX, .rejoins = NO_MATE}};
    for (int i = 0; i < WING_SIZE_MAX; i++)
        condition.wing_condition.mates[i] = (MateCondition){(uint8_t)i, MATE_GAUGE_STEPS, i == 2};
    rig_hear(rig, condition);
    rig_hear(rig,
             (Message){MSG_DISTRESS, .distress = {true, LONGEST_NAME, SYSTEM_RIEDQUAT, true, 100}});
}

/* An event of each kind, and full pages of news and mail. */
static void hear_community(Rig *rig)
{
    rig_hear(rig, (Message){MSG_COMMUNITY,
                            .community.rules = {
                                .events = true, .news = true, .mail = true, .gifts = true}});
    for (int id = 1; id <= MAILBOX_SIZE; id++) {
        Message message = {MSG_HEADLINE, .headline = {id, .system = SYSTEM_RIEDQUAT}};
        fill_with_words(message.headline.text, HEADLINE_SIZE);
        rig_hear(rig, message);
        message = (Message){
            MSG_LETTER, .letter.letter = {id, .from = LONGEST_NAME, .parcel = {FORTUNE_TENTHS}}};
        fill_with_words(message.letter.letter.text, LINE_SIZE);
        rig_hear(rig, message);
    }
    for (int kind = 0; kind < GALAXY_EVENT_KINDS; kind++) {
        GalaxyEvent event = {.id = kind + 1,
                             .kind = kind,
                             .system = SYSTEM_RIEDQUAT,
                             .progress_points = 9999,
                             .target_points = 99999,
                             .ends_s = 99999};
        rig_hear(rig, (Message){MSG_GALAXY_EVENT, .galaxy_event = {event, 9999}});
    }
}

void scene_docked(Rig *rig)
{
    join(rig, MODE_UNIVERSE, false);
    Commander commander = career_docked(SYSTEM_LAVE, HULL_COBRA_MK3, FORTUNE_TENTHS);
    COPY(commander.name, LONGEST_NAME);
    commander.legal_record = LEGAL_RECORD_FUGITIVE;
    commander.missiles = 3;
    commander.fittings = FITTING_IFF | FITTING_DOCKING_COMPUTER | FITTING_ECM | FITTING_SCOOPS;
    for (View view = 0; view < VIEW_COUNT; view++)
        commander.lasers[view] = LASER_MILITARY;
    for (Good good = 0; good < GOOD_COUNT; good++)
        commander.cargo[good] = 1;
    rig_hear(rig, (Message){MSG_RULES, .rules.house = {.deals = DEAL_RULES_DEFAULT,
                                                       .pvp = PVP_ANARCHY,
                                                       .novice_points = NOVICE_POINTS_MAX}});
    rig_hear(rig, (Message){MSG_COMMANDER, .commander = commander});
    career_state_choose(&rig->connection.server_state.career_state, SYSTEM_RIEDQUAT.index);
    join_wing(rig);
    hear_community(rig);

    Message list = {MSG_COMMANDER_LIST,
                    .commander_list = {.total = 99999, .row_count = COMMANDER_LIST_ROWS}};
    for (int i = 0; i < COMMANDER_LIST_ROWS; i++)
        list.commander_list.rows[i] = (CommanderListRow){
            LONGEST_NAME,    commander.registration, 99999, false, FORTUNE_TENTHS,
            SYSTEM_RIEDQUAT, .legal = LEGAL_FUGITIVE};
    rig_hear(rig, list);
}

void scene_job_board(Rig *rig)
{
    scene_docked(rig);
    rig_hear(rig, (Message){MSG_PLAY_RULES,
                            .play_rules.play = {.jobs = true, .places = true, .refits = true}});
    Work work = {.standing = 40, .refits = {2, 0, REFIT_MARKS, 1}};
    work_note_visit(&work, SYSTEM_DISO.index);
    work_note_visit(&work, SYSTEM_RIEDQUAT.index);
    rig_hear(rig, (Message){MSG_WORK, .work = work});
    Message board = {.type = MSG_JOB_BOARD};
    job_board_add_shared(&board.job_board, commander_of(rig),
                         &(Job){1, JOB_RESCUE, JOB_PAY_TENTHS_MAX, 0, SYSTEM_LAVE, SYSTEM_RIEDQUAT,
                                .title = "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW"});
    job_board_add_own(&board.job_board, commander_of(rig));
    rig_hear(rig, board);
}

void scene_job_held(Rig *rig)
{
    scene_job_board(rig);
    rig_hear(rig, (Message){MSG_WORK, .work.job = {1, JOB_ESCORT, 9990, 0, SYSTEM_LAVE, SYSTEM_LAVE,
                                                   .grade = 2}});
}

void scene_saved_game(Rig *rig)
{
    scene_docked(rig);
    rig_hear(rig, (Message){MSG_SAVED_GAME, .saved_game = {SYSTEM_RIEDQUAT, FORTUNE_TENTHS, true}});
}

void scene_hosting(Rig *rig)
{
    scene_docked(rig);
    rig->connection.shared = true;
    rig->connection.launcher.running = (LocalServer *)rig; /* stubs.c never reads it */
    rig->connection.advice = local_server_status(rig->connection.launcher.running)->advice;
}

void scene_briefing(Rig *rig)
{
    scene_docked(rig);
    rig->connection.server_state.career_state.briefing = BRIEFING_HUNT;
}

/* Named ships all over the view, a locked target, and a threat behind. */
static void enter_dogfight(Rig *rig)
{
    Rng rng = {1};
    for (int i = 0; i < RIG_CONTACTS_MAX; i++) {
        Vec3 at = {rng_real(&rng, -4000, 4000), rng_real(&rng, -1800, 1800), 5000};
        rig->contacts[i] = contact_at(TYPE_COBRA_MK3, i == 1 ? (Vec3){900, 900, -900} : at);
        rig->contacts[i].slot = (Slot)(i + 1);
        rig->contacts[i].marks = MARK_PILOT | MARK_HOSTILE;
        rig->contacts[i].name = LONGEST_NAME;
    }
    rig->contacts[2] = contact_at(TYPE_PLANET_CRATER, (Vec3){0, 0, -9999999});
    ViewState *view_state = &rig->view_state;
    *view_state = view_state_with(rig->contacts, RIG_CONTACTS_MAX);
    view_state->type = TYPE_COBRA_MK3;
    view_state->name = LONGEST_NAME;
    view_state->motion.speed = 40 * SPEED_STEPS;
    view_state->cockpit = (Cockpit){.lasers = {LASER_MILITARY},
                                    .energy = 20,
                                    .missiles = 16,
                                    .missile_state = MISSILE_LOCKED,
                                    .lock = 1,
                                    .fuel_tenths = 125,
                                    .tank_tenths = 125,
                                    .lamps = LAMP_INCOMING | LAMP_SAFE_ZONE};
    view_state->sensors = (Sensors){.mass_locked = true,
                                    .reading_count = 1,
                                    .readings = {{1, TYPE_COBRA_MK3, STANDING_SCRAMBLED, 3, 5}}};
    rig->connection.view_state = view_state;
    Radio *radio = &rig->connection.server_state.radio;
    timed_text_set(&radio->call, NOW_S,
                   "WW-999 to WW-999: WWW is refused. Leave the zone at once.");
    radio->call_waiting = true;
}

static void launch(Rig *rig)
{
    scene_docked(rig);
    commander_of(rig)->docked = false;
    enter_dogfight(rig);
}

void scene_tunnel(Rig *rig)
{
    launch(rig);
    rig_hear(rig, (Message){MSG_TRAVEL, .travel = {TRAVEL_HYPERSPACE}});
}

/* With a hint, a countdown and a promotion. */
void scene_fight(Rig *rig)
{
    launch(rig);
    Commander promoted = *commander_of(rig);
    commander_add_points(&promoted, (uint32_t)rank_points(RANK_MOSTLY_HARMLESS) * POINT_STEPS);
    rig_hear(rig, (Message){MSG_COMMANDER, .commander = promoted});
    rig->connection.server_state.career_state.rules.solo = true;
    rig->connection.server_state.career_state.countdown =
        (MsgOrder){ORDER_HYPERSPACE, SYSTEM_RIEDQUAT.index};
    rig->view_state.cockpit.countdown = 15;
    rig->profile.preferences.hints = true;
    rig->profile.preferences.hints_seen = 0;
}

void scene_docking(Rig *rig)
{
    scene_fight(rig);
    rig->view_state.cockpit.countdown = 0;
    Contact *station = &rig->contacts[2];
    station->type = TYPE_CORIOLIS;
    station->pose = pose_facing((Vec3){0, 0, 2000}, (Vec3){0, 0, -1}, (Vec3){1, 1, 0});
}

void scene_game_over(Rig *rig)
{
    scene_docked(rig);
    rig_hear(rig, (Message){MSG_KILL, .kill = {LONGEST_NAME, LONGEST_NAME, TYPE_COBRA_MK3,
                                               .you_died = true}});
    rig->connection.server_state.career_state.loss.insurance_tenths = FORTUNE_TENTHS;
    rig->connection.server_state.career_state.loss.cargo_t = 255;
}

/* The longest instruction, with the mouse's long labels. */
void scene_lesson(Rig *rig)
{
    launch(rig);
    rig->keys.bindings.mouse_flight = true;
    rig->contacts[2] = contact_at(TYPE_ASTEROID, (Vec3){5400, 7200, 0});
    rig->router.training = (Training){.course = COURSE_TUTORIAL,
                                      .tutor = {TUTOR_TEACHING, .lesson = LESSON_FLY, .step = 4}};
}

void scene_graduation(Rig *rig)
{
    scene_docked(rig);
    rig->router.training =
        (Training){.course = COURSE_TUTORIAL, .tutor = {TUTOR_DONE, .lesson = LESSON_COUNT}};
}

static void enter_demo(Rig *rig, DemoAct act)
{
    launch(rig);
    rig->router.training =
        (Training){.course = COURSE_DEMO, .demo = {act, NOW_S, .penalties = 3, .won = true}};
    rig->connection.server_state.drill = (MsgDrillReport){
        .attempt = UINT8_MAX, .phase = DRILL_RUNNING, .ships_left = 3, .missiles_fired = 3};
}

void scene_demo_opening(Rig *rig)
{
    enter_demo(rig, ACT_OPENING);
}

void scene_demo_entrance(Rig *rig)
{
    enter_demo(rig, ACT_ENTRANCE);
}

void scene_demo_fight(Rig *rig)
{
    enter_demo(rig, ACT_FIGHT);
}

void scene_demo_over(Rig *rig)
{
    enter_demo(rig, ACT_OFFER);
}

static void enter_match(Rig *rig, ServerMode mode, Phase phase, bool spectator)
{
    join(rig, mode, spectator);
    enter_dogfight(rig);
    rig_hear(rig, (Message){MSG_MATCH, .match = {phase,
                                                 false,
                                                 3599 * TICKS_PER_SECOND,
                                                 9999,
                                                 {9999, 9999},
                                                 999,
                                                 999,
                                                 {ENDING_SCORE, LONGEST_NAME},
                                                 !spectator}});
    Message scores = {MSG_SCORES, .scores = {999, SCORE_ROWS_MAX}};
    for (int i = 0; i < SCORE_ROWS_MAX; i++)
        scores.scores.rows[i] =
            (ScoreRow){LONGEST_NAME, 999, 9999, 9999, .you = i == 0, .team = i % TEAM_COUNT};
    rig_hear(rig, scores);
}

void scene_team_match(Rig *rig)
{
    enter_match(rig, MODE_TEAMS, PHASE_PLAY, false);
    rig->router.context.showing_net_stats = true;
}

void scene_warm_up(Rig *rig)
{
    enter_match(rig, MODE_DEATHMATCH, PHASE_LOBBY, false);
}

void scene_wrecked(Rig *rig)
{
    scene_team_match(rig);
    rig->view_state.cockpit.lamps |= LAMP_WRECKED;
    rig_hear(rig, (Message){MSG_KILL, .kill = {LONGEST_NAME, LONGEST_NAME, .you_died = true,
                                               .respawn_s = 10}});
}

void scene_round_over(Rig *rig)
{
    enter_match(rig, MODE_TEAMS, PHASE_ENDING, false);
}

static void enter_duel(Rig *rig, Phase phase)
{
    enter_match(rig, MODE_DUEL, phase, false);
    DuelSeat seat = {LONGEST_NAME,    .held = true, .away = true,        .hits = 999,
                     .damage = 99999, .wins = 49,   .rating = RATING_MAX};
    rig_hear(rig, (Message){MSG_DUEL, .duel = {{seat, seat}, false, BEST_OF_MAX, 999}});
    if (phase == PHASE_LOBBY)
        rig->connection.view_state = NULL;
}

void scene_duel_setup(Rig *rig)
{
    enter_duel(rig, PHASE_LOBBY);
}

void scene_duel_over(Rig *rig)
{
    enter_duel(rig, PHASE_ENDING);
}

static void enter_objective(Rig *rig, Phase phase, bool cooperative)
{
    enter_match(rig, MODE_TEAMS, phase, false);
    rig_hear(rig, (Message){MSG_OBJECTIVE, .objective = {"Convoy",
                                                         "Deathmatch",
                                                         "Get two freighters to the station",
                                                         WARDS_MAX,
                                                         {{"Alpha", 1, 40},
                                                          {"Bravo", SLOT_NONE, 0},
                                                          {"Coda", SLOT_NONE, 100}},
                                                         cooperative,
                                                         true,
                                                         true,
                                                         {NO_TEAM}}});
}

void scene_convoy(Rig *rig)
{
    enter_objective(rig, PHASE_PLAY, false);
}

void scene_invasion_over(Rig *rig)
{
    enter_objective(rig, PHASE_ENDING, true);
    Message records = {MSG_RECORDS, .records = {RECORDS_MAX}};
    for (int i = 0; i < RECORDS_MAX; i++)
        records.records.rows[i] = (RecordRow){99, 3599, 999, LONGEST_NAME ", " LONGEST_NAME};
    rig_hear(rig, records);
}

static void enter_cup(Rig *rig, CupFormat format, int entrants, bool drawn)
{
    scene_duel_setup(rig);
    Message names = {MSG_ENTRANTS, .entrants = {0, entrants}};
    for (int i = 0; i < entrants; i++)
        memcpy(names.entrants.names[i], LONGEST_NAME, sizeof LONGEST_NAME);
    rig_hear(rig, names);
    Message cup = {MSG_CUP, .cup = {{CUP_SIGNING_UP, format, 3, entrants}, drawn ? 3 : NO_TIE}};
    if (drawn) {
        bracket_draw(&cup.cup.bracket);
        bracket_add_win(&cup.cup.bracket, 1, TEAM_GOLD);
        bracket_add_win(&cup.cup.bracket, 1, TEAM_GOLD);
        bracket_settle(&cup.cup.bracket, 2, TIE_WALKOVER, TEAM_CYAN);
    }
    rig_hear(rig, cup);
}

void scene_sign_up(Rig *rig)
{
    enter_cup(rig, CUP_KNOCKOUT, ENTRANTS_PER_MESSAGE, false);
}

void scene_knockout(Rig *rig)
{
    enter_cup(rig, CUP_KNOCKOUT, 7, true);
}

void scene_round_robin(Rig *rig)
{
    enter_cup(rig, CUP_ROUND_ROBIN, ROUND_ROBIN_ENTRANTS_MAX, true);
}

static void split_the_screen(Rig *rig)
{
    Split *split = &rig->split;
    *split = (Split){.keys = {rig->keys, rig->keys},
                     .connections = {&rig->connection, &split->second},
                     .second = rig->connection};
    split->second.server_state.match.state.your_team = TEAM_GOLD;
    rig->router.context.split = split;
}

void scene_split_setup(Rig *rig)
{
    scene_duel_setup(rig);
    split_the_screen(rig);
}

void scene_split_fight(Rig *rig)
{
    scene_duel_over(rig);
    split_the_screen(rig);
}

void scene_spectating(Rig *rig)
{
    enter_match(rig, MODE_TEAMS, PHASE_PLAY, true);
    WatchablePilot pilot = {LONGEST_NAME, .doing = ACTIVITY_WAITING};
    rig_hear(rig, (Message){MSG_WATCHING, .watching = {pilot, WATCH_DELAY_SECONDS_MAX}});
    rig_hear(rig, (Message){MSG_SECOND_SHIP, .second_ship = {1, HANDLING_CLASSIC}});
    Message list = {MSG_WATCH_LIST, .watch_list = {0, 999, WATCH_LIST_ROWS}};
    for (int i = 0; i < WATCH_LIST_ROWS; i++)
        list.watch_list.rows[i] = pilot;
    rig_hear(rig, list);
    list = (Message){MSG_RECORDINGS, .recordings = {RECORDINGS_LISTED_MAX}};
    for (int i = 0; i < RECORDINGS_LISTED_MAX; i++)
        list.recordings.files[i] = (RecordingFile){
            "20991231-235959-duel-" LONGEST_NAME "-" LONGEST_NAME ".wsr", UINT32_MAX};
    rig_hear(rig, list);
}

void scene_replay(Rig *rig)
{
    Error error;
    assert_true(
        connection_replay(&rig->connection, SOURCE_DIR "/tests/fixtures/duel-1.wsr", &error));
}

void scene_moderating(Rig *rig)
{
    scene_docked(rig);
    Message list = {MSG_PEOPLE, .people = {.total = 999, .row_count = PEOPLE_ROWS}};
    for (int i = 0; i < PEOPLE_ROWS; i++) {
        list.people.rows[i] = (Person){.role = i % STAFF_ROLE_COUNT, .spectator = true, .muted = i};
        COPY(list.people.rows[i].name, LONGEST_NAME);
    }
    rig_hear(rig, list);
    rig->connection.server_state.moderation.role = STAFF_OWNER;
}
