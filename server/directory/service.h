/* Runs a directory on its sockets: UDP for the list, and TCP on the same port number for the relay
 * and the browser client. */
#pragma once

#include "server/core/settings.h"
#include "server/directory/relay.h"

typedef struct {
    Address local; /* an IP address of all zeros means every one */
    RelayLimits relay;
    WebSettings web;
} DirectoryOptions;

/* Returns true once a signal has stopped it. */
bool directory_service_run(const DirectoryOptions *options, Error *error);
