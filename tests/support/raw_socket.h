/* A bare socket on loopback that talks to a gateway in the same process, and winds its clock. */
#pragma once

#include <enet/enet.h>

#include "server/net/gateway.h"

enum { RAW_SOCKET_CONNECT_BYTES = sizeof(ENetProtocolHeader) + sizeof(ENetProtocolConnect) };

typedef struct {
    Gateway *gateway;
    ENetSocket socket;
    double now_s;
} RawSocket;

RawSocket raw_socket_open(Gateway *gateway);

/* From the loopback address that many after 127.0.0.1. */
RawSocket raw_socket_open_from(Gateway *gateway, int neighbour);
void raw_socket_close(RawSocket *raw_socket);

void raw_socket_send(RawSocket *raw_socket, const void *bytes, size_t size);

/* Lets that long pass, and then polls the gateway once. */
void raw_socket_wait(RawSocket *raw_socket, double seconds);

/* The datagram that starts a link, with no ticket. */
void raw_socket_make_connect(uint8_t bytes[RAW_SOCKET_CONNECT_BYTES]);
void raw_socket_put_ticket(uint8_t bytes[RAW_SOCKET_CONNECT_BYTES], uint32_t ticket);
uint32_t raw_socket_fetch_ticket(RawSocket *raw_socket);
