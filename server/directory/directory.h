/* A list of servers, which also introduces clients to servers behind NAT, listed or not. It keeps
 * nothing on disk: servers announce themselves every 20 s, and are dropped when they stop. The
 * caller supplies the time and the sockets. */
#pragma once

#include "proto/discovery/discovery_packet.h"

enum { LISTINGS_PER_HOST_MAX = 32, LISTING_LIFE_S = 70 };

typedef struct Directory Directory;

/* Whoever sent a packet. They believe only the address that they wrote to, so whatever the
 * directory sends them leaves by the same one of the caller's sockets. */
typedef struct {
    Address address;
    int socket;
} Sender;

typedef void DirectorySend(void *context, Sender to, const DiscoveryPacket *packet);

/* A server that has proved its address asks to be tried from outside. */
typedef void DirectoryCheck(void *context, Sender server, const DiscoveryPacket *request);

Directory *directory_create(DirectorySend *send, DirectoryCheck *check, void *context);
void directory_destroy(Directory *directory);

void directory_receive(Directory *directory, Sender from, const DiscoveryPacket *packet,
                       double now_s);

/* The token with which the server at this address announces itself, or 0. It is a secret between
 * the two, and so ties a relayed game to its listing. */
uint32_t directory_token_of(Directory *directory, Address server);
