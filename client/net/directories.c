#include "client/net/directories.h"

#include <sodium.h>
#include <string.h>

void directories_open(Directories *directories, const char *names)
{
    *directories = (Directories){.token = randombytes_random()};
    for (ServerAddress name; directories->count < DIRECTORIES_MAX &&
                             server_address_next(&name, &names, DIRECTORY_PORT);)
        directories->entries[directories->count++] =
            (DirectoryState){.name = name, .lookup = lookup_start(name.host)};
}

void directories_close(Directories *directories)
{
    while (directories->count > 0)
        lookup_end(directories->entries[--directories->count].lookup);
}

void directories_send(Directories *directories, int index, UdpSocket *socket,
                      DiscoveryPacket packet)
{
    DirectoryState *entry = &directories->entries[index];
    if (resolve_poll(entry->lookup, entry->name.port, &entry->address) != LOOKUP_FOUND)
        return;
    packet.token = directories->token;
    memcpy(packet.cookie, entry->cookie, COOKIE_BYTES);
    discovery_socket_send(socket, entry->address, &packet);
}

int directories_receive(Directories *directories, Address from, const DiscoveryPacket *packet)
{
    for (int i = 0; i < directories->count && packet->token == directories->token; i++) {
        DirectoryState *entry = &directories->entries[i];
        if (!address_equal(from, entry->address))
            continue;
        if (packet->kind == DISCOVERY_COOKIE)
            memcpy(entry->cookie, packet->cookie, COOKIE_BYTES);
        return i;
    }
    return -1;
}
