/* A bare socket on loopback that talks to a gateway in the same process, and winds its clock. */
#pragma once

#include <enet/enet.h>

#include "server/net/gateway.h"

enum { STRANGER_CONNECT_BYTES = sizeof(ENetProtocolHeader) + sizeof(ENetProtocolConnect) };

typedef struct {
    Gateway *gateway;
    ENetSocket socket;
    double now_s;
} Stranger;

Stranger stranger_open(Gateway *gateway);

/* From the loopback address that many after 127.0.0.1. */
Stranger stranger_open_from(Gateway *gateway, int neighbour);
void stranger_close(Stranger *stranger);

void stranger_send(Stranger *stranger, const void *bytes, size_t size);

/* Lets that long pass, and then polls the gateway once. */
void stranger_wait(Stranger *stranger, double seconds);

/* The datagram that starts a link, with no ticket. */
void stranger_make_connect(uint8_t bytes[STRANGER_CONNECT_BYTES]);
void stranger_put_ticket(uint8_t bytes[STRANGER_CONNECT_BYTES], uint32_t ticket);
uint32_t stranger_fetch_ticket(Stranger *stranger);
