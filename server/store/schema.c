#include "server/store/schema.h"

#include "common/base/util.h"

/* Enums are stored as their numbers, so the ones named here only ever grow at the end. */
static const char COMMANDERS[] =
    "CREATE TABLE commanders ("
    "  key BLOB NOT NULL UNIQUE, name TEXT, folded_name TEXT,"
    "  letters BLOB, number INT, scrambled INT,"
    "  hull INT, hull_issued INT, front_laser INT, rear_laser INT, left_laser INT, right_laser INT,"
    "  fittings INT, missiles INT, fuel_tenths INT,"
    "  galaxy INT, system INT, in_witchspace INT, docked INT, station_galaxy INT, station INT,"
    "  market_period INT, market_byte INT, stock BLOB, shelf_count INT, shelves BLOB,"
    "  cash_tenths INT, cargo BLOB, contract_tenths INT, contract_x INT, contract_y INT,"
    "  record INT, fugitive_ticks INT, kill_points_256ths INT,"
    "  mission INT, trumble_offer INT, trumbles INT,"
    "  entry INT, speed INT, energy INT, fore_shield INT, aft_shield INT,"
    "  position_x REAL, position_y REAL, position_z REAL, side_x REAL, side_y REAL, side_z REAL,"
    "  roof_x REAL, roof_y REAL, roof_z REAL, nose_x REAL, nose_y REAL, nose_z REAL,"
    "  shown_letters BLOB, shown_number INT, shown_points INT, shown_wealth_tenths INT);"
    "CREATE INDEX commanders_by_name ON commanders (folded_name);"
    "CREATE INDEX commanders_by_registration ON commanders (letters, number);"
    "CREATE INDEX commanders_by_points ON commanders (shown_points DESC, folded_name);"
    "CREATE INDEX commanders_by_wealth ON commanders (shown_wealth_tenths DESC, folded_name);"

    "CREATE TABLE universe (id INTEGER PRIMARY KEY CHECK (id = 0), seed INT);"

    /* COUNT(*) would read a whole index. */
    "CREATE TABLE census (commanders INT);"
    "INSERT INTO census VALUES (0);"
    "CREATE TRIGGER commander_added AFTER INSERT ON commanders"
    "  BEGIN UPDATE census SET commanders = commanders + 1; END;"
    "CREATE TRIGGER commander_deleted AFTER DELETE ON commanders"
    "  BEGIN UPDATE census SET commanders = commanders - 1; END;";

static const char MATCHES[] =
    "CREATE TABLE rounds ("
    "  number INTEGER PRIMARY KEY, ended_s INT, mode INT, ending INT, winner TEXT, rated INT,"
    "  seconds INT);"
    "CREATE TABLE performances ("
    "  round INT, place INT, key BLOB, name TEXT, robot INT, won INT, team INT,"
    "  kills INT, deaths INT, hits INT, damage INT, rating_before INT, rating_after INT,"
    "  PRIMARY KEY (round, place));"
    "CREATE TABLE ratings ("
    "  mode INT, key BLOB, name TEXT, rating INT, rounds INT, wins INT, PRIMARY KEY (mode, key));"
    "CREATE INDEX ratings_by_rating ON ratings (mode, rating DESC);";

static const char PURSUIT[] = "ALTER TABLE commanders ADD COLUMN pursuers BLOB DEFAULT x'';"
                              "ALTER TABLE commanders ADD COLUMN station_hostile INT DEFAULT 0;";

static const char *const STEPS[] = {
    COMMANDERS,
    MATCHES,
    PURSUIT,
};

const Schema store_schema = {STEPS, COUNT_OF(STEPS)};
