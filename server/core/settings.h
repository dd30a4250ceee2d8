/* What a host may choose. This is plain data, so that the rules can read it; the table in
 * server/host/settings.c gives each field its name, default, range and help. */
#pragma once

#include <stdbool.h>

#include "common/rules/career/community_rules.h"
#include "common/rules/career/house_rules.h"
#include "common/rules/career/job_board.h"
#include "common/rules/career/play_rules.h"
#include "common/rules/flight/laser.h"
#include "common/rules/match/arena_kind.h"
#include "common/rules/match/duel_setup.h"
#include "common/rules/match/mode.h"

enum {
    PILOTS_MAX = 2000,
    SPECTATORS_MAX = 2000,
    SETTING_NAME_SIZE = 64,
    SETTING_TEXT_SIZE = 161,
    SETTING_SHORT_LIST_SIZE = 1024,
    SETTING_PATH_SIZE = 1024,
    SETTING_LIST_SIZE = 16384,
};

typedef struct {
    ServerMode mode;
    char name[SETTING_NAME_SIZE];
    char greeting[SETTING_TEXT_SIZE];
    char password[SETTING_NAME_SIZE];     /* empty: none is asked for */
    char allow[SETTING_LIST_SIZE];        /* keys and addresses between spaces; empty: everybody */
    bool is_private;                      /* the allow-list applies even if `allow` is empty */
    char owners[SETTING_SHORT_LIST_SIZE]; /* keys between spaces */
    char bind[SETTING_NAME_SIZE];
    int port;
    int max_pilots;
    int max_spectators;
    int max_per_address;
    int seed; /* 0: the host draws one */
} ServerSettings;

/* Whether only staff and those on the allow-list may join. */
static inline bool server_is_private(const ServerSettings *server)
{
    return server->is_private || server->allow[0];
}

typedef enum { PRESET_CLASSIC, PRESET_EVENING, PRESET_1984 } Preset;

typedef enum { SWITCH_BY_PRESET, SWITCH_ON, SWITCH_OFF } PresetSwitch;

/* The parts of the 1984 preset. See hard_rules.h. */
typedef struct {
    PresetSwitch additions; /* off, it overrides all of PlayRules and CommunityRules */
    PresetSwitch mass_lock, fast_station, fatal_docking, traffic_collides, missile_blast;
    PresetSwitch saved_games, linear_scanner;
} HardSettings;

/* Mostly what a new commander is given. */
typedef struct {
    Preset preset;
    HullId hull;
    int cash_cr;     /* -1: the preset's */
    LaserKind laser; /* LASER_NONE: the preset's */
    int missiles;
    char equipment[SETTING_TEXT_SIZE]; /* besides the preset's; names between spaces */
    int idle_seconds;
    int new_per_hour; /* commanders, from one address */
    bool busy_stations, misjumps;
    bool solo, training;
} UniverseSettings;

typedef struct {
    LaserKind laser;
    int missiles;
    bool ecm;
    int fill; /* AI pilots make up this many ships */
    int respawn_seconds;
    int protection_seconds;
    int score_limit, team_score_limit; /* kills; 0 for none */
    int time_limit_seconds;            /* 0 for none */
    bool lobby;
    int warm_up_seconds; /* 0 waits for everybody */
    bool record;
    int record_limit_mb;
    int fetch_kb_per_second;
    char rotation[SETTING_TEXT_SIZE]; /* modes between spaces; empty: the mode stays */
    ArenaKind arena;
    int skill; /* of the AI pilots: an index into SKILL_KEYS */
    bool own_hulls;
} MatchSettings;

typedef struct {
    int match_delay_seconds, universe_delay_seconds;
    char casters[SETTING_LIST_SIZE]; /* keys between spaces */
} WatchSettings;

typedef struct {
    FlownBy empty_seat;
    int best_of;
    int time_limit_seconds; /* 0 for none */
    int arena_radius;
    int ready_seconds;    /* 0 waits for ever */
    int overload_seconds; /* 0: lasers never grow stronger */
} DuelSettings;

typedef struct {
    int sign_up_seconds, wait_seconds;
} CupSettings;

typedef struct {
    bool lan, upnp, tcp, ipv6;
    char directory[SETTING_TEXT_SIZE], relay[SETTING_TEXT_SIZE]; /* empty: none */
    char address[SETTING_TEXT_SIZE]; /* that invitations start with; empty: the best known */
} NetworkSettings;

typedef struct {
    bool pages;
    /* Each of these is a list of words between spaces. */
    char names[SETTING_SHORT_LIST_SIZE];   /* by which a browser may ask for this server */
    char origins[SETTING_SHORT_LIST_SIZE]; /* of other websites whose pages may join */
    char proxies[SETTING_SHORT_LIST_SIZE]; /* whose forwarded addresses are believed */
} WebSettings;

typedef struct {
    int port; /* 0: off */
    char bind[SETTING_NAME_SIZE];
} MetricsSettings;

typedef struct {
    int minutes; /* 0: none are made */
    int keep;
} BackupSettings;

typedef enum { KICK_VOTES_AUTO, KICK_VOTES_ON, KICK_VOTES_OFF } KickVotes;

typedef struct {
    bool mode_votes;
    KickVotes kick_votes;
    int vote_after_minutes;
    int log_days, log_lines;
    char webhook[SETTING_PATH_SIZE]; /* a secret URL; empty: none */
} ModerationSettings;

typedef struct {
    char store_url[SETTING_PATH_SIZE]; /* may hold a password; empty: SQLite */
    char address[SETTING_TEXT_SIZE];   /* where clients reach this node; empty: its own */
    int lease_seconds;
} ClusterSettings;

typedef struct {
    ServerSettings server;
    ModerationSettings moderation;
    UniverseSettings universe;
    HouseRules rules; /* a hull_price_percent of 0: the preset's */
    HardSettings hard;
    PlayRules play;
    CommunityRules community;
    char jobs_file[SETTING_PATH_SIZE]; /* empty: none */
    HostJob host_jobs[HOST_JOBS_MAX];  /* not a setting: what that file held */
    MatchSettings match;
    DuelSettings duel;
    CupSettings cup;
    WatchSettings watch;
    BackupSettings backup;
    ClusterSettings cluster;
    NetworkSettings network;
    WebSettings web;
    MetricsSettings metrics;
    bool
        read_from_file; /* not a setting: whether a file has been read, so it must be at a reload */
} Settings;
