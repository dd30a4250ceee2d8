#include "server/modes/match/results.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "server/modes/match/elo.h"

enum { RETRY_GAP_TICKS = TICKS_PER_SECOND };

static void set_rating(Match *match, const PublicKey *key, int rating)
{
    for (int i = 0; i < match->roster.count; i++) {
        RosterEntry *entry = match->roster.entries[i];
        if (entry->rating != rating && public_key_equal(&entry->key, key)) {
            entry->rating = rating;
            match->standings_urgent = true;
        }
    }
}

static void on_rating_read(StoreRequest *request)
{
    Match *match = request->owner;
    RatingQuery *query = (RatingQuery *)request;
    if (request->ok)
        set_rating(match, &query->key, query->rating);
    else
        game_log(match->game, "cannot read a rating: %s", request->error.text);
    free(query);
}

void results_refresh_rating(Match *match, const RosterEntry *entry)
{
    const MatchStore *store = &match->game->services.match_store;
    if (!store->read_rating)
        return;
    RatingQuery *query = allocate(1, sizeof *query);
    *query = (RatingQuery){.request = {.on_done = on_rating_read, .owner = match},
                           .mode = game_mode(match->game),
                           .key = entry->key};
    store->read_rating(store->context, query);
}

void results_send_records(const Match *match, Player *player)
{
    if (match->rules->cooperative)
        player_send(player, &(Message){MSG_RECORDS, .records = match->records});
}

static void on_records_read(StoreRequest *request)
{
    Match *match = request->owner;
    if (request->ok)
        match->records = ((RecordsQuery *)request)->records;
    else
        game_log(match->game, "cannot read the records: %s", request->error.text);
    for (int i = 0; i < match->game->player_count; i++)
        results_send_records(match, match->game->players[i]);
    free(request);
}

void results_refresh_records(Match *match)
{
    const MatchStore *store = &match->game->services.match_store;
    if (!store->read_records || !match->rules->cooperative)
        return;
    RecordsQuery *query = allocate(1, sizeof *query);
    query->request = (StoreRequest){.on_done = on_records_read, .owner = match};
    store->read_records(store->context, query);
}

static PlayerResult player_result_of(const RosterEntry *entry)
{
    const Tally *tally = &entry->tally;
    PlayerResult player_result = {.bot = entry->pilot.bot,
                                  .won = tally->won,
                                  .team = entry->team,
                                  .kills = tally->kills,
                                  .deaths = tally->deaths,
                                  .hits = tally->hits,
                                  .damage = tally->damage};
    if (!player_result.bot)
        player_result.key = entry->key;
    memcpy(player_result.name, entry->pilot.commander.name, NAME_SIZE);
    return player_result;
}

static bool may_leave_early(const Match *match)
{
    return match->phase == PHASE_PLAY && match->rules->drop_in;
}

void results_note_leaver(Match *match, const RosterEntry *entry)
{
    if (may_leave_early(match) && entry->tally.kills + entry->tally.deaths > 0 &&
        match->leaver_count < LEAVERS_MAX)
        match->leavers[match->leaver_count++] = player_result_of(entry);
}

void results_readmit(Match *match, RosterEntry *entry)
{
    if (!may_leave_early(match))
        return;
    int kept = 0;
    for (int i = 0; i < match->leaver_count; i++) {
        const PlayerResult *left = &match->leavers[i];
        if (public_key_equal(&left->key, &entry->key))
            entry->tally = (Tally){left->kills, left->deaths, left->hits, left->damage, false};
        else
            match->leavers[kept++] = *left;
    }
    match->leaver_count = kept;
}

/* Whether anybody had an opponent. */
static bool contested(const PlayerResult *all, int count)
{
    for (int i = 1; i < count; i++)
        if (all[i].team == NO_TEAM || all[i].team != all[0].team)
            return true;
    return false;
}

static void send_oldest(Match *match)
{
    UnsavedRounds *unsaved = &match->unsaved;
    if (unsaved->count == 0 || unsaved->saving)
        return;
    unsaved->saving = true;
    const MatchStore *store = &match->game->services.match_store;
    store->save_round(store->context, unsaved->rounds[0]);
}

