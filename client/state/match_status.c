#include "client/state/match_status.h"

#include <math.h>
#include <string.h>

#include "client/state/json.h"

void match_status_apply(MatchStatus *status, const Message *message, double now_s)
{
    if (message->type == MSG_MATCH) {
        status->state = message->match;
        status->received_s = now_s;
    } else if (message->type == MSG_DUEL) {
        status->duel = message->duel;
        status->duelling = true;
    } else if (message->type == MSG_SCORES) {
        status->duelling = false;
    } else if (message->type == MSG_OBJECTIVE) {
        status->objective = message->objective;
    } else if (message->type == MSG_RECORDS) {
        status->records = message->records;
    } else if (message->type == MSG_CUP) {
        status->cup = message->cup;
    } else if (message->type == MSG_ENTRANTS) {
        const MsgEntrants *page = &message->entrants;
        memcpy(status->entrants[page->first], page->names, (size_t)page->count * NAME_SIZE);
    }
}

const char *match_status_entrant(const MatchStatus *status, int entrant)
{
    return entrant < status->cup.bracket.entrant_count ? status->entrants[entrant] : "";
}

StageName match_status_duel_title(const MatchStatus *status)
{
    const Bracket *bracket = &status->cup.bracket;
    return status->cup.seated_tie < bracket->tie_count
               ? bracket_stage_name(bracket, bracket->ties[status->cup.seated_tie].stage)
               : (StageName){"Duel"};
}

/* Defenders of a station are led to the nearest invader, and everybody else to the weakest ward. */
void match_status_annotate(const MatchStatus *status, ViewState *view_state)
{
    const MsgObjective *objective = &status->objective;
    const Contact *goal = NULL;
    int least = 100;
    for (const Ward *ward = objective->wards; ward < objective->wards + objective->ward_count;
         ward++) {
        const Contact *contact = view_state_contact(view_state, ward->slot);
        if (contact && ward->health_percent <= least) {
            goal = contact;
            least = ward->health_percent;
        }
    }
    const Contact *invader =
        objective->cooperative ? view_state_nearest_ship(view_state, MARK_HOSTILE) : NULL;
    goal = invader ? invader : goal;
    if (!goal || !view_state->aboard)
        return;
    view_state->has_goal = view_state->goal_is_object = true;
    view_state->goal = goal->pose.position;
}

int match_status_seconds_left(const MatchStatus *status, double now_s)
{
    double run_s = status->state.paused ? 0 : fmax(now_s - status->received_s, 0);
    return (int)fmax(ceil((double)status->state.ticks_left / TICKS_PER_SECOND - run_s), 0);
}

ShortText match_status_verdict(const MatchStatus *status)
{
    const Verdict *verdict = &status->state.verdict;
    const char *how = verdict->ending == ENDING_FORFEIT ? " by forfeit"
                      : !status->duelling               ? ""
                      : verdict->ending == ENDING_SCORE ? " on hits"
                      : verdict->ending == ENDING_TIME  ? " on damage dealt"
                                                        : "";
    if (verdict->winner[0])
        return format_text("%s wins%s", verdict->winner, how);
    if (verdict->ending == ENDING_VOID)
        return format_text("The organiser has voided the round");
    return format_text("%s", verdict->ending == ENDING_NONE ? "" : "The round is drawn");
}

static void describe_seat(const DuelSeat *seat, cJSON *json)
{
    cJSON_AddStringToObject(json, "name", seat->name);
    cJSON_AddBoolToObject(json, "ready", seat->ready);
    cJSON_AddNumberToObject(json, "hits", seat->hits);
    cJSON_AddNumberToObject(json, "damage", seat->damage);
    cJSON_AddNumberToObject(json, "wins", seat->wins);
    cJSON_AddNumberToObject(json, "rating", seat->rating);
    for (DuelOption option = 0; option < DUEL_OPTION_COUNT; option++)
        cJSON_AddStringToObject(json, duel_option_spec(option)->key,
                                duel_setup_words(&seat->setup, option));
}

void match_status_describe(const MatchStatus *status, double now_s, cJSON *json)
{
    const MsgMatch *state = &status->state;
    cJSON *match = cJSON_AddObjectToObject(json, "match");
    cJSON_AddStringToObject(match, "phase", phase_name(state->phase));
    cJSON_AddStringToObject(match, "mode", status->objective.mode);
    cJSON_AddStringToObject(match, "orders", status->objective.orders);
    cJSON_AddNumberToObject(match, "entrants", status->cup.bracket.entrant_count);
    cJSON_AddStringToObject(match, "champion",
                            match_status_entrant(status, bracket_champion(&status->cup.bracket)));
    cJSON_AddBoolToObject(match, "paused", state->paused);
    cJSON_AddNumberToObject(match, "seconds_left", match_status_seconds_left(status, now_s));
    cJSON_AddStringToObject(match, "team", team_name(state->you_fly ? state->your_team : NO_TEAM));
    cJSON_AddStringToObject(match, "ending", ending_name(state->verdict.ending));
    cJSON_AddStringToObject(match, "winner", state->verdict.winner);
    cJSON_AddBoolToObject(match, "won", state->you_won);
    cJSON *scores = cJSON_AddArrayToObject(match, "team_scores");
    cJSON *seats = cJSON_AddArrayToObject(match, "seats");
    for (Team team = 0; team < TEAM_COUNT; team++) {
        cJSON_AddItemToArray(scores, cJSON_CreateNumber(state->team_scores[team]));
        if (status->duelling)
            describe_seat(&status->duel.seats[team], json_add_item(seats));
    }
}
