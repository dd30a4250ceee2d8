/* A list of servers, which also introduces clients to servers behind NAT. It keeps nothing on disk:
 * servers announce themselves every 20 s, and are dropped when they stop. The caller supplies the
 * time and the socket. */
#pragma once

#include "proto/discovery/discovery_packet.h"

enum { LISTINGS_PER_HOST_MAX = 32, LISTING_LIFE_S = 70 };

typedef struct Directory Directory;

typedef void DirectorySend(void *context, Address to, const DiscoveryPacket *packet);

Directory *directory_create(DirectorySend *send, void *context);
void directory_destroy(Directory *directory);

void directory_receive(Directory *directory, Address from, const DiscoveryPacket *packet,
                       double now_s);
