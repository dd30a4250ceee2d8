#include "server/host/settings.h"

#include <limits.h>
#include <stdint.h>
#include <string.h>

#include "common/base/options_print.h"
#include "common/base/text.h"
#include "common/base/util.h"
#include "proto/link/server_address.h"
#include "proto/messages/match.h"
#include "proto/messages/watch.h"
#include "server/instance/webhook_format.h"
#include "server/instance/who.h"
#include "server/modes/universe/preset.h"
#include "server/store/postgres_backend.h"
#include "server/web/access.h"

static const char *const SEAT_FILLERS[FLOWN_BY_COUNT] = {"wait", "novice", "veteran", "ace"};
static const char *const LASERS[] = {
    [LASER_PULSE] = "pulse",
    [LASER_BEAM] = "beam",
    [LASER_MILITARY] = "military",
    [LASER_MINING] = "mining",
};
static const char *const STARTING_LASERS[] = {
    [LASER_NONE] = "preset",       [LASER_PULSE] = "pulse",   [LASER_BEAM] = "beam",
    [LASER_MILITARY] = "military", [LASER_MINING] = "mining",
};
static const char *const KICK_VOTES[] = {
    [KICK_VOTES_AUTO] = "auto", [KICK_VOTES_ON] = "on", [KICK_VOTES_OFF] = "off"};
static const char *const PRESETS[] = {
    [PRESET_CLASSIC] = "classic", [PRESET_EVENING] = "evening", [PRESET_1984] = "1984"};
static const char *const PRESET_SWITCHES[] = {
    [SWITCH_BY_PRESET] = "preset", [SWITCH_ON] = "true", [SWITCH_OFF] = "false"};
static const char *const PVP_RULES[] = {
    [PVP_OPEN] = "open", [PVP_ANARCHY] = "anarchy", [PVP_OFF] = "off"};
static const char *const HULLS[] = {
    [HULL_COBRA_MK3] = "cobra_mk3",   [HULL_ADDER] = "adder",
    [HULL_GECKO] = "gecko",           [HULL_MORAY] = "moray",
    [HULL_COBRA_MK1] = "cobra_mk1",   [HULL_FER_DE_LANCE] = "fer_de_lance",
    [HULL_PYTHON] = "python",         [HULL_BOA] = "boa",
    [HULL_ANACONDA] = "anaconda",     [HULL_ASP] = "asp",
    [HULL_SIDEWINDER] = "sidewinder", [HULL_KRAIT] = "krait",
    [HULL_MAMBA] = "mamba",
};

_Static_assert(COUNT_OF(HULLS) == HULL_COUNT, "a new hull needs a name for universe.hull");

static bool check_address(const char *text, Error *error)
{
    return ip_from_text(&(IpAddress){0}, text) ||
           error_set(error, "'%s' is not an IP address such as 127.0.0.1 or ::1", text);
}

static bool check_plain(const char *text, Error *error)
{
    return text_is_plain(text, strlen(text)) ||
           error_set(error, "it must be UTF-8 text without control characters");
}

static bool check_server_address(const char *text, Error *error)
{
    return !*text || server_address_parse(&(ServerAddress){0}, text) ||
           error_set(error, "'%s' is not an address such as example.org or 192.0.2.1:19841", text);
}

static bool check_match_mode(const char *text, Error *error)
{
    return match_mode_parse(text, &(ServerMode){0}, error);
}

static bool check_key(const char *text, Error *error)
{
    return public_key_from_text(&(PublicKey){0}, text) ||
           error_set(error, "'%s' is not a player's key of 64 hexadecimal digits", text);
}

static bool check_who(const char *text, Error *error)
{
    return who_parse(&(Who){0}, text, error);
}

static bool check_webhook(const char *text, Error *error)
{
    return !*text || webhook_url_parse(&(WebTarget){0}, text, error);
}

static bool check_store_url(const char *text, Error *error)
{
    return !*text || postgres_check_url(text, error);
}

