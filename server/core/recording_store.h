/* How the rules save recordings and offer them for download without touching a file. No call waits.
 * A game whose RecordingStore is all zeros records nothing. */
#pragma once

#include "proto/messages/message.h"

/* A label has only letters, digits and hyphens. */
enum { RECORDING_LABEL_SIZE = 42 };

typedef struct {
    /* One recording at a time. `begin` makes a file's name out of the label, and
     * `write` copies its bytes. */
    void (*begin)(void *context, const char *label, char name[RECORDING_NAME_SIZE]);
    void (*write)(void *context, const uint8_t *bytes, size_t size);
    void (*end)(void *context);
    /* Answers a player's request for a list or a recording, possibly later. */
    void (*lend)(void *context, uint32_t player_id, const Message *request);
    void *context;
} RecordingStore;

/* One recording may use the disk limit divided by this. A longer match continues in a new one. */
enum { RECORDINGS_IN_LIMIT = 4 };
