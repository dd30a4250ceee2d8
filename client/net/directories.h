/* One socket's state for the player's directories: the address of each, once it has been looked up,
 * and the cookie that each has given to that socket. */
#pragma once

#include "proto/discovery/discovery_socket.h"
#include "proto/discovery/resolve.h"
#include "proto/link/server_address.h"

enum { DIRECTORIES_MAX = 8 };

typedef struct {
    ServerAddress name;
    Lookup *lookup;
    Address address; /* its port is 0 until it has been found */
    uint8_t cookie[COOKIE_BYTES];
} DirectoryState;

typedef struct {
    DirectoryState entries[DIRECTORIES_MAX];
    int count;
    uint32_t token;
} Directories;

/* `names` are addresses separated by spaces, or NULL. */
void directories_open(Directories *directories, const char *names);
void directories_close(Directories *directories);

/* Adds the token and cookie. Does nothing until the directory's name has been found. */
void directories_send(Directories *directories, int index, UdpSocket *socket,
                      DiscoveryPacket packet);

/* The index of the directory that sent a packet, or -1 if none did. Keeps any cookie in it. */
int directories_receive(Directories *directories, Address from, const DiscoveryPacket *packet);
