#include "server/store/sql_match_store.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"
#include "common/base/util.h"
#include "server/store/cup_tables.h"
#include "server/store/match_tables.h"
#include "server/store/table.h"

static bool load_rating(Database *database, ServerMode mode, const PublicKey *key, int *rating,
                        Error *error)
{
    RatingRow row;
    if (!rating_table_load(database, mode, key, &row, error))
        return false;
    *rating = clamp_int(row.rating, 0, RATING_MAX); /* the row may have been edited by hand */
    return true;
}

static bool run_rating_query(Database *database, void *request, Error *error)
{
    RatingQuery *query = request;
    return load_rating(database, query->mode, &query->key, &query->rating, error);
}

static bool save_rating(Database *database, ServerMode mode, const PlayerResult *pilot,
                        Error *error)
{
    RatingRow row;
    if (!rating_table_load(database, mode, &pilot->key, &row, error))
        return false;
    memcpy(row.name, pilot->name, NAME_SIZE);
    row.rating = pilot->rating_after;
    row.rounds++;
    row.wins += pilot->won;
    return rating_table_put(database, &row, error);
}

static bool update_ratings(Database *database, RoundSave *round, Error *error)
{
    ServerMode mode = round->result.mode;
    const PlayerResult *end = round->pilots + round->count;
    for (PlayerResult *pilot = round->pilots; pilot < end; pilot++)
        if (!load_rating(database, mode, &pilot->key, &pilot->rating_before, error))
            return false;
    round->rate(round);
    for (const PlayerResult *pilot = round->pilots; pilot < end; pilot++)
        if (!save_rating(database, mode, pilot, error))
            return false;
    return true;
}

/* Whether an earlier attempt was committed after all. If it was not, another server that shares
 * the store may have taken its number. */
static LoadResult find_earlier_attempt(Database *database, const RoundSave *round, Error *error)
{
    RoundRow row;
    int found = round->number > 0 ? round_table_next(database, round->number, &row, error) : 0;
    if (found <= 0)
        return found < 0 ? LOAD_FAILED : LOAD_ABSENT;
    bool is_same = row.number == round->number && row.ended_s == round->ended_s &&
                   row.result.seconds == round->result.seconds &&
                   strcmp(row.result.verdict.winner, round->result.verdict.winner) == 0;
    return is_same ? LOAD_FOUND : LOAD_ABSENT;
}

static bool run_round_save(Database *database, void *request, Error *error)
{
    RoundSave *round = request;
    LoadResult earlier = find_earlier_attempt(database, round, error);
    if (earlier != LOAD_ABSENT)
        return earlier == LOAD_FOUND; /* it must not count twice */
    RoundRow last;
    if (round_table_last(database, &last, error) < 0)
        return false;
    round->number = last.number + 1;
    if (round->result.rated && !update_ratings(database, round, error))
        return false;
    if (round->cup && !cup_tables_save(database, &round->server, round->cup, error))
        return false;
    for (int i = 0; i < round->count; i++)
        if (!result_table_put(database, &(PlayerResultRow){round->number, i + 1, round->pilots[i]},
                              error))
            return false;
    return round_table_put(database, &(RoundRow){round->number, round->ended_s, round->result},
                           error);
}

static void read_rating(void *store, RatingQuery *query)
{
    store_submit(store, ACCESS_READ, run_rating_query, &query->request);
}

static void save_round(void *store, RoundSave *round)
{
    store_submit(store, ACCESS_WRITE, run_round_save, &round->request);
}

static bool run_cup_load(Database *database, void *request, Error *error)
{
    CupTransfer *load = request;
    return cup_tables_load(database, &load->server, &load->record, error);
}

static bool run_cup_save(Database *database, void *request, Error *error)
{
    const CupTransfer *save = request;
    return cup_tables_save(database, &save->server, &save->record, error);
}

static void load_cup(void *store, CupTransfer *load)
{
    store_submit(store, ACCESS_READ, run_cup_load, &load->request);
}

static void save_cup(void *store, CupTransfer *save)
{
    store_submit(store, ACCESS_WRITE, run_cup_save, &save->request);
}

