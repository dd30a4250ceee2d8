/* Records every packet that crosses one machine's interfaces, in a test's own network. */
#pragma once

#include <stdbool.h>

#include "tests/support/network.h"

typedef struct {
    int socket;
    void *frames;
} Capture;

/* The machine is entered. */
Capture capture_start(Machine machine);

/* Whether any packet so far has held the text. It fails the test if a packet was missed. */
bool capture_holds(Capture capture, const char *text);

void capture_end(Capture capture);