static void drop_oldest(UnsavedRounds *unsaved)
{
    free(unsaved->rounds[0]->cup);
    free(unsaved->rounds[0]->pilots);
    free(unsaved->rounds[0]);
    memmove(unsaved->rounds, unsaved->rounds + 1, --unsaved->count * sizeof(RoundSave *));
}

static void log_verdict(Game *game, const Verdict *verdict)
{
    game_log(game, "round over (%s): %s", ending_name(verdict->ending),
             verdict->winner[0] ? verdict->winner : "no winner");
    char text[LINE_SIZE];
    snprintf(text, sizeof text, "%s: %s won the round.", MODE_TITLES[game_mode(game)],
             verdict->winner[0] ? verdict->winner : "nobody");
    game_publish(game, FEED_RESULT, verdict->winner, text);
}

static void on_not_saved(Match *match, const Error *error)
{
    match->unsaved.retry_tick = match->game->tick + RETRY_GAP_TICKS;
    if (match->unsaved.failing)
        return;
    match->unsaved.failing = true;
    game_log(match->game, "cannot save the round's result, so the match waits: %s", error->text);
    game_announce(match->game, "The server cannot save the result. The match waits until it can.",
                  ANNOUNCE_IN_TURN);
}

static void on_round_done(StoreRequest *request)
{
    Match *match = request->owner;
    const RoundSave *round = (RoundSave *)request;
    match->unsaved.saving = false;
    if (!request->ok) {
        on_not_saved(match, &request->error);
        return;
    }
    if (match->unsaved.failing)
        game_log(match->game, "results are being saved again");
    match->unsaved.failing = false;
    log_verdict(match->game, &round->result.verdict);
    for (int i = 0; round->result.rated && i < round->finishers; i++)
        set_rating(match, &round->pilots[i].key, round->pilots[i].rating_after);
    /* The ending runs in full from when it is shown, which is after the next tick is counted. */
    if (match->phase == PHASE_ENDING)
        match_set_clock(match, match->rules->ending_ticks + 1);
    results_refresh_records(match);
    drop_oldest(&match->unsaved);
    send_oldest(match);
}

static RoundSave describe_round(Match *match)
{
    const Game *game = match->game;
    int finishers = match->roster.count, count = finishers + match->leaver_count;
    PlayerResult *pilots = allocate(count, sizeof *pilots);
    for (int i = 0; i < count; i++) /* the first to leave comes last */
        pilots[i] = i < finishers ? player_result_of(match->roster.entries[i])
                                  : match->leavers[count - 1 - i];
    return (RoundSave){
        .request = {.on_done = on_round_done, .owner = match},
        .result = {.mode = game_mode(game),
                   .verdict = match->verdict,
                   .rated = !match->bots_flew && match->verdict.ending != ENDING_VOID &&
                            contested(pilots, count),
                   .seconds = match->ticks_played / TICKS_PER_SECOND,
                   .waves = match->rules->cooperative ? match->team_scores[TEAM_CYAN] : 0},
        .ended_s = game->services.calendar_s(game->services.context),
        .pilots = pilots,
        .count = count,
        .finishers = finishers,
        .rate = elo_rate_round,
    };
}

void results_save(Match *match, const CupRecord *cup)
{
    if (!match->game->services.match_store.save_round || match->roster.count == 0) {
        log_verdict(match->game, &match->verdict);
        return;
    }
    RoundSave *round = allocate(1, sizeof *round);
    *round = describe_round(match);
    memcpy(round->result.recording, match->recorder.name, RECORDING_NAME_SIZE);
    if (cup) {
        round->cup = allocate(1, sizeof *cup);
        *round->cup = *cup;
        round->server = match->game->services.match_store.server;
    }
    UnsavedRounds *unsaved = &match->unsaved;
    unsaved->rounds =
        array_reserve(unsaved->rounds, unsaved->count, &unsaved->capacity, sizeof(RoundSave *));
    unsaved->rounds[unsaved->count++] = round;
    send_oldest(match);
}

void results_retry(Match *match)
{
    if (match->game->tick >= match->unsaved.retry_tick)
        send_oldest(match);
}

void results_flush(Match *match)
{
    send_oldest(match);
    game_poll_stores(match->game, true);
    if (match->unsaved.count > 0)
        game_log(match->game, "the last round's result could not be saved, and was never shown");
    while (match->unsaved.count > 0)
        drop_oldest(&match->unsaved);
    free(match->unsaved.rounds);
}
