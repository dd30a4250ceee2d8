/* The library: how the rules store and lend recordings without touching a file. No call waits. A
 * game whose library is all zeros records nothing. */
#pragma once

#include "proto/messages/message.h"

typedef struct {
    /* One recording at a time. `write` copies its bytes. */
    void (*begin)(void *context);
    void (*write)(void *context, const uint8_t *bytes, size_t size);
    void (*end)(void *context);
    /* Answers a player's MSG_ASK_RECORDINGS or MSG_FETCH_RECORDING, when it gets round to it. */
    void (*lend)(void *context, uint32_t player_id, const Message *request);
    void *context;
} RecordingStore;

/* Each recording is kept within this share of the disk limit; a longer match goes on in another. */
enum { RECORDINGS_IN_LIMIT = 4 };
