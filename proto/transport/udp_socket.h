/* Single datagrams over IPv4, outside any connection. A socket never blocks, and may broadcast. */
#pragma once

#include "common/platform/sockets.h"
#include "proto/link/address.h"

typedef struct UdpSocket UdpSocket;

typedef enum { UDP_PORT_EXCLUSIVE, UDP_PORT_SHARED } UdpPortUse;

/* Port 0 takes any free port. Returns NULL, with errno set, on failure. */
UdpSocket *udp_socket_open(Address local, UdpPortUse use);

/* Another socket on the port of one that is bound to every address. It takes the datagrams that
 * come to `ip`, and what it sends comes from `ip`. Returns NULL, with errno set, on failure. */
UdpSocket *udp_socket_open_beside(UdpSocket *socket, IpAddress ip);

/* The addresses that need such a socket, which is none on a machine that has only one besides
 * loopback. Returns how many there are. */
enum { UDP_EXTRA_ADDRESSES_MAX = 15 };
int udp_extra_addresses(IpAddress addresses[UDP_EXTRA_ADDRESSES_MAX]);

/* Accepts NULL. */
void udp_socket_close(UdpSocket *socket);

/* Whether the system took the datagram. It may still be lost. */
bool udp_socket_send(UdpSocket *socket, Address to, const uint8_t *bytes, size_t size);

typedef enum {
    UDP_RECEIVED,
    UDP_EMPTY,   /* nothing is waiting */
    UDP_SKIPPED, /* the datagram was longer than `capacity`, or the system reported an error */
} UdpReceipt;

UdpReceipt udp_socket_receive(UdpSocket *socket, Address *from, uint8_t *bytes, size_t capacity,
                              size_t *size);

/* The address that the socket is bound to. */
Address udp_socket_address(const UdpSocket *socket);

/* Asks for send and receive buffers of this size. `socket_buffer_bytes` says what was granted. */
void udp_socket_request_buffers(UdpSocket *socket, int bytes);

SocketHandle udp_socket_handle(const UdpSocket *socket);
