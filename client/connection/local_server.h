/* A server for games on this machine. It listens on a free loopback port unless its settings say
 * otherwise. It saves and stops when asked to, and also if the client dies.
 *
 * In a browser it is server/host/browser/main.c, which has no port. */
#pragma once

#include "common/base/error.h"
#include "proto/control/server_status.h"
#include "proto/transport/transport.h"

typedef struct LocalServer LocalServer;

/* Text for the player, in whole lines. */
typedef struct {
    char text[SERVER_MESSAGE_SIZE];
} ServerReport;

/* `settings` are SECTION.KEY=VALUE texts, ending with null. A failure shows in the next poll. */
LocalServer *local_server_start(const char *data_folder, const char *const *settings);

typedef struct {
    const char *file;    /* a save from the original game */
    const char *key;     /* the player's public key, as text */
    const char *name;    /* for the commander */
    const char *setting; /* SECTION.KEY=VALUE, for the rules that value their cargo and ship */
} LocalImport;

/* Starts a server that only imports a commander into the data folder, and then finishes. */
LocalServer *local_server_start_import(const char *data_folder, const LocalImport *import);

/* Call it every frame. It never waits. Once the server has ended and released its data folder, it
 * returns false with a message for the player. */
bool local_server_poll(LocalServer *server, Error *error);

/* As of the last poll. Once a poll has returned false, the phase is finished or failed. */
const ServerStatus *local_server_status(const LocalServer *server);

/* For LinkOptions.local. It is null if the server is reached at its port on loopback instead. */
Transport *local_server_listener(const LocalServer *server);

/* Asks it to save and stop, and returns at once. Keep polling to learn when it has. */
void local_server_request_stop(LocalServer *server);

/* Asks it to save and stop, waits for that, and frees it. Takes null too. */
void local_server_stop(LocalServer *server);
