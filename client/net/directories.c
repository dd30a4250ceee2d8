#include "client/net/directories.h"

#include <sodium.h>
#include <string.h>

void directories_open(Directories *directories, const char *names)
{
    *directories = (Directories){.token = randombytes_random()};
    for (ServerAddress name; directories->count < DIRECTORIES_MAX &&
                             server_address_next(&name, &names, DIRECTORY_PORT);)
        directories->lines[directories->count++] =
            (DirectoryState){.name = name, .lookup = lookup_start(name.host)};
}

void directories_close(Directories *directories)
{
    while (directories->count > 0)
        lookup_end(directories->lines[--directories->count].lookup);
}

void directories_send(Directories *directories, int index, UdpSocket *socket,
                      DiscoveryPacket packet)
{
    DirectoryState *line = &directories->lines[index];
    if (resolve_poll(line->lookup, line->name.port, &line->address) != LOOKUP_FOUND)
        return;
    packet.token = directories->token;
    memcpy(packet.cookie, line->cookie, COOKIE_BYTES);
    discovery_socket_send(socket, line->address, &packet);
}

int directories_receive(Directories *directories, Address from, const DiscoveryPacket *packet)
{
    for (int i = 0; i < directories->count && packet->token == directories->token; i++) {
        DirectoryState *line = &directories->lines[i];
        if (!address_equal(from, line->address))
            continue;
        if (packet->kind == DISCOVERY_COOKIE)
            memcpy(line->cookie, packet->cookie, COOKIE_BYTES);
        return i;
    }
    return -1;
}
