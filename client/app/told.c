#include "client/app/told.h"

#include <string.h>

#include "client/app/state.h"
#include "common/util.h"

static void hear_kill(Told *told, const MsgKill *kill, double now_s)
{
    memmove(&told->kills[1], &told->kills[0], (KILL_FEED_LINES - 1) * sizeof told->kills[0]);
    told->kill_count = min_int(told->kill_count + 1, KILL_FEED_LINES);
    KillReport *report = &told->kills[0];
    report->kill = *kill;
    if (kill->killer[0])
        line_set(&report->line, now_s, "%s destroyed %s", kill->killer, kill->victim);
    else
        line_set(&report->line, now_s, "%s lost to %s", kill->victim, cause_words(kill->cause));
    if (kill->you_died) {
        told->own_death = *report;
        told->notice = (Line){0};
    } else if (kill->you_killed) {
        line_set(&told->notice, now_s, "YOU DESTROYED %s", kill->victim);
    }
}

static void hear_identity(Told *told, const IffReading *reading, double now_s)
{
    char registration[REGISTRATION_TEXT_SIZE];
    registration_print(reading->registration, registration);
    line_set(&told->notice, now_s, "I.F.F. %s, %s", registration, object_spec(reading->type)->name);
    told->radio.beep = true;
}

void told_hear(Told *told, const Message *message, double now_s)
{
    logbook_hear(&told->logbook, &told->notice, message, now_s);
    radio_hear(&told->radio, message, now_s);
    wing_hear(&told->wing, &told->radio, message, now_s);
    watch_news_hear(&told->watch, message);
    match_news_hear(&told->match, message, now_s);
    switch (message->type) {
    case MSG_WELCOME:
        told->welcome = message->welcome;
        break;
    case MSG_NOTICE:
        line_set(&told->notice, now_s, "%s", notice_words(message->notice.code));
        told->radio.beep |= message->notice.code == NOTICE_IFF_SEARCHING;
        break;
    case MSG_IDENTIFIED:
        hear_identity(told, &message->identified, now_s);
        break;
    case MSG_KILL:
        hear_kill(told, &message->kill, now_s);
        break;
    case MSG_DRILL_REPORT:
        told->drill = message->drill_report;
        break;
    case MSG_SCORES:
        told->scores = message->scores;
        break;
    default:
        break;
    }
}

void told_clear(Told *told)
{
    *told = (Told){0};
}

static void describe_line(cJSON *json, const char *name, const Line *line, double now_s, int life_s)
{
    cJSON_AddStringToObject(json, name, line_opacity(line, now_s, life_s) > 0 ? line->text : "");
}

void told_describe(const Told *told, double now_s, cJSON *json)
{
    cJSON_AddStringToObject(json, "server", told->welcome.server_name);
    describe_line(json, "message", &told->notice, now_s, NOTICE_SECONDS);
    logbook_describe(&told->logbook, now_s, json);
    radio_describe(&told->radio, now_s, json);
    match_news_describe(&told->match, now_s, json);
    wing_describe(&told->wing, json);

    cJSON *feed = cJSON_AddArrayToObject(json, "kill_feed");
    for (int i = 0; i < told->kill_count; i++) {
        const MsgKill *kill = &told->kills[i].kill;
        cJSON *item = state_add_item(feed);
        cJSON_AddStringToObject(item, "victim", kill->victim);
        cJSON_AddStringToObject(item, "killer", kill->killer);
        cJSON_AddStringToObject(item, "cause", cause_words(kill->cause));
    }
    cJSON *scores = cJSON_AddArrayToObject(json, "scores");
    for (int i = 0; i < told->scores.row_count; i++) {
        const ScoreRow *row = &told->scores.rows[i];
        cJSON *item = state_add_item(scores);
        cJSON_AddStringToObject(item, "name", row->name);
        cJSON_AddNumberToObject(item, "kills", row->kills);
        cJSON_AddNumberToObject(item, "deaths", row->deaths);
        cJSON_AddBoolToObject(item, "robot", row->robot);
        cJSON_AddBoolToObject(item, "you", row->you);
        cJSON_AddStringToObject(item, "team", team_name(row->team));
    }
}
