/* The types are PostgreSQL's, all of which SQLite accepts. INT has only 32 bits in PostgreSQL, so a
 * field that is unsigned or wider needs BIGINT. Enums are stored as their numbers, so those that
 * appear here may only grow at the end. */
#include "server/store/schema.h"

#include "common/base/util.h"

static const char COMMANDERS[] =
    "CREATE TABLE commanders ("
    "  key BYTEA NOT NULL UNIQUE, name TEXT, folded_name TEXT,"
    "  letters BYTEA, number INT, scrambled INT,"
    "  hull INT, hull_issued INT, front_laser INT, rear_laser INT, left_laser INT, right_laser INT,"
    "  fittings INT, missiles INT, fuel_tenths INT,"
    "  galaxy INT, system INT, in_witchspace INT, docked INT, station_galaxy INT, station INT,"
    "  market_period BIGINT, market_byte INT, stock BYTEA, shelf_count INT, shelves BYTEA,"
    "  cash_tenths BIGINT, cargo BYTEA, contract_tenths INT, contract_x INT, contract_y INT,"
    "  record INT, fugitive_ticks INT, kill_points_256ths BIGINT,"
    "  mission INT, trumble_offer INT, trumbles INT,"
    "  entry INT, speed INT, energy INT, fore_shield INT, aft_shield INT,"
    "  position_x FLOAT, position_y FLOAT, position_z FLOAT,"
    "  side_x FLOAT, side_y FLOAT, side_z FLOAT, roof_x FLOAT, roof_y FLOAT, roof_z FLOAT,"
    "  nose_x FLOAT, nose_y FLOAT, nose_z FLOAT,"
    "  shown_letters BYTEA, shown_number INT, shown_points BIGINT, shown_wealth_tenths BIGINT);"
    "CREATE INDEX commanders_by_name ON commanders (folded_name);"
    "CREATE INDEX commanders_by_registration ON commanders (letters, number);"
    "CREATE INDEX commanders_by_points ON commanders (shown_points DESC, folded_name);"
    "CREATE INDEX commanders_by_wealth ON commanders (shown_wealth_tenths DESC, folded_name);"

    "CREATE TABLE universe (id INTEGER PRIMARY KEY CHECK (id = 0), seed BIGINT);";

static const char MATCHES[] =
    "CREATE TABLE rounds ("
    "  number INTEGER PRIMARY KEY, ended_s BIGINT, mode INT, ending INT, winner TEXT, rated INT,"
    "  seconds INT);"
    "CREATE TABLE performances ("
    "  round INT, place INT, key BYTEA, name TEXT, robot INT, won INT, team INT,"
    "  kills BIGINT, deaths BIGINT, hits BIGINT, damage BIGINT,"
    "  rating_before INT, rating_after INT, PRIMARY KEY (round, place));"
    "CREATE TABLE ratings ("
    "  mode INT, key BYTEA, name TEXT, rating INT, rounds INT, wins INT, PRIMARY KEY (mode, key));"
    "CREATE INDEX ratings_by_rating ON ratings (mode, rating DESC);";

static const char PURSUIT[] = "ALTER TABLE commanders ADD COLUMN pursuers BYTEA DEFAULT '';"
                              "ALTER TABLE commanders ADD COLUMN station_hostile INT DEFAULT 0;";

/* Earlier versions kept no account of earnings. Cash above 5,000 Cr, which is the most that a
 * preset gives, is taken to have been earned. */
static const char EARNINGS[] =
    "ALTER TABLE commanders ADD COLUMN earned_tenths BIGINT DEFAULT 0;"
    "ALTER TABLE commanders ADD COLUMN given_tenths BIGINT DEFAULT 0;"
    "ALTER TABLE commanders ADD COLUMN buy_percents BYTEA DEFAULT '';"
    "ALTER TABLE commanders ADD COLUMN sell_percents BYTEA DEFAULT '';"
    "ALTER TABLE commanders ADD COLUMN relief_event BIGINT DEFAULT 0;"
    "ALTER TABLE commanders ADD COLUMN news_read BIGINT DEFAULT 0;"
    "UPDATE commanders SET earned_tenths = cash_tenths - 50000 WHERE cash_tenths > 50000;";

