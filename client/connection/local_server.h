/* A server for games on this machine: witchspace-server, from beside the client, run as a child.
 * It listens on a free loopback port unless its settings say otherwise, and never outlives us. */
#pragma once

#include "common/base/error.h"

typedef struct LocalServer LocalServer;

/* Whole lines of what a server has said, as many as fit. */
typedef struct {
    char text[900];
} ServerReport;

/* `settings` are SECTION.KEY=VALUE texts, ending with NULL. A failure shows in the next poll.
 * server.password is kept off the command line. */
LocalServer *local_server_start(const char *data_folder, const char *const *settings);

/* Asks it to save and stop, and waits for that. Takes NULL too. */
void local_server_stop(LocalServer *server);

/* Reads its log; call it every frame. Returns false once the server has gone. */
bool local_server_poll(LocalServer *server, Error *error);

/* What it has last said about how friends can join, a sentence a line. */
ServerReport local_server_invitations(const LocalServer *server);

/* Starts the server program for an errand, such as an import. `flags` ends with NULL. */
LocalServer *local_server_start_errand(const char *data_folder, const char *const *flags);

/* Once a poll has found it gone: true if the errand succeeded. `report` is what it said. */
bool local_server_errand_outcome(LocalServer *server, ServerReport *report);

/* 0 until it is listening. */
int local_server_port(const LocalServer *server);
