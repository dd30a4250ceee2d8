/* A server's end of a relay: a listener whose players all arrive through one carrier. It opens no
 * socket. The owner connects a carrier, passes on what arrives, and connects another if it is lost.
 */
#pragma once

#include "proto/relay/relay_record.h"

typedef struct Uplink Uplink;

typedef struct {
    const Identity *identity; /* it must outlive the uplink */
    RelayName relay;
    NodeTag node;
    uint32_t token; /* see RelayRecord */
    /* The relay has accepted the game, or has said why it is hanging up. */
    void (*judged)(void *context, RelayVerdict verdict);
    /* A player has arrived, so the listener needs polling. */
    void (*wake)(void *context);
    void *context;
} UplinkOptions;

Uplink *uplink_open(const UplinkOptions *options);

/* Closing it frees the uplink, which must have no carrier by then. */
Transport *uplink_listener(const Uplink *uplink);

/* The uplink writes to the carrier, but never closes it. */
void uplink_connect(Uplink *uplink, Carrier carrier);

/* Forgets the carrier. The listener's next poll reports every player as lost. */
void uplink_disconnect(Uplink *uplink);

/* Returns false if the message is malformed, and the carrier should then be dropped. */
bool uplink_receive(Uplink *uplink, const uint8_t *bytes, size_t size);

/* Call it every RELAY_KEEPALIVE_S while the relay has the game. */
void uplink_keep_alive(Uplink *uplink);
