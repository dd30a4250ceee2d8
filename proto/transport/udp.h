/* The UDP transport, over IPv4. The folder enet/ implements this header and udp_socket.h, and no
 * other code names ENet. */
#pragma once

#include "proto/transport/transport.h"
#include "proto/transport/udp_socket.h"

enum { UDP_CONNECTIONS_MAX = 4095 };

/* Port 0 takes any free port. `admit` must keep the number of open connections within `capacity`.
 * Returns NULL, with errno set, on failure. */
Transport *udp_listen(Address local, int capacity);

/* Another listener on the port of one that is bound to every address. The system chooses the source
 * of that one's replies, and a client ignores a reply from an address that it did not call. This
 * one takes the datagrams that come to `ip`, and replies from it. */
Transport *udp_listen_beside(Transport *listener, IpAddress ip, int capacity);

/* Starts to connect, on a new transport that the caller must give handlers, poll and close. Returns
 * NULL, with errno set, on failure. */
TransportConnection *udp_connect(Address server);

/* The socket of a UDP transport, which still owns and reads it. Discovery sends from it, because
 * that is the port which a NAT must keep open. */
UdpSocket *udp_transport_socket(Transport *transport);
