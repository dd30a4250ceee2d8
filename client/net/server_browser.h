/* Finds games: on the LAN by broadcast, in directories, and at addresses that the player has kept.
 * Nothing blocks. A server is sent a query only when it is on the LAN or on the screen. */
#pragma once

#include "client/net/directories.h"
#include "common/base/text.h"

typedef enum {
    SOURCE_LAN,
    SOURCE_DIRECTORY,
    SOURCE_FAVOURITE,
    SOURCE_RECENT,
    SOURCE_COUNT
} GameSource;

typedef struct {
    char address[SERVER_ADDRESS_TEXT_SIZE]; /* for joining it */
    Address found;                          /* its port is 0 until the name has been looked up */
    Lookup *lookup;
    bool known; /* `info` is set */
    ServerInfo info;
    double asked_s;
    int unanswered; /* queries in a row */
    int ping_ms;    /* -1 until it has answered */
} FoundGame;

/* The progress of a query to a game or a directory. */
typedef enum {
    QUERY_LOOKING_UP,
    QUERY_NO_SUCH_HOST,
    QUERY_ASKING,
    QUERY_SILENT,
    QUERY_ANSWERED
} QueryStatus;

typedef struct {
    FoundGame *games;
    int count, capacity;
} GameList;

/* One directory's pages, fetched a few at a time and asked for again if they are lost. */
typedef struct {
    int page_count;
    bool have[LISTINGS_MAX / LISTINGS_PER_PAGE + 1];
    int next;
    int unanswered; /* requests in a row */
} PageFetch;

typedef struct {
    UdpSocket *socket; /* NULL if none could be opened */
    uint32_t token;
    double now_s, broadcast_s, fetched_s;
    GameList lists[SOURCE_COUNT];
    Directories directories;
    PageFetch fetches[DIRECTORIES_MAX];
    Listing *listings; /* in order of arrival; the directories' list is made from them */
    int listing_count, listing_capacity;
    bool list_outdated;
    double refreshed_s;
    char wanted[FOLDED_NAME_SIZE];
} ServerBrowser;

/* Each argument is a list of addresses separated by spaces. */
void server_browser_open(ServerBrowser *browser, const char *directories, const char *favourites,
                         const char *recent);
void server_browser_close(ServerBrowser *browser);

/* Call it every frame. Games move within their list, so keep no pointer to one. */
void server_browser_update(ServerBrowser *browser, double now_s);

/* Handles one packet, as server_browser_update does for each that arrives. `context` is the
 * browser. */
DiscoveryHandler server_browser_receive;

/* Call it every frame for each game on the screen, to keep its ping and details fresh. */
void server_browser_query(ServerBrowser *browser, FoundGame *game);

/* Fetches the list afresh, from these directories. */
void server_browser_refresh(ServerBrowser *browser, const char *directories);

/* Narrows the directories' list to the games with this text in their name or mode. */
void server_browser_filter(ServerBrowser *browser, const char *text);

QueryStatus server_browser_game_status(const FoundGame *game);

/* QUERY_ANSWERED once its whole list has come. */
QueryStatus server_browser_directory_status(const ServerBrowser *browser, int directory);

/* Replaces the favourites. */
void server_browser_set_favourites(ServerBrowser *browser, const char *favourites);
