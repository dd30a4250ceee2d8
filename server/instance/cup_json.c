#include "server/instance/cup_json.h"

#include "server/instance/json_writing.h"
#include "server/modes/match/cup.h"

static const char *name_of(const CupRecord *record, int entrant)
{
    return entrant == NO_ENTRANT ? "" : record->entrants[entrant].name;
}

static void add_tie(cJSON *ties, const CupRecord *record, int number, int seated_tie)
{
    const Tie *tie = &record->bracket.ties[number];
    cJSON *json = json_add_row(ties);
    cJSON_AddNumberToObject(json, "number", number + 1);
    cJSON_AddStringToObject(json, "stage", bracket_stage_name(&record->bracket, tie->stage).text);
    cJSON_AddStringToObject(json, "cyan", name_of(record, tie->entrants[TEAM_CYAN]));
    cJSON_AddStringToObject(json, "gold", name_of(record, tie->entrants[TEAM_GOLD]));
    cJSON_AddNumberToObject(json, "cyan_wins", tie->wins[TEAM_CYAN]);
    cJSON_AddNumberToObject(json, "gold_wins", tie->wins[TEAM_GOLD]);
    bool seated = tie->outcome == TIE_OPEN && number == seated_tie;
    cJSON_AddStringToObject(json, "outcome", seated ? "seated" : TIE_OUTCOME_KEYS[tie->outcome]);
    cJSON_AddStringToObject(json, "winner", name_of(record, tie->winner));
    cJSON *recordings = cJSON_AddArrayToObject(json, "recordings");
    for (int round = 0; round < tie->wins[TEAM_CYAN] + tie->wins[TEAM_GOLD]; round++)
        if (record->recordings[number][round][0])
            cJSON_AddItemToArray(recordings, cJSON_CreateString(record->recordings[number][round]));
}

/* A round robin's are in the order of its table. */
static void add_entrants(cJSON *entrants, const CupRecord *record)
{
    Standing standings[ENTRANTS_MAX];
    bracket_standings(&record->bracket, standings);
    for (int i = 0; i < record->bracket.entrant_count; i++) {
        cJSON *json = json_add_row(entrants);
        cJSON_AddStringToObject(json, "name", name_of(record, standings[i].entrant));
        cJSON_AddNumberToObject(json, "won", standings[i].ties_won);
        cJSON_AddNumberToObject(json, "lost", standings[i].ties_lost);
        cJSON_AddNumberToObject(json, "round_lead", standings[i].round_lead);
    }
}

cJSON *cup_json(const Game *game, CupView view)
{
    static const char *const STATES[CUP_STATE_COUNT] = {"none", "sign-up", "playing", "finished"};
    const Match *match = match_of(game);
    const CupRecord *record = !match                 ? NULL
                              : view == CUP_AS_SAVED ? &match->cup->saved
                                                     : &match->cup->published;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "state", STATES[record ? record->bracket.state : CUP_NONE]);
    if (!record || record->bracket.state == CUP_NONE)
        return json;
    cJSON_AddStringToObject(json, "format", CUP_FORMAT_KEYS[record->bracket.format]);
    cJSON_AddNumberToObject(json, "best_of", record->bracket.best_of);
    cJSON_AddStringToObject(json, "champion", name_of(record, bracket_champion(&record->bracket)));
    add_entrants(cJSON_AddArrayToObject(json, "entrants"), record);
    cJSON *ties = cJSON_AddArrayToObject(json, "ties");
    for (int i = 0; i < record->bracket.tie_count; i++)
        add_tie(ties, record, i,
                record->revision == match->cup->live.revision ? match->cup->seated_tie : NO_TIE);
    return json;
}