static void name_crew(RecordRow *record, const PlayerResultRow *pilots, int count)
{
    size_t length = 0;
    for (const PlayerResultRow *pilot = pilots; pilot < pilots + count; pilot++)
        if (!pilot->result.bot && length + strlen(", ") + strlen(pilot->result.name) < CREW_SIZE)
            length += (size_t)snprintf(record->crew + length, CREW_SIZE - length, "%s%s",
                                       length > 0 ? ", " : "", pilot->result.name);
    text_make_plain(record->crew, record->crew, CREW_SIZE);
}

bool sql_match_store_read_records(Database *database, int64_t until_s, MsgRecords *records,
                                  Error *error)
{
    RoundRow rounds[RECORDS_MAX];
    PlayerResultRow *pilots = allocate(ROUND_PILOTS_MAX, sizeof *pilots);
    int found = records->count =
        round_table_best_invasions(database, until_s, rounds, RECORDS_MAX, error);
    for (int i = 0; found >= 0 && i < records->count; i++) {
        const RoundResult *result = &rounds[i].result;
        found = result_table_read(database, rounds[i].number, pilots, ROUND_PILOTS_MAX, error);
        records->rows[i] =
            (RecordRow){result->waves, (uint32_t)result->seconds, (uint16_t)found, ""};
        name_crew(&records->rows[i], pilots, found);
    }
    free(pilots);
    return found >= 0;
}

static bool run_records_query(Database *database, void *request, Error *error)
{
    return sql_match_store_read_records(database, INT64_MAX, &((RecordsQuery *)request)->records,
                                        error);
}

static void read_records(void *store, RecordsQuery *query)
{
    store_submit(store, ACCESS_READ, run_records_query, &query->request);
}

MatchStore sql_match_store(Store *store, const PublicKey *server)
{
    return (MatchStore){read_rating, save_round, store_poll,   store,
                        load_cup,    save_cup,   read_records, *server};
}

static bool restore_rating(Database *database, ServerMode mode, const PlayerResult *pilot,
                           RoundVoiding *voiding, Error *error)
{
    RatingRow row;
    if (!rating_table_load(database, mode, &pilot->key, &row, error))
        return false;
    if (row.rounds <= 0 || row.rating != pilot->rating_after) {
        if (voiding->not_restored++ == 0)
            text_make_plain(pilot->name, voiding->first_not_restored, NAME_SIZE);
        return true;
    }
    row.rating = pilot->rating_before;
    row.rounds--;
    row.wins -= pilot->won;
    return (row.rounds > 0 ? rating_table_put : rating_table_delete)(database, &row, error);
}

static bool void_player_results(Database *database, const RoundRow *round, RoundVoiding *voiding,
                                Error *error)
{
    PlayerResultRow *rows = allocate(ROUND_PILOTS_MAX, sizeof *rows);
    int count = result_table_read(database, round->number, rows, ROUND_PILOTS_MAX, error);
    bool ok = count >= 0;
    voiding->first_place = rows[0].result;
    for (int i = 0; ok && i < count; i++) {
        PlayerResult *pilot = &rows[i].result;
        if (round->result.rated)
            ok = restore_rating(database, round->result.mode, pilot, voiding, error);
        pilot->won = false;
        pilot->rating_before = pilot->rating_after = 0;
        ok = ok && result_table_put(database, &rows[i], error);
    }
    free(rows);
    return ok;
}

/* Only the latest round can be voided, because each rating is worked out from the one before. */
bool sql_match_store_void(Database *database, RoundVoiding *voiding, Error *error)
{
    RoundRow round;
    int found = round_table_last_counted(database, &round, error);
    if (found <= 0)
        return found == 0 && error_set(error, "there is no result to void");
    if (round.number != voiding->number)
        return error_set(error, "only the last result that counts can be voided, and that is %d",
                         round.number);
    if (!void_player_results(database, &round, voiding, error))
        return false;
    voiding->was_rated = round.result.rated;
    round.result.verdict = (Verdict){.ending = ENDING_VOID};
    round.result.rated = false;
    return round_table_put(database, &round, error);
}