/* After changing a row, run `cmake --build build --target settings-docs`. */
static const Option ROWS[] = {
    {"server.mode", OPTION_CHOICE(Settings, server.mode, MODE_KEYS), .by_default = "universe",
     .help = "The game that is played."},
    {"server.name", OPTION_TEXT(Settings, server.name), .check = check_plain,
     .by_default = "Witchspace", .live = true, .help = "The name that players see."},
    {"server.greeting", OPTION_TEXT(Settings, server.greeting), .check = check_plain, .live = true,
     .help = "Shown to everybody who joins."},
    {"server.password", OPTION_TEXT(Settings, server.password), .check = check_plain, .live = true,
     .restricts_access = true,
     .help = "Asked of everybody who joins, unless it is empty. WITCHSPACE_PASSWORD also sets it, "
             "but --set does not."},
    {"server.allow", OPTION_LIST(Settings, server.allow), .check = check_who, .live = true,
     .restricts_access = true,
     .help = "Keys, IP addresses and ranges for the allow-list. If there are any, the server is "
             "private."},
    {"server.private", OPTION_SWITCH(Settings, server.is_private), .by_default = "false",
     .live = true,
     .help = "Whether only staff and those on the allow-list may join. witchspace-ctl allow adds "
             "to it."},
    {"server.owners", OPTION_LIST(Settings, server.owners), .check = check_key, .live = true,
     .help = "The keys of owners, besides those made with witchspace-ctl role."},
    {"server.bind", OPTION_TEXT(Settings, server.bind), .by_default = "0.0.0.0",
     .check = check_address,
     .help =
         "The address to listen on. 0.0.0.0 is every interface. An IPv6 address takes only TCP."},
    {"server.port", OPTION_INTEGER(Settings, server.port, 0, UINT16_MAX), .by_default = "19840",
     .help = "The port, for both UDP and TCP. 0 takes any free one."},
    {"server.max_pilots", OPTION_INTEGER(Settings, server.max_pilots, 1, PILOTS_MAX),
     .by_default = "64", .help = "How many people may fly at once."},
    {"server.max_spectators", OPTION_INTEGER(Settings, server.max_spectators, 0, SPECTATORS_MAX),
     .by_default = "64", .help = "How many people may watch at once. 0 forbids watching."},
    {"server.max_per_address", OPTION_INTEGER(Settings, server.max_per_address, 1, PILOTS_MAX),
     .by_default = "40", .live = true,
     .help = "Connections from one address, such as a club's router. Loopback has no limit."},
    {"server.seed", OPTION_INTEGER(Settings, server.seed, 0, INT_MAX), .by_default = "0",
     .help = "Where the game's random numbers start. 0 draws a new seed at every start."},

    {"moderation.mode_votes", OPTION_SWITCH(Settings, moderation.mode_votes), .by_default = "true",
     .live = true, .help = "Whether pilots in a match may vote to change its mode."},
    {"moderation.kick_votes", OPTION_CHOICE(Settings, moderation.kick_votes, KICK_VOTES),
     .by_default = "auto", .live = true,
     .help = "Whether pilots may vote somebody out. Auto is off in a universe and during a "
             "cup, and otherwise on."},
    {"moderation.vote_after_minutes",
     OPTION_INTEGER(Settings, moderation.vote_after_minutes, 0, 600), .by_default = "5",
     .live = true,
     .help = "How long a pilot must have been connected to have a say in a kick vote."},
    {"moderation.log_days", OPTION_INTEGER(Settings, moderation.log_days, 1, 3650),
     .by_default = "30", .live = true,
     .help = "How long public chat, reports and the acts of staff are kept."},
    {"moderation.log_lines", OPTION_INTEGER(Settings, moderation.log_lines, 100, 1000000),
     .by_default = "100000", .live = true,
     .help = "The most lines that are kept of each of those three. The oldest go first."},
    {"moderation.webhook", OPTION_TEXT(Settings, moderation.webhook), .check = check_webhook,
     .live = true, .restricts_access = true,
     .help = "A Discord webhook's URL, which is sent joins, public chat, news and results. "
             "WITCHSPACE_WEBHOOK also sets it, but --set does not."},

    {"universe.preset", OPTION_CHOICE(Settings, universe.preset, PRESETS), .by_default = "classic",
     .live = true,
     .help = "Classic starts with 100 Cr and a pulse laser. Evening gives 5,000 Cr, a beam laser, "
             "E.C.M., scoops and a docking computer, and sells hulls at a tenth. 1984 is Classic "
             "with none of the additions, and with the original's hard edges."},
    {"universe.hull", OPTION_CHOICE(Settings, universe.hull, HULLS), .by_default = "cobra_mk3",
     .live = true, .help = "A new commander's ship."},
    {"universe.cash", OPTION_INTEGER(Settings, universe.cash_cr, -1, INT_MAX), .by_default = "-1",
     .live = true, .help = "A new commander's credits. -1 takes the preset's."},
    {"universe.laser", OPTION_CHOICE(Settings, universe.laser, STARTING_LASERS),
     .by_default = "preset", .live = true, .help = "A new commander's front laser."},
    {"universe.missiles", OPTION_INTEGER(Settings, universe.missiles, 0, MISSILES_MAX),
     .by_default = "3", .live = true,
     .help = "A new commander's missiles, as far as the hull has racks."},
    {"universe.equipment", OPTION_LIST(Settings, universe.equipment), .check = preset_check_fitting,
     .live = true,
     .help = "What a new commander has besides the preset's. Any of " FITTING_SETTING_NAMES
             "separated by spaces."},
    {"universe.busy_stations", OPTION_SWITCH(Settings, universe.busy_stations),
     .by_default = "false", .live = true,
     .help = "Whether stations try to send out a ship every few seconds, rather than about once a "
             "minute."},
    {"universe.misjumps", OPTION_SWITCH(Settings, universe.misjumps), .by_default = "true",
     .live = true,
     .help = "Whether about one hyperspace jump in 85 goes wrong, and ends among Thargoids."},
    {"universe.idle_seconds", OPTION_INTEGER(Settings, universe.idle_seconds, 0, 86400),
     .by_default = "120", .live = true,
     .help = "When the server is full, a newcomer takes the place of a docked pilot who has been "
             "idle this long. The address with the most connections gives way first."},
    {"universe.new_per_hour", OPTION_INTEGER(Settings, universe.new_per_hour, 1, 100000),
     .by_default = "40", .live = true,
     .help = "New commanders from one address, at once and then in each hour. Loopback has no "
             "limit."},
    {"universe.solo", OPTION_SWITCH(Settings, universe.solo), .by_default = "false",
     .help = "Lets a pilot who is alone on the server pause the game."},
    {"universe.training", OPTION_SWITCH(Settings, universe.training), .by_default = "false",
     .help = "Lets a pilot who is alone on the server ask for the combat demo and for lessons, "
             "which replace their commander."},

    {"rules.pvp", OPTION_CHOICE(Settings, rules.pvp, PVP_RULES), .by_default = "open", .live = true,
     .help = "Where pilots can hurt each other, outside safe zones: anywhere, only in Anarchies, "
             "or nowhere."},
    {"rules.novice_points", OPTION_INTEGER(Settings, rules.novice_points, 0, NOVICE_POINTS_MAX),
     .by_default = "8", .live = true,
     .help = "With fewer kill points, a commander can neither hurt nor be hurt by pilots."},
    {"rules.hull_price_percent",
     OPTION_INTEGER(Settings, rules.deals.hull_price_percent, 0, HULL_PRICE_PERCENT_MAX),
     .by_default = "0", .live = true,
     .help = "Scales the prices and trade-ins of hulls. 0 takes the preset's."},
    {"rules.iff", OPTION_SWITCH(Settings, rules.deals.iff_sold), .by_default = "true", .live = true,
     .help = "Whether stations sell the I.F.F. unit."},
    {"rules.encounters", OPTION_SWITCH(Settings, rules.encounters), .by_default = "true",
     .live = true,
     .help = "Whether traders, pirates, police and rocks turn up. Without them the missions cannot "
             "be done."},
    {"rules.neutral_hunters", OPTION_SWITCH(Settings, rules.neutral_hunters), .by_default = "true",
     .live = true, .help = "Whether bounty hunters leave pilots with a light record alone."},
    {"rules.missiles_wound", OPTION_SWITCH(Settings, rules.missiles_wound), .by_default = "true",
     .live = true, .help = "Whether a strong AI ship can survive a missile."},
    {"rules.scattered_spawns", OPTION_SWITCH(Settings, rules.scattered_spawns),
     .by_default = "true", .live = true,
     .help = "Whether AI ships turn up all over the sky ahead, rather than at the classic spots."},
    {"rules.mass_lock", OPTION_CHOICE(Settings, hard.mass_lock, PRESET_SWITCHES),
     .by_default = "preset", .live = true,
     .help = "Whether any AI ship, the safe zone or a planet ahead blocks the in-system jump. On "
             "in 1984."},
    {"rules.fast_station", OPTION_CHOICE(Settings, hard.fast_station, PRESET_SWITCHES),
     .by_default = "preset", .live = true,
     .help =
         "Whether stations turn at the original's rate, for hulls that can follow it. On in 1984."},
    {"rules.fatal_docking", OPTION_CHOICE(Settings, hard.fatal_docking, PRESET_SWITCHES),
     .by_default = "preset", .live = true,
     .help = "Whether a failed docking kills, rather than bounces. On in 1984."},
    {"rules.traffic_collides", OPTION_CHOICE(Settings, hard.traffic_collides, PRESET_SWITCHES),
     .by_default = "preset", .live = true,
     .help = "Whether ships that are docking or leaving can hit pilots. On in 1984."},
    {"rules.missile_blast", OPTION_CHOICE(Settings, hard.missile_blast, PRESET_SWITCHES),
     .by_default = "preset", .live = true,
     .help = "Whether a missile hurts pilots who are close when it explodes. On in 1984."},
    {"rules.saved_games", OPTION_CHOICE(Settings, hard.saved_games, PRESET_SWITCHES),
     .by_default = "preset", .live = true,
     .help = "With universe.solo: whether a new commander saves when docked, and returns to that "
             "save on death. On in 1984."},
    {"rules.linear_scanner", OPTION_CHOICE(Settings, hard.linear_scanner, PRESET_SWITCHES),
     .by_default = "preset", .live = true,
     .help = "Whether players who have not chosen a scanner get the original's. On in 1984."},
    {"rules.additions", OPTION_CHOICE(Settings, hard.additions, PRESET_SWITCHES),
     .by_default = "preset", .live = true,
     .help = "False turns off all of the switches below in this section. Off in 1984."},
    {"rules.markets", OPTION_SWITCH(Settings, community.markets), .by_default = "true",
     .live = true, .help = "Whether trade moves prices, so that a worn route pays less."},
    {"rules.events", OPTION_SWITCH(Settings, community.events), .by_default = "true", .live = true,
     .help = "Whether famines, sieges and other shared events break out near the pilots."},
    {"rules.news", OPTION_SWITCH(Settings, community.news), .by_default = "true", .live = true,
     .help = "Whether events, promotions, murders and records are reported."},
    {"rules.gifts", OPTION_SWITCH(Settings, community.gifts), .by_default = "true", .live = true,
     .help = "Whether commanders can post each other cash and cargo that they have earned."},
    {"rules.mail", OPTION_SWITCH(Settings, community.mail), .by_default = "true", .live = true,
     .help = "Whether commanders can post each other words."},
    {"rules.friends", OPTION_SWITCH(Settings, community.friends), .by_default = "true",
     .live = true,
     .help =
         "Whether wings last between logins, and pilots can jump to a wingmate or call for fuel."},
    {"rules.jobs", OPTION_SWITCH(Settings, play.jobs), .by_default = "true", .live = true,
     .help = "Whether stations have a board of jobs."},
    {"rules.jobs_file", OPTION_TEXT(Settings, jobs_file), .live = true,
     .help =
         "A file of your own jobs. A relative path starts from the folder of the settings file."},
    {"rules.places", OPTION_SWITCH(Settings, play.places), .by_default = "true", .live = true,
     .help = "Whether systems have asteroid fields, pirate haunts, trade lanes and hermits."},
    {"rules.beginners", OPTION_SWITCH(Settings, play.beginners), .by_default = "true", .live = true,
     .help = "Whether trips are eventful, beginners meet light opposition, pirates break off for "
             "dropped cargo, and the issued hull gains trade-in value."},
    {"rules.named_pirates", OPTION_SWITCH(Settings, play.named_pirates), .by_default = "true",
     .live = true, .help = "Whether pirates with names and big bounties turn up by chance."},
    {"rules.pack_tactics", OPTION_SWITCH(Settings, play.pack_tactics), .by_default = "true",
     .live = true, .help = "Whether packs of pirates do more than charge."},
    {"rules.wing_pay", OPTION_SWITCH(Settings, play.wing_pay), .by_default = "true", .live = true,
     .help = "Whether a kill pays in full each wingmate who fought, rather than being split among "
             "all in range."},
    {"rules.refits", OPTION_SWITCH(Settings, play.refits), .by_default = "true", .live = true,
     .help = "Whether stations sell refits."},

    {"match.rotation", OPTION_LIST(Settings, match.rotation), .check = check_match_mode,
     .live = true,
     .help = "Modes to play in turn, a round or a series of each. The first 16 count. Empty keeps "
             "one mode."},
    {"match.arena", OPTION_CHOICE(Settings, match.arena, ARENA_KEYS), .by_default = "open",
     .live = true, .help = "What stands in the arena, from the next round."},
    {"match.own_hulls", OPTION_SWITCH(Settings, match.own_hulls), .by_default = "false",
     .live = true,
     .help =
         "Whether each hull has its own speed, handling, shields and size, and pilots pick one."},
    {"match.skill", OPTION_CHOICE(Settings, match.skill, SKILL_KEYS), .by_default = "veteran",
     .live = true, .help = "How well the AI pilots who fill a match fly."},
    {"match.laser", OPTION_CHOICE(Settings, match.laser, LASERS), .by_default = "military",
     .live = true, .help = "The laser that ships start with."},
    {"match.missiles", OPTION_INTEGER(Settings, match.missiles, 0, 4), .by_default = "3",
     .live = true, .help = "The missiles that ships start with."},
    {"match.ecm", OPTION_SWITCH(Settings, match.ecm), .by_default = "false", .live = true,
     .help = "Whether ships carry an E.C.M."},
    {"match.fill", OPTION_INTEGER(Settings, match.fill, 0, 64), .by_default = "4", .live = true,
     .help = "AI pilots fill any match but a duel to this many ships while a person is there."},
    {"match.respawn_seconds", OPTION_INTEGER(Settings, match.respawn_seconds, 0, 60),
     .by_default = "3", .live = true, .help = "The wait between a death and a new ship."},
    {"match.protection_seconds", OPTION_INTEGER(Settings, match.protection_seconds, 0, 60),
     .by_default = "10", .live = true,
     .help = "How long a new ship cannot be hurt, unless it fires."},
    {"match.score_limit", OPTION_INTEGER(Settings, match.score_limit, 0, 100000),
     .by_default = "20", .live = true, .help = "The kills that win a deathmatch. 0 is no limit."},
    {"match.team_score_limit", OPTION_INTEGER(Settings, match.team_score_limit, 0, 100000),
     .by_default = "30", .live = true, .help = "The kills that win a team game. 0 is no limit."},
    {"match.time_limit_seconds", OPTION_INTEGER(Settings, match.time_limit_seconds, 0, 86400),
     .by_default = "600", .live = true,
     .help = "The length of a deathmatch or team game. 0 is no limit."},
    {"match.lobby", OPTION_SWITCH(Settings, match.lobby), .by_default = "false", .live = true,
     .help =
         "Whether each deathmatch or team game waits, in a warm-up, for its pilots to be ready."},
    {"match.warm_up_seconds", OPTION_INTEGER(Settings, match.warm_up_seconds, 0, 3600),
     .by_default = "60", .live = true,
     .help = "The longest warm-up. 0 waits until everybody is ready."},
    {"match.record", OPTION_SWITCH(Settings, match.record), .by_default = "false", .live = true,
     .help = "Whether each match is written to recordings/ in the data folder."},
    {"match.record_limit_mb", OPTION_INTEGER(Settings, match.record_limit_mb, 1, 16000),
     .by_default = "1024", .live = true,
     .help = "The megabytes that recordings may take up. The oldest are deleted to make room."},
    {"match.fetch_kb_per_second", OPTION_INTEGER(Settings, match.fetch_kb_per_second, 16, 480),
     .by_default = "64", .live = true,
     .help = "The kilobytes a second that players fetching recordings are sent, all together."},

    {"duel.empty_seat", OPTION_CHOICE(Settings, duel.empty_seat, SEAT_FILLERS),
     .by_default = "veteran",
     .help = "The AI pilot who is offered for a seat that nobody holds, or wait for none."},
    {"duel.best_of", OPTION_INTEGER(Settings, duel.best_of, 1, BEST_OF_MAX), .by_default = "1",
     .help = "A series goes to whoever first wins more than half of this many rounds."},
    {"duel.time_limit_seconds", OPTION_INTEGER(Settings, duel.time_limit_seconds, 0, 86400),
     .by_default = "300", .live = true,
     .help = "After this long a round goes to whoever has dealt more damage. 0 is no limit."},
    {"duel.arena_radius", OPTION_INTEGER(Settings, duel.arena_radius, 1000, 40000),
     .by_default = "16000", .live = true,
     .help = "Ships lose energy beyond this distance from the start."},
    {"duel.ready_seconds", OPTION_INTEGER(Settings, duel.ready_seconds, 0, 3600),
     .by_default = "60", .live = true,
     .help = "While others queue, a pilot who is not ready in this time loses their seat. 0 waits "
             "for ever."},
    {"duel.overload_seconds", OPTION_INTEGER(Settings, duel.overload_seconds, 0, 86400),
     .by_default = "30", .live = true,
     .help = "After this long lasers do double damage, and more every 5 s. 0 is never."},

    {"cup.sign_up_seconds", OPTION_INTEGER(Settings, cup.sign_up_seconds, 1, 86400),
     .by_default = "120", .live = true,
     .help = "How long a cup takes sign-ups before it is drawn."},
    {"cup.wait_seconds", OPTION_INTEGER(Settings, cup.wait_seconds, 1, 3600), .by_default = "120",
     .live = true,
     .help =
         "How long each round of a cup waits for its pilots. Then it starts, or is a walkover."},

    {"watch.match_delay_seconds",
     OPTION_INTEGER(Settings, watch.match_delay_seconds, 0, WATCH_DELAY_SECONDS_MAX),
     .by_default = "10",
     .help = "How far behind a match its spectators are kept. With 0, a pilot can read a rival's "
             "dials in a second window."},
    {"watch.universe_delay_seconds",
     OPTION_INTEGER(Settings, watch.universe_delay_seconds, 0, WATCH_DELAY_SECONDS_MAX),
     .by_default = "30", .help = "How far behind a universe its spectators are kept."},
    {"watch.casters", OPTION_LIST(Settings, watch.casters), .check = check_key, .live = true,
     .help = "The keys of those who watch with no delay, from the next time that they join."},

    {"backup.minutes", OPTION_INTEGER(Settings, backup.minutes, 0, 525600), .by_default = "360",
     .live = true, .help = "The time between automatic backups. 0 makes none."},
    {"backup.keep", OPTION_INTEGER(Settings, backup.keep, 1, 1000), .by_default = "12",
     .live = true, .help = "How many automatic backups are kept. The oldest go first."},

    {"store.url", OPTION_TEXT(Settings, cluster.store_url), .check = check_store_url,
     .help = "A PostgreSQL database to keep the store in, which several servers can share. Empty "
             "uses SQLite in the data folder. WITCHSPACE_STORE_URL also sets it."},

    {"cluster.address", OPTION_TEXT(Settings, cluster.address), .check = check_server_address,
     .help = "Where clients reach this node of a shared universe: HOST:PORT or https://HOST. Empty "
             "takes network.address, or else this machine's own."},
    {"cluster.lease_seconds", OPTION_INTEGER(Settings, cluster.lease_seconds, 3, 300),
     .by_default = "15",
     .help = "How long a node may be out of touch with the database before the others take over "
             "its pilots."},

    {"network.tcp", OPTION_SWITCH(Settings, network.tcp), .by_default = "true",
     .help = "Also listens on TCP, for browsers and for players whose network blocks UDP."},
    {"network.ipv6", OPTION_SWITCH(Settings, network.ipv6), .by_default = "true",
     .help = "Whether \"every interface\" includes IPv6, which a router may not shield as it does "
             "IPv4."},
    {"network.lan", OPTION_SWITCH(Settings, network.lan), .by_default = "true",
     .help = "Answers players on the local network who are looking for games."},
    {"network.directory", OPTION_TEXT(Settings, network.directory), .check = check_server_address,
     .help = "A directory, HOST or HOST:PORT, to be listed in publicly. Empty announces nothing."},
    {"network.relay", OPTION_TEXT(Settings, network.relay), .check = check_server_address,
     .help =
         "A directory that carries the game for players who cannot reach it. It does not list it."},
    {"network.address", OPTION_TEXT(Settings, network.address), .check = check_server_address,
     .help =
         "Where invitations send players first: HOST, HOST:PORT or https://HOST. Empty finds one."},
    {"network.upnp", OPTION_SWITCH(Settings, network.upnp), .by_default = "false",
     .help = "Asks the router to forward the game's UDP and TCP port while the server runs."},

    {"web.pages", OPTION_SWITCH(Settings, web.pages), .by_default = "true", .live = true,
     .help = "Serves the front page, its JSON and the browser client. Without them, players can "
             "still join by TCP."},
    {"web.names", OPTION_LIST(Settings, web.names), .check = web_check_name, .live = true,
     .help = "The names by which a browser may ask for this server, such as game.example.org. IP "
             "addresses and localhost always work."},
    {"web.origins", OPTION_LIST(Settings, web.origins), .check = web_check_origin, .live = true,
     .help = "Other websites whose pages may join this game, such as https://example.org."},
    {"web.proxies", OPTION_LIST(Settings, web.proxies), .check = web_check_proxy, .live = true,
     .help = "The addresses or ranges of your reverse proxies. Only their X-Forwarded-For is "
             "believed."},

    {"metrics.port", OPTION_INTEGER(Settings, metrics.port, 0, UINT16_MAX), .by_default = "0",
     .help = "The TCP port that serves /metrics, for Prometheus, and /health. 0 serves neither."},
    {"metrics.bind", OPTION_TEXT(Settings, metrics.bind), .by_default = "127.0.0.1",
     .check = check_address, .help = "The address that they are served on."},
};

