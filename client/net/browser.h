/* Finds games: on the LAN by broadcast, in directories, and at addresses that the player has kept.
 * Nothing blocks. A server is sent a query only when it is on the LAN, kept, or looked at. */
#pragma once

#include "client/net/directories.h"

typedef enum {
    SOURCE_LAN,
    SOURCE_DIRECTORY,
    SOURCE_FAVOURITE,
    SOURCE_RECENT,
    SOURCE_COUNT
} GameSource;

typedef struct {
    char address[SERVER_ADDRESS_TEXT_SIZE]; /* to join it by */
    Address found;                          /* its port is 0 until the name has been looked up */
    Lookup *lookup;
    bool known; /* `advert` holds something */
    Advert advert;
    double asked_s;
    int ping_ms; /* -1 until it has answered */
} FoundGame;

typedef struct {
    FoundGame *games;
    int count, capacity;
} GameList;

/* One directory's pages, fetched a few at a time and asked for again if they are lost. */
typedef struct {
    int page_count;
    bool have[LISTINGS_MAX / LISTINGS_PER_PAGE + 1];
    int next;
} PageFetch;

typedef struct {
    ENetSocket socket;
    uint32_t token;
    double now_s, broadcast_s, fetched_s;
    GameList lists[SOURCE_COUNT];
    Directories directories;
    PageFetch fetches[DIRECTORIES_MAX];
} Browser;

/* Each argument is addresses between spaces. */
void browser_open(Browser *browser, const char *directories, const char *favourites,
                  const char *recent);
void browser_close(Browser *browser);

/* Every frame. Games move within their list, so keep no pointer to one. */
void browser_update(Browser *browser, double now_s);

/* Every frame, for each game on the screen: keeps its ping and its figures fresh. */
void browser_look_at(Browser *browser, FoundGame *game);

/* Replaces the favourites. */
void browser_set_favourites(Browser *browser, const char *favourites);
