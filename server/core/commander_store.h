/* The interface through which the rules load and save commanders. See store_request.h for how its
 * requests work, and server/store/sql_commander_store.c for the real implementation. */
#pragma once

#include "common/rules/career/commander.h"
#include "proto/link/identity.h"
#include "proto/messages/cluster.h"
#include "server/core/shared_state.h"
#include "server/core/store_request.h"
#include "server/world/pursuit.h"

/* How a commander who is not docked comes back into space. */
typedef enum {
    ENTRY_LAUNCH,  /* out of the station */
    ENTRY_ARRIVAL, /* out of hyperspace */
    ENTRY_RESUME,  /* just as they were */
    ENTRY_COUNT,
} Entry;

typedef struct {
    Entry entry;
    /* For ENTRY_RESUME only: */
    Pose pose; /* relative to the anchor */
    uint8_t speed, energy, fore_shield, aft_shield;
    Pursuit pursuit;
} Whereabouts;

/* What the leaderboards show of a commander. It is not updated while they are scrambled, because a
 * change would reveal that they are online. */
typedef struct {
    Registration registration;
    uint32_t points;
    int64_t wealth_tenths;
} LeaderboardRow;

enum { SAVED_GAME_BYTES_MAX = 320 };

/* What death returns a commander to under the 1984 rules. It is an encoded MSG_COMMANDER, whose
 * format never changes. */
typedef struct {
    uint16_t size; /* 0: there is none */
    uint8_t bytes[SAVED_GAME_BYTES_MAX];
} SavedGame;

/* Everything that is stored for one commander. */
typedef struct {
    PublicKey key;
    Commander commander;
    Whereabouts whereabouts;
    LeaderboardRow leaderboard_row;
    SavedGame saved_game;
    int64_t news_read; /* the id of the last headline that came out before they left */
} CommanderRecord;

/* Reads all that is needed to admit somebody. */
typedef struct {
    StoreRequest request;
    PublicKey key;
    char name[NAME_SIZE]; /* the one they ask for */
    bool spectator;       /* so their commander, if they have one, is not loaded */
    bool can_move;        /* their client can be handed over to another node */

    /* They belong on another node, and nothing below is set. With no address, they must wait. */
    bool is_elsewhere;
    char node_address[NODE_ADDRESS_SIZE];

    bool found;
    CommanderRecord record; /* if found; the game still has to check that it is valid */
    WingRoster wing;        /* if found; empty if they are in none */
    /* If not found: */
    bool name_taken;  /* by a commander with another key, in any letter case */
    bool store_empty; /* it holds no commander at all */
} LoginLookup;

typedef enum { LEADERBOARD_BY_POINTS, LEADERBOARD_BY_WEALTH } LeaderboardOrder;

enum { LEADERBOARD_ROWS_MAX = 1000 }; /* reading a page means skipping all the rows before it */

typedef struct {
    char name[NAME_SIZE];
    LeaderboardRow row;
} LeaderboardEntry;

/* Reads one page of a leaderboard, which is sorted best first and then by name. */
typedef struct {
    StoreRequest request;
    LeaderboardOrder order;
    int page, page_size;       /* a page past the end is changed to the last one */
    LeaderboardEntry *entries; /* room for a page; they are valid to send whatever was stored */

    int entry_count;
    int total; /* on all pages, up to LEADERBOARD_ROWS_MAX */
} LeaderboardQuery;

/* The page to show when `wanted` is asked for, in a list of `total` rows. */
static inline int page_within(int wanted, int page_size, int total)
{
    int last = total > 0 ? (total - 1) / page_size : 0;
    return wanted < last ? wanted : last;
}

typedef struct {
    CommanderRecord record;
    /* If so, and another commander holds it, the store draws a free one and puts it in `record`. */
    bool registration_is_new;
} CommanderSave;

/* Adds or replaces commanders. A batch holds everybody who had changed as of one tick, so a
 * canister that one pilot dropped and another scooped is never stored in both holds. */
typedef struct {
    StoreRequest request;
    CommanderSave *saves; /* each with a different key */
    int count;
    SharedBatch shared; /* in the same transaction */
} SaveBatch;

typedef struct {
    void (*look_up_login)(void *context, LoginLookup *lookup);
    void (*read_leaderboard)(void *context, LeaderboardQuery *query);
    void (*save)(void *context, SaveBatch *batch);
    StorePoll *poll;
    uint64_t universe_seed; /* drawn once and kept with the commanders; markets follow from it */
    void *context;
} CommanderStore;

/* Whether a commander other than the one with `key` holds the registration. */
typedef bool RegistrationTaken(void *context, Registration registration, const PublicKey *key);

/* For implementations: if the record's registration is taken, replaces it with a free one. */
void commander_record_make_registration_unique(CommanderRecord *record, RegistrationTaken *taken,
                                               void *context);
