/* How the client is to start, as the command line gives it. */
#pragma once

#include "client/connection/connection.h"

typedef struct {
    Destination destination; /* an empty address shows the title, an empty name is the profile's */
    const char *profile, *script, *replay; /* paths; NULL if not given */
    int width, height;
    int replay_from_s;
    TransportChoice transport;
    bool split, first_run;
    char second_name[NAME_SIZE];
} AppOptions;

/* Ends the program after --help or --version, and with a message after a wrong argument. */
AppOptions app_options_parse(char **argv);

/* Whether the client goes straight into a game or a recording. */
bool app_options_skip_title(const AppOptions *options);
