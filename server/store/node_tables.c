#include "server/store/node_tables.h"

#include <sodium.h>
#include <string.h>

#include "common/base/text.h"

/* The database's clock, in milliseconds. */
#define NOW "CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)"
#define ALIVE "renewed_ms + lease_ms > " NOW
/* A node that is writing holds the advisory lock of this number and its epoch, to be found by. */
#define WRITER_TAG "1465085550" /* "WSnn" */

static const Column NODE_COLUMNS[] = {
    COLUMN(NodeRow, "epoch", epoch),       COLUMN(NodeRow, "address", address),
    COLUMN(NodeRow, "pilots", pilots),     COLUMN(NodeRow, "max_pilots", max_pilots),
    COLUMN(NodeRow, "systems", systems),   COLUMN(NodeRow, "draining", draining),
    COLUMN(NodeRow, "lease_ms", lease_ms), COLUMN(NodeRow, "silent_ms", silent_ms),
};
static const Table LIVE_NODES = TABLE(
    "(SELECT *, GREATEST(0, " NOW " - renewed_ms) AS silent_ms FROM nodes WHERE " ALIVE ") AS live",
    NodeRow, NODE_COLUMNS, 0);

typedef struct {
    NodeEpoch node;
    PublicKey key;
    char folded_name[FOLDED_NAME_SIZE];
    SystemId system;
} Lease;

static const Column COMMANDER_COLUMNS[] = {
    COLUMN(Lease, "key", key.bytes),
    COLUMN(Lease, "node", node),
    COLUMN(Lease, "folded_name", folded_name),
};
static const Table COMMANDER_LEASES = TABLE("commander_leases", Lease, COMMANDER_COLUMNS, 1);

static const Column SYSTEM_COLUMNS[] = {
    COLUMN(Lease, "galaxy", system.galaxy),
    COLUMN(Lease, "system", system.index),
    COLUMN(Lease, "node", node),
};
static const Table SYSTEM_LEASES = TABLE("system_leases", Lease, SYSTEM_COLUMNS, 2);

static const Column LOCATION_COLUMNS[] = {
    COLUMN(Lease, "key", key.bytes),
    COLUMN(Lease, "galaxy", system.galaxy),
    COLUMN(Lease, "system", system.index),
};
static const Table LOCATIONS = TABLE("", Lease, LOCATION_COLUMNS, 0); /* only as parameters */

typedef struct {
    int id; /* always 0 */
    uint8_t seed[SEED_BYTES];
} KeyRow;

static const Column KEY_COLUMNS[] = {COLUMN(KeyRow, "id", id), COLUMN(KeyRow, "seed", seed)};
static const Table UNIVERSE_KEY = TABLE("universe_key", KeyRow, KEY_COLUMNS, 1);

/* Runs a statement on `nodes` that returns an epoch or nothing. */
static LoadResult run_for_epoch(Database *database, const char *sql, const NodeRow *node,
                                NodeEpoch *epoch, Error *error)
{
    *epoch = 0;
    if (!table_execute_for_integer(database, &LIVE_NODES, sql, node, epoch, error))
        return LOAD_FAILED;
    return *epoch ? LOAD_FOUND : LOAD_ABSENT;
}

bool node_tables_join(Database *database, NodeRow *node, Error *error)
{
    static const char SQL[] =
        "INSERT INTO nodes (address, pilots, max_pilots, systems, draining, lease_ms, renewed_ms)"
        " SELECT :address, 0, :max_pilots, 0, :draining, :lease_ms, " NOW
        " WHERE (SELECT COUNT(*) FROM nodes) < 64 RETURNING epoch";
    _Static_assert(NODES_MAX == 64, "the SQL above has this number too");
    NodeEpoch epoch;
    LoadResult result = run_for_epoch(database, SQL, node, &epoch, error);
    if (result == LOAD_ABSENT)
        error_set(error, "this universe has %d nodes, which is the most", NODES_MAX);
    node->epoch = epoch;
    return result == LOAD_FOUND;
}

LoadResult node_tables_renew(Database *database, const NodeRow *node, Error *error)
{
    return run_for_epoch(database,
                         "UPDATE nodes SET pilots = :pilots, max_pilots = :max_pilots,"
                         " systems = :systems, draining = :draining, renewed_ms = " NOW
                         " WHERE epoch = :epoch AND " ALIVE " RETURNING epoch",
                         node, &(NodeEpoch){0}, error);
}

bool node_tables_leave(Database *database, NodeEpoch node, Error *error)
{
    return table_execute(database, &LIVE_NODES, "DELETE FROM nodes WHERE epoch = :epoch",
                         &(NodeRow){.epoch = node}, error);
}

/* A row is locked while its node is writing. It is left for next time, so that nobody waits, and
 * that writer's session is ended. No time-out of the database's would end it, if the node froze in
 * the middle of sending a statement or of taking an answer. */
bool node_tables_reap(Database *database, Error *error)
{
    static const char END_WRITERS[] =
        "SELECT COUNT(pg_terminate_backend(pid)) FROM pg_locks JOIN pg_stat_activity USING (pid)"
        " WHERE EXISTS (SELECT FROM nodes WHERE NOT (" ALIVE "))"
        " AND locktype = 'advisory' AND classid = " WRITER_TAG " AND objsubid = 2"
        " AND datname = current_database() AND usename = current_user"
        " AND CAST(objid AS BIGINT) IN (SELECT epoch FROM nodes WHERE NOT (" ALIVE "))";
    return table_execute(database, &LIVE_NODES,
                         "DELETE FROM nodes WHERE epoch IN (SELECT epoch FROM nodes"
                         " WHERE NOT (" ALIVE ") FOR UPDATE SKIP LOCKED)",
                         NULL, error) &&
           table_execute_for_integer(database, &LIVE_NODES, END_WRITERS, NULL, &(int64_t){0},
                                     error);
}

