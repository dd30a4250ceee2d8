#include "server/store/cup_tables.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"
#include "common/base/util.h"
#include "server/store/table.h"

typedef struct {
    PublicKey server;
    int64_t revision, started_s;
    CupState state;
    CupFormat format;
    int best_of;
    bool locked;
    DuelSetup setup;
} CupRow;

static const Column CUP_COLUMNS[] = {
    COLUMN(CupRow, "server", server.bytes), COLUMN(CupRow, "revision", revision),
    COLUMN(CupRow, "started_s", started_s), COLUMN(CupRow, "state", state),
    COLUMN(CupRow, "format", format),       COLUMN(CupRow, "best_of", best_of),
    COLUMN(CupRow, "locked", locked),       COLUMN(CupRow, "setup", setup.chosen),
};
static const Table CUP = TABLE("cups", CupRow, CUP_COLUMNS, 1);

typedef struct {
    PublicKey server;
    int seed;
    Entrant entrant;
} EntrantRow;

static const Column ENTRANT_COLUMNS[] = {
    COLUMN(EntrantRow, "server", server.bytes),   COLUMN(EntrantRow, "seed", seed),
    COLUMN(EntrantRow, "name", entrant.name),     COLUMN(EntrantRow, "keyed", entrant.keyed),
    COLUMN(EntrantRow, "key", entrant.key.bytes),
};
static const Table ENTRANTS = TABLE("cup_entrants", EntrantRow, ENTRANT_COLUMNS, 2);

typedef struct {
    PublicKey server;
    int number;
    Tie tie;
} TieRow;

static const Column TIE_COLUMNS[] = {
    COLUMN(TieRow, "server", server.bytes),
    COLUMN(TieRow, "number", number),
    COLUMN(TieRow, "stage", tie.stage),
    COLUMN(TieRow, "cyan", tie.entrants[TEAM_CYAN]),
    COLUMN(TieRow, "gold", tie.entrants[TEAM_GOLD]),
    COLUMN(TieRow, "cyan_wins", tie.wins[TEAM_CYAN]),
    COLUMN(TieRow, "gold_wins", tie.wins[TEAM_GOLD]),
    COLUMN(TieRow, "outcome", tie.outcome),
    COLUMN(TieRow, "winner", tie.winner),
};
static const Table TIES = TABLE("cup_ties", TieRow, TIE_COLUMNS, 2);

typedef struct {
    PublicKey server;
    uint8_t tie, round;
    char name[RECORDING_NAME_SIZE];
} RecordingRow;

static const Column RECORDING_COLUMNS[] = {
    COLUMN(RecordingRow, "server", server.bytes),
    COLUMN(RecordingRow, "tie", tie),
    COLUMN(RecordingRow, "round", round),
    COLUMN(RecordingRow, "name", name),
};
static const Table RECORDINGS = TABLE("cup_recordings", RecordingRow, RECORDING_COLUMNS, 3);

static bool load_entrants(Database *database, const PublicKey *server, CupRecord *record,
                          Error *error)
{
    EntrantRow rows[ENTRANTS_MAX];
    Query query = {.clause = "WHERE server = :server ORDER BY seed",
                   .parameters = &(EntrantRow){.server = *server}};
    int count = table_select(database, &ENTRANTS, query, rows, ENTRANTS_MAX, error);
    for (int i = 0; i < count; i++) {
        record->entrants[i] = rows[i].entrant;
        text_make_plain(rows[i].entrant.name, record->entrants[i].name, NAME_SIZE);
    }
    record->bracket.entrant_count = count;
    return count >= 0;
}

static bool load_ties(Database *database, const PublicKey *server, Bracket *bracket, Error *error)
{
    TieRow rows[TIES_MAX];
    Query query = {.clause = "WHERE server = :server ORDER BY number",
                   .parameters = &(TieRow){.server = *server}};
    bracket->tie_count = table_select(database, &TIES, query, rows, TIES_MAX, error);
    for (int i = 0; i < bracket->tie_count; i++)
        bracket->ties[i] = rows[i].tie;
    return bracket->tie_count >= 0;
}

static bool load_recordings(Database *database, const PublicKey *server, CupRecord *record,
                            Error *error)
{
    int count;
    Query query = {.clause = "WHERE server = :server ORDER BY tie",
                   .parameters = &(RecordingRow){.server = *server}};
    RecordingRow *rows =
        table_select_new(database, &RECORDINGS, query, TIES_MAX * CUP_BEST_OF_MAX, &count, error);
    if (!rows)
        return false;
    for (const RecordingRow *row = rows; row < rows + count; row++)
        if (row->tie < TIES_MAX && row->round < CUP_BEST_OF_MAX &&
            recording_name_is_safe(row->name))
            memcpy(record->recordings[row->tie][row->round], row->name, RECORDING_NAME_SIZE);
    free(rows);
    return true;
}

