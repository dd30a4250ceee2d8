/* Sends and receives discovery packets as out-of-band datagrams. A NULL socket, such as one that
 * could not be opened, sends and receives nothing. */
#pragma once

#include "proto/discovery/discovery_packet.h"
#include "proto/transport/udp_socket.h"

typedef void DiscoveryHandler(void *context, Address from, const DiscoveryPacket *packet);

/* Any datagram may be lost, so a failure to send is not reported. */
void discovery_socket_send(UdpSocket *socket, Address to, const DiscoveryPacket *packet);

/* Reads a bounded amount of what has arrived, and skips whatever is not a discovery packet. */
void discovery_socket_drain(UdpSocket *socket, DiscoveryHandler *handle, void *context);