int node_tables_read(Database *database, NodeRow nodes[NODES_MAX], Error *error)
{
    return table_select(database, &LIVE_NODES, (Query){.clause = "ORDER BY epoch"}, nodes,
                        NODES_MAX, error);
}

/* This lock holds up a deletion of the row, but not a renewal. */
bool node_tables_check(Database *database, NodeEpoch node, Error *error)
{
    static const char SQL[] =
        "SELECT epoch, pg_advisory_xact_lock_shared(" WRITER_TAG ", CAST(epoch AS INT))"
        " FROM nodes WHERE epoch = :epoch AND " ALIVE " FOR KEY SHARE";
    LoadResult result =
        run_for_epoch(database, SQL, &(NodeRow){.epoch = node}, &(NodeEpoch){0}, error);
    if (result == LOAD_ABSENT)
        error_set(error, "this node's lease has run out");
    return result == LOAD_FOUND;
}

static bool find_holder(Database *database, const Table *table, const char *clause, Lease lease,
                        NodeEpoch *holder, Error *error)
{
    LoadResult result = table_find(database, table, clause, &lease, error);
    *holder = lease.node;
    return result != LOAD_FAILED;
}

bool lease_find_commander(Database *database, const PublicKey *key, NodeEpoch *holder, Error *error)
{
    return find_holder(database, &COMMANDER_LEASES, "WHERE key = :key", (Lease){.key = *key},
                       holder, error);
}

bool lease_find_system(Database *database, SystemId system, NodeEpoch *holder, Error *error)
{
    return find_holder(database, &SYSTEM_LEASES, "WHERE galaxy = :galaxy AND system = :system",
                       (Lease){.system = system}, holder, error);
}

bool lease_locate_commander(Database *database, const PublicKey *key, NodeEpoch *holder,
                            Error *error)
{
    static const char SQL[] =
        "SELECT COALESCE((SELECT node FROM commander_leases WHERE key = :key),"
        " (SELECT node FROM system_leases WHERE (galaxy, system) ="
        "  (SELECT galaxy, system FROM commanders WHERE key = :key"
        "   UNION ALL SELECT :galaxy, :system"
        "   WHERE NOT EXISTS (SELECT FROM commanders WHERE key = :key))), 0)";
    return table_execute_for_integer(database, &LOCATIONS, SQL,
                                     &(Lease){.key = *key, .system = SYSTEM_LAVE}, holder, error);
}

/* Neither of these replaces a row, so the primary key makes a second holder impossible. */
bool lease_take_commander(Database *database, const PublicKey *key, const char *name,
                          NodeEpoch node, Error *error)
{
    Lease lease = {.node = node, .key = *key};
    name_fold(name, lease.folded_name);
    return table_execute(database, &COMMANDER_LEASES,
                         "INSERT INTO commander_leases VALUES (:key, :node, :folded_name)", &lease,
                         error);
}

bool lease_take_system(Database *database, SystemId system, NodeEpoch node, Error *error)
{
    return table_execute(database, &SYSTEM_LEASES,
                         "INSERT INTO system_leases VALUES (:galaxy, :system, :node)",
                         &(Lease){.node = node, .system = system}, error);
}

LoadResult lease_find_namesake(Database *database, const PublicKey *key, const char *name,
                               Error *error)
{
    Lease lease = {.key = *key};
    name_fold(name, lease.folded_name);
    return table_find(database, &COMMANDER_LEASES,
                      "WHERE folded_name = :folded_name AND key != :key", &lease, error);
}

bool lease_release_commander(Database *database, const PublicKey *key, NodeEpoch node, Error *error)
{
    return table_execute(database, &COMMANDER_LEASES,
                         "DELETE FROM commander_leases WHERE key = :key AND node = :node",
                         &(Lease){.node = node, .key = *key}, error);
}

bool lease_release_system(Database *database, SystemId system, NodeEpoch node, Error *error)
{
    return table_execute(database, &SYSTEM_LEASES,
                         "DELETE FROM system_leases"
                         " WHERE galaxy = :galaxy AND system = :system AND node = :node",
                         &(Lease){.node = node, .system = system}, error);
}

bool lease_release_all(Database *database, NodeEpoch node, Error *error)
{
    return table_execute(database, &COMMANDER_LEASES,
                         "DELETE FROM commander_leases WHERE node = :node", &(Lease){.node = node},
                         error) &&
           table_execute(database, &SYSTEM_LEASES, "DELETE FROM system_leases WHERE node = :node",
                         &(Lease){.node = node}, error);
}

LoadResult node_tables_read_key(Database *database, Identity *identity, Error *error)
{
    KeyRow row = {0};
    LoadResult result = table_find(database, &UNIVERSE_KEY, "", &row, error);
    if (result == LOAD_FOUND)
        *identity = identity_from_seed(row.seed);
    return result;
}

bool node_tables_write_key(Database *database, const Identity *identity, Error *error)
{
    KeyRow row = {0};
    crypto_sign_ed25519_sk_to_seed(row.seed, identity->secret_key);
    return table_put(database, &UNIVERSE_KEY, &row, error);
}