static const char SHARED_STATE[] =
    "CREATE TABLE shared (id INTEGER PRIMARY KEY CHECK (id = 0), revision BIGINT);"
    "INSERT INTO shared VALUES (0, 0);"

    "CREATE TABLE markets ("
    "  galaxy INT, system INT, good INT, units FLOAT, as_of_s BIGINT, revision BIGINT,"
    "  PRIMARY KEY (galaxy, system, good));"
    "CREATE INDEX markets_by_revision ON markets (revision);"
    "CREATE INDEX markets_by_age ON markets (as_of_s);"

    "CREATE TABLE events ("
    "  id BIGINT PRIMARY KEY, kind INT, galaxy INT, system INT, state INT, ends_s BIGINT,"
    "  target_points INT, progress_points INT, contributors INT,"
    "  first_leader TEXT, second_leader TEXT, third_leader TEXT, revision BIGINT);"
    "CREATE INDEX events_by_revision ON events (revision);"
    "CREATE INDEX events_by_system ON events (galaxy, system, state);"
    "CREATE INDEX events_by_leader ON events (first_leader, ends_s);"
    "CREATE TABLE contributions ("
    "  event BIGINT, key BYTEA, points INT, paid_s BIGINT, revision BIGINT,"
    "  PRIMARY KEY (event, key));"
    "CREATE INDEX contributions_by_revision ON contributions (revision);"
    "CREATE INDEX contributions_by_age ON contributions (paid_s);"

    "CREATE TABLE headlines ("
    "  id BIGINT PRIMARY KEY, kind INT, time_s BIGINT, galaxy INT, system INT, words TEXT);"
    "CREATE INDEX headlines_by_age ON headlines (time_s);"
    "CREATE TABLE milestones (milestone INT PRIMARY KEY, time_s BIGINT);"

    "CREATE TABLE letters ("
    "  id BIGINT PRIMARY KEY, recipient BYTEA, sender BYTEA, kind INT, sent_s BIGINT,"
    "  signature TEXT, words TEXT, cash_tenths BIGINT, good INT, units INT, worth_tenths BIGINT,"
    "  galaxy INT, station INT, collected INT);"
    "CREATE INDEX letters_by_recipient ON letters (recipient, collected, id);"
    "CREATE INDEX letters_by_sender ON letters (sender, sent_s);"
    "CREATE TABLE blocks ("
    "  recipient BYTEA, sender BYTEA, signature TEXT, since_s BIGINT,"
    "  PRIMARY KEY (recipient, sender, signature));";

static const char WORK[] = "ALTER TABLE commanders ADD COLUMN job_id BIGINT DEFAULT 0;"
                           "ALTER TABLE commanders ADD COLUMN job_kind INT DEFAULT 0;"
                           "ALTER TABLE commanders ADD COLUMN job_pay_tenths INT DEFAULT 0;"
                           "ALTER TABLE commanders ADD COLUMN job_deposit_tenths INT DEFAULT 0;"
                           "ALTER TABLE commanders ADD COLUMN job_origin_galaxy INT DEFAULT 0;"
                           "ALTER TABLE commanders ADD COLUMN job_origin INT DEFAULT 0;"
                           "ALTER TABLE commanders ADD COLUMN job_galaxy INT DEFAULT 0;"
                           "ALTER TABLE commanders ADD COLUMN job_system INT DEFAULT 0;"
                           "ALTER TABLE commanders ADD COLUMN job_grade INT DEFAULT 0;"
                           "ALTER TABLE commanders ADD COLUMN job_tonnes INT DEFAULT 0;"
                           "ALTER TABLE commanders ADD COLUMN job_stage INT DEFAULT 0;"
                           "ALTER TABLE commanders ADD COLUMN job_waves_beaten INT DEFAULT 0;"
                           "ALTER TABLE commanders ADD COLUMN job_title TEXT DEFAULT '';"
                           "ALTER TABLE commanders ADD COLUMN jobs_done BIGINT DEFAULT 0;"
                           "ALTER TABLE commanders ADD COLUMN last_job_id BIGINT DEFAULT 0;"
                           "ALTER TABLE commanders ADD COLUMN standing INT DEFAULT 0;"
                           "ALTER TABLE commanders ADD COLUMN refits BYTEA DEFAULT '';"
                           "ALTER TABLE commanders ADD COLUMN visited BYTEA DEFAULT '';";

static const char ADDED_KEYS[] =
    "CREATE TABLE added_keys (key BYTEA PRIMARY KEY, owner BYTEA);"
    "CREATE INDEX added_keys_by_owner ON added_keys (owner);"
    "CREATE TABLE key_codes (owner BYTEA PRIMARY KEY, code TEXT, name TEXT, expires_s BIGINT);"
    "CREATE INDEX key_codes_by_code ON key_codes (code);"
    "CREATE INDEX key_codes_by_age ON key_codes (expires_s);";

static const char WINGS[] =
    "CREATE TABLE wing_members ("
    "  key BYTEA PRIMARY KEY, name TEXT, wing BIGINT, wing_name TEXT, seniority INT);"
    "CREATE INDEX wing_members_by_wing ON wing_members (wing, seniority);";

