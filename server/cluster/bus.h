/* Carries NodeMessages between the servers of one store, as the database's notices. They are
 * gathered and exchanged a few dozen times a second, on a connection that no save can hold up. */
#pragma once

#include "common/base/text_buffer.h"
#include "server/core/remote.h"
#include "server/store/store.h"

typedef struct {
    StoreRequest request;
    Store *store;
    void (*receive)(void *context, const NodeMessage *message);
    /* Messages may have been missed, as before the first exchange or while the database was away.
     */
    void (*reconnected)(void *context);
    void *context;

    TextBuffer waiting, outgoing, incoming; /* messages in base64, each followed by a space */
    bool exchanging, connected;
    double next_exchange_s;
} Bus;

void bus_send(Bus *bus, const NodeMessage *message);

/* Starts an exchange if one is due. Its messages are received when the store is polled. */
void bus_update(Bus *bus);

/* No exchange may be going on. */
void bus_free(Bus *bus);

enum { NODE_MESSAGE_BYTES_MAX = 1500 };

/* Returns the size, or 0 if a field is out of range. */
size_t node_message_encode(const NodeMessage *message, uint8_t bytes[NODE_MESSAGE_BYTES_MAX]);

/* Returns false for anything but one whole, valid message, such as a kind from a later version. */
bool node_message_decode(NodeMessage *message, const uint8_t *bytes, size_t size);