static bool tie_is_sound(const Bracket *bracket, const Tie *tie)
{
    int wins_max = (bracket->best_of + 1) / 2 - (tie->outcome == TIE_OPEN);
    bool paired = tie->outcome != TIE_OPEN && tie->outcome != TIE_BYE;
    for (Team seat = 0; seat < TEAM_COUNT; seat++)
        if (tie->wins[seat] > wins_max || (tie->entrants[seat] >= bracket->entrant_count &&
                                           (paired || tie->entrants[seat] != NO_ENTRANT)))
            return false;
    return tie->stage < ROUND_ROBIN_ENTRANTS_MAX && tie->outcome < TIE_OUTCOME_COUNT &&
           tie->wins[TEAM_CYAN] + tie->wins[TEAM_GOLD] <= bracket->best_of &&
           (tie->winner == NO_ENTRANT || tie->winner < bracket->entrant_count);
}

/* The rows may have been edited by hand. */
static bool is_sound(const CupRecord *record)
{
    const Bracket *bracket = &record->bracket;
    bool playable = false;
    for (int i = 0; i < bracket->tie_count; i++) {
        if (!tie_is_sound(bracket, &bracket->ties[i]))
            return false;
        playable |= tie_is_playable(&bracket->ties[i]);
    }
    for (DuelOption option = 0; option < DUEL_OPTION_COUNT; option++)
        if (record->locked_setup.chosen[option] >= duel_option_spec(option)->count)
            return false;
    return bracket->state < CUP_STATE_COUNT && bracket->format < CUP_FORMAT_COUNT &&
           bracket->best_of >= 0 && bracket->best_of <= CUP_BEST_OF_MAX &&
           bracket->entrant_count <= bracket_entrants_max(bracket->format) &&
           playable == (bracket->state == CUP_PLAYING);
}

bool cup_tables_load(Database *database, const PublicKey *server, CupRecord *record, Error *error)
{
    CupRow row = {.server = *server};
    if (table_find(database, &CUP, "WHERE server = :server", &row, error) == LOAD_FAILED)
        return false;
    record->revision = row.revision;
    record->started_s = row.started_s;
    record->bracket = (Bracket){.state = row.state, .format = row.format, .best_of = row.best_of};
    record->locked = row.locked;
    record->locked_setup = row.setup;
    return load_entrants(database, server, record, error) &&
           load_ties(database, server, &record->bracket, error) &&
           load_recordings(database, server, record, error) &&
           (is_sound(record) || error_set(error, "the cup in the store is damaged"));
}

static bool save_tie(Database *database, const PublicKey *server, const CupRecord *record,
                     int number, Error *error)
{
    const Tie *tie = &record->bracket.ties[number];
    for (int round = 0; round < tie->wins[TEAM_CYAN] + tie->wins[TEAM_GOLD]; round++) {
        RecordingRow row = {*server, (uint8_t)number, (uint8_t)round, ""};
        memcpy(row.name, record->recordings[number][round], RECORDING_NAME_SIZE);
        if (row.name[0] && !table_put(database, &RECORDINGS, &row, error))
            return false;
    }
    return table_put(database, &TIES, &(TieRow){*server, number, *tie}, error);
}

bool cup_tables_save(Database *database, const PublicKey *server, const CupRecord *record,
                     Error *error)
{
    const Bracket *bracket = &record->bracket;
    CupRow row = {.server = *server};
    if (table_find(database, &CUP, "WHERE server = :server", &row, error) == LOAD_FAILED)
        return false;
    if (row.revision >= record->revision)
        return true;
    row = (CupRow){*server,         record->revision, record->started_s, bracket->state,
                   bracket->format, bracket->best_of, record->locked,    record->locked_setup};
    bool ok =
        table_put(database, &CUP, &row, error) &&
        table_execute(database, &CUP, "DELETE FROM cup_entrants WHERE server = :server", &row,
                      error) &&
        table_execute(database, &CUP, "DELETE FROM cup_ties WHERE server = :server", &row, error) &&
        table_execute(database, &CUP, "DELETE FROM cup_recordings WHERE server = :server", &row,
                      error);
    for (int i = 0; ok && i < bracket->entrant_count; i++)
        ok = table_put(database, &ENTRANTS, &(EntrantRow){*server, i, record->entrants[i]}, error);
    for (int i = 0; ok && i < bracket->tie_count; i++)
        ok = save_tie(database, server, record, i, error);
    return ok;
}
