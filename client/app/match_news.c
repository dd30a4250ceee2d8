#include "client/app/match_news.h"

#include <math.h>

#include "client/app/state.h"

void match_news_hear(MatchNews *news, const Message *message, double now_s)
{
    if (message->type == MSG_MATCH) {
        news->state = message->match;
        news->heard_s = now_s;
    } else if (message->type == MSG_DUEL) {
        news->duel = message->duel;
        news->duelling = true;
    }
}

int match_news_seconds_left(const MatchNews *news, double now_s)
{
    double run_s = news->state.paused ? 0 : fmax(now_s - news->heard_s, 0);
    return (int)fmax(ceil((double)news->state.ticks_left / TICKS_PER_SECOND - run_s), 0);
}

Words match_news_verdict(const MatchNews *news)
{
    const Verdict *verdict = &news->state.verdict;
    const char *how = verdict->ending == ENDING_FORFEIT ? " by forfeit"
                      : !news->duelling                 ? ""
                      : verdict->ending == ENDING_SCORE ? " on hits"
                      : verdict->ending == ENDING_TIME  ? " on damage dealt"
                                                        : "";
    if (verdict->winner[0])
        return words_format("%s wins%s", verdict->winner, how);
    if (verdict->ending == ENDING_VOID)
        return words_format("The organiser has voided the round");
    return words_format("%s", verdict->ending == ENDING_NONE ? "" : "The round is drawn");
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

void match_news_describe(const MatchNews *news, double now_s, cJSON *json)
{
    const MsgMatch *state = &news->state;
    cJSON *match = cJSON_AddObjectToObject(json, "match");
    cJSON_AddStringToObject(match, "phase", phase_name(state->phase));
    cJSON_AddBoolToObject(match, "paused", state->paused);
    cJSON_AddNumberToObject(match, "seconds_left", match_news_seconds_left(news, now_s));
    cJSON_AddStringToObject(match, "team", team_name(state->you_fly ? state->your_team : NO_TEAM));
    cJSON_AddStringToObject(match, "ending", ending_name(state->verdict.ending));
    cJSON_AddStringToObject(match, "winner", state->verdict.winner);
    cJSON_AddBoolToObject(match, "won", state->you_won);
    cJSON *scores = cJSON_AddArrayToObject(match, "team_scores");
    cJSON *seats = cJSON_AddArrayToObject(match, "seats");
    for (Team team = 0; team < TEAM_COUNT; team++) {
        cJSON_AddItemToArray(scores, cJSON_CreateNumber(state->team_scores[team]));
        if (news->duelling)
            describe_seat(&news->duel.seats[team], state_add_item(seats));
    }
}