const OptionTable settings_table = {ROWS, COUNT_OF(ROWS)};

Settings settings_default(void)
{
    Settings settings = {0};
    options_reset(&settings_table, &settings);
    return settings;
}

void settings_write_ini(const Settings *settings, TextBuffer *output)
{
    text_buffer_puts(
        output,
        "# Settings for witchspace-server. Defaults are commented out: remove the # to change "
        "one.\n"
        "# Check the file with `witchspace-server --config FILE --check-config`.\n");
    options_write_ini(&settings_table, settings, output);
}

void settings_write_manual(TextBuffer *output)
{
    text_buffer_puts(
        output,
        "# Server settings\n\n"
        "<!-- Written by `witchspace-server --print-manual` from server/host/settings.c. -->\n\n"
        "The server reads `witchspace.ini` in its data folder, or the file given with `--config`;\n"
        "[deploy/witchspace.ini](../../deploy/witchspace.ini) is an example. "
        "`--set SECTION.KEY=VALUE` overrides the file,\n"
        "and `--check-config` checks both and exits.\n\n"
        "The file is UTF-8, in lines of up to 20,000 bytes. Letter case in keys and choices does "
        "not matter.\n"
        "A comment is a line that starts with `#` or `;`, or whatever follows a space and a `;`.\n"
        "Double quotes keep text whole: `greeting = \"Be nice ;) no camping\"`. If the text itself "
        "holds a quote, a space\n"
        "and a `;` in a row, put three quotes on each side.\n\n"
        "The server warns about unquoted text that has a comment after it, in case the comment was "
        "meant as text.\n"
        "It refuses a `password` written that way, and an `allow` line whose entries are all in "
        "the comment.\n\n"
        "`witchspace-ctl reload`, or SIGHUP, applies the settings marked live. "
        "The others need a restart.\n"
        "If the file has a mistake, has gone or cannot be read, a reload changes nothing.\n");
    options_write_manual(&settings_table, output);
}
