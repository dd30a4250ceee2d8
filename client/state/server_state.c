#include "client/state/server_state.h"

#include <string.h>

#include "client/state/json.h"
#include "common/base/util.h"

static void apply_kill(ServerState *server_state, const MsgKill *kill, double now_s)
{
    memmove(&server_state->kills[1], &server_state->kills[0],
            (KILL_FEED_LINES - 1) * sizeof server_state->kills[0]);
    server_state->kill_count = min_int(server_state->kill_count + 1, KILL_FEED_LINES);
    KillFeedEntry *report = &server_state->kills[0];
    report->kill = *kill;
    if (kill->killer[0])
        timed_text_set(&report->line, now_s, "%s destroyed %s", kill->killer, kill->victim);
    else
        timed_text_set(&report->line, now_s, "%s lost to %s", kill->victim,
                       cause_words(kill->cause));
    if (kill->you_died) {
        server_state->own_death = *report;
        server_state->notice = (TimedText){0};
    } else if (kill->you_killed) {
        timed_text_set(&server_state->notice, now_s, "YOU DESTROYED %s", kill->victim);
    }
}

static void apply_identity(ServerState *server_state, const IffReading *reading, double now_s)
{
    char registration[REGISTRATION_TEXT_SIZE];
    registration_print(reading->registration, registration);
    timed_text_set(&server_state->notice, now_s, "I.F.F. %s, %s", registration,
                   object_spec(reading->type)->name);
    server_state->radio.beep = true;
}

void server_state_apply(ServerState *server_state, const Message *message, double now_s)
{
    career_state_apply(&server_state->career_state, &server_state->notice, message, now_s);
    radio_apply(&server_state->radio, message, now_s);
    wing_apply(&server_state->wing, &server_state->friends, &server_state->radio, message, now_s);
    community_apply(&server_state->community, &server_state->career_state, &server_state->radio,
                    message, now_s);
    moderation_apply(&server_state->moderation, &server_state->radio, message, now_s);
    watch_state_apply(&server_state->watch, message);
    match_status_apply(&server_state->match, message, now_s);
    switch (message->type) {
    case MSG_WELCOME:
        server_state->welcome = message->welcome;
        break;
    case MSG_EXTENSIONS:
        server_state->extensions = message->extensions.granted;
        break;
    case MSG_KEYS:
        server_state->keys = message->keys;
        break;
    case MSG_NOTICE:
        timed_text_set(
            &server_state->notice, now_s, "%s",
            career_state_notice_words(&server_state->career_state, message->notice.code));
        server_state->radio.beep |= message->notice.code == NOTICE_IFF_SEARCHING;
        break;
    case MSG_IDENTIFIED:
        apply_identity(server_state, &message->identified, now_s);
        break;
    case MSG_KILL:
        apply_kill(server_state, &message->kill, now_s);
        break;
    case MSG_DRILL_REPORT:
        server_state->drill = message->drill_report;
        break;
    case MSG_SCORES:
        server_state->scores = message->scores;
        break;
    case MSG_DUEL:
        server_state->scores = (MsgScores){0};
        break;
    default:
        break;
    }
}

SystemId server_state_system(const ServerState *server_state)
{
    if (server_state->career_state.open)
        return server_state->career_state.commander.system;
    if (server_state->welcome.mode == MODE_UNIVERSE)
        return server_state->watch.watching.pilot.system;
    SystemId borrowed = SYSTEM_LAVE;
    for (const char *letter = server_state->welcome.server_name; *letter; letter++)
        borrowed.index = (uint8_t)(borrowed.index + (uint8_t)*letter);
    return borrowed;
}

void server_state_clear(ServerState *server_state)
{
    *server_state = (ServerState){0};
}

static void describe_line(cJSON *json, const char *name, const TimedText *line, double now_s,
                          int life_s)
{
    cJSON_AddStringToObject(json, name,
                            timed_text_opacity(line, now_s, life_s) > 0 ? line->text : "");
}

void server_state_describe(const ServerState *server_state, double now_s, cJSON *json)
{
    cJSON_AddStringToObject(json, "server", server_state->welcome.server_name);
    describe_line(json, "message", &server_state->notice, now_s, NOTICE_SECONDS);
    career_state_describe(&server_state->career_state, now_s, json);
    radio_describe(&server_state->radio, now_s, json);
    community_describe(&server_state->community, json);
    moderation_describe(&server_state->moderation, json);
    match_status_describe(&server_state->match, now_s, json);
    wing_describe(&server_state->wing, &server_state->friends, json);

    cJSON *feed = cJSON_AddArrayToObject(json, "kill_feed");
    for (int i = 0; i < server_state->kill_count; i++) {
        const MsgKill *kill = &server_state->kills[i].kill;
        cJSON *item = json_add_item(feed);
        cJSON_AddStringToObject(item, "victim", kill->victim);
        cJSON_AddStringToObject(item, "killer", kill->killer);
        cJSON_AddStringToObject(item, "cause", cause_words(kill->cause));
    }
    cJSON *scores = cJSON_AddArrayToObject(json, "scores");
    for (int i = 0; i < server_state->scores.row_count; i++) {
        const ScoreRow *row = &server_state->scores.rows[i];
        cJSON *item = json_add_item(scores);
        cJSON_AddStringToObject(item, "name", row->name);
        cJSON_AddNumberToObject(item, "kills", row->kills);
        cJSON_AddNumberToObject(item, "deaths", row->deaths);
        cJSON_AddBoolToObject(item, "robot", row->bot);
        cJSON_AddBoolToObject(item, "you", row->you);
        cJSON_AddStringToObject(item, "team", team_name(row->team));
    }
}
