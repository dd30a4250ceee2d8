/* A bare UDP socket on loopback that talks to a gateway in this process, and sets its clock. */
#pragma once

#include "server/net/gateway.h"

enum { RAW_SOCKET_CONNECT_BYTES = 52 };

typedef struct {
    Gateway *gateway;
    UdpSocket *socket;
    double now_s;
} RawSocket;

/* A gateway that listens on any free UDP port of 127.0.0.1, and its address. */
Gateway *loopback_gateway_open(const GatewayOptions *options);
Address loopback_gateway_address(const Gateway *gateway);

RawSocket raw_socket_open(Gateway *gateway);

/* From the loopback address that is `offset` after 127.0.0.1. */
RawSocket raw_socket_open_from(Gateway *gateway, int offset);
void raw_socket_close(RawSocket *raw);

void raw_socket_send(RawSocket *raw, const void *bytes, size_t size);

/* Lets that long pass, and then polls the gateway once. */
void raw_socket_wait(RawSocket *raw, double seconds);

/* The datagram that starts a connection, with no ticket. */
void raw_socket_make_connect(uint8_t bytes[RAW_SOCKET_CONNECT_BYTES]);
void raw_socket_put_ticket(uint8_t bytes[RAW_SOCKET_CONNECT_BYTES], uint32_t ticket);
uint32_t raw_socket_fetch_ticket(RawSocket *raw);