static const char MODERATION[] =
    "CREATE TABLE acl ("
    "  list INT, who TEXT, name TEXT, reason TEXT, author TEXT, since_s BIGINT, until_s BIGINT,"
    "  role INT, PRIMARY KEY (list, who));"
    "CREATE INDEX acl_by_end ON acl (until_s);"
    "CREATE TABLE journal (serial BIGINT, time_s BIGINT, kind INT, owners_only INT, words TEXT);"
    "CREATE INDEX journal_by_kind ON journal (kind, serial);"
    "CREATE INDEX journal_by_age ON journal (time_s, serial);";

static const char SAVED_GAMES[] = "ALTER TABLE commanders ADD COLUMN saved_game_size INT DEFAULT 0;"
                                  "ALTER TABLE commanders ADD COLUMN saved_game BYTEA DEFAULT '';";

static const char CUPS[] =
    "ALTER TABLE rounds ADD COLUMN waves BIGINT DEFAULT 0;"
    "ALTER TABLE rounds ADD COLUMN recording TEXT DEFAULT '';"
    "CREATE INDEX rounds_by_waves ON rounds (mode, waves DESC, seconds DESC);"

    "CREATE TABLE cups ("
    "  server BYTEA PRIMARY KEY, revision BIGINT, started_s BIGINT, state INT,"
    "  format INT, best_of INT, locked INT, setup BYTEA);"
    "CREATE TABLE cup_entrants ("
    "  server BYTEA, seed INT, name TEXT, keyed INT, key BYTEA, PRIMARY KEY (server, seed));"
    "CREATE TABLE cup_ties ("
    "  server BYTEA, number INT, stage INT, cyan INT, gold INT, cyan_wins INT, gold_wins INT,"
    "  outcome INT, winner INT, PRIMARY KEY (server, number));"
    "CREATE TABLE cup_recordings ("
    "  server BYTEA, tie INT, round INT, name TEXT, PRIMARY KEY (server, tie, round));";

/* Earlier versions only checked, so a store may hold commanders who share a name or a registration.
 * They all keep it, but only one of them has it reserved. */
static const char UNIQUENESS[] =
    "UPDATE commanders SET folded_name = NULL WHERE EXISTS (SELECT 1 FROM commanders AS other"
    "  WHERE other.folded_name = commanders.folded_name AND other.key < commanders.key);"
    "DROP INDEX IF EXISTS commanders_by_name;"
    "CREATE UNIQUE INDEX commanders_by_name ON commanders (folded_name);"

    "CREATE TABLE registrations ("
    "  letters BYTEA, number INT, key BYTEA UNIQUE, PRIMARY KEY (letters, number));"
    "INSERT INTO registrations SELECT letters, number, key FROM commanders"
    "  WHERE letters IS NOT NULL AND number IS NOT NULL ON CONFLICT DO NOTHING;"
    "DROP INDEX IF EXISTS commanders_by_registration;";

static const char *const STEPS[] = {
    COMMANDERS, MATCHES, PURSUIT,    EARNINGS,    SHARED_STATE, WORK,
    ADDED_KEYS, WINGS,   MODERATION, SAVED_GAMES, CUPS,         UNIQUENESS,
};

static const char EXTRA_INDEXES[] =
    "CREATE INDEX IF NOT EXISTS ratings_by_name ON ratings (lower(name));"
    "CREATE INDEX IF NOT EXISTS performances_by_key ON performances (key);";

/* Only PostgreSQL runs this. Apart from the key, these tables hold nothing that outlasts the nodes,
 * so they have no versions. */
static const char CLUSTER_TABLES[] =
    "CREATE TABLE IF NOT EXISTS universe_key (id INT PRIMARY KEY CHECK (id = 0), seed BYTEA);"
    "CREATE TABLE IF NOT EXISTS nodes ("
    "  epoch BIGSERIAL PRIMARY KEY, address TEXT, pilots INT, max_pilots INT, systems INT,"
    "  draining INT, lease_ms INT, renewed_ms BIGINT);"
    "CREATE TABLE IF NOT EXISTS commander_leases ("
    "  key BYTEA PRIMARY KEY, node BIGINT REFERENCES nodes ON DELETE CASCADE, folded_name TEXT);"
    "CREATE INDEX IF NOT EXISTS commander_leases_by_name ON commander_leases (folded_name);"
    "CREATE TABLE IF NOT EXISTS system_leases ("
    "  galaxy INT, system INT, node BIGINT REFERENCES nodes ON DELETE CASCADE,"
    "  PRIMARY KEY (galaxy, system));"
    /* Room on each page lets a save that changes no indexed column leave the indexes alone. */
    "ALTER TABLE commanders SET (fillfactor = 70);";

const Schema store_schema = {STEPS, COUNT_OF(STEPS), EXTRA_INDEXES, CLUSTER_TABLES};
