#include "client/net/directories.h"

#include <sodium.h>
#include <string.h>

void directories_open(Directories *directories, const char *names)
{
    *directories = (Directories){.token = randombytes_random()};
    for (ServerAddress name; directories->count < DIRECTORIES_MAX &&
                             server_address_next(&name, &names, DIRECTORY_PORT);)
        directories->lines[directories->count++] =
            (DirectoryLine){.name = name, .lookup = lookup_start(name.host)};
}

void directories_close(Directories *directories)
{
    while (directories->count > 0)
        lookup_end(directories->lines[--directories->count].lookup);
}

void directories_send(Directories *directories, int index, ENetSocket socket, Postcard postcard)
{
    DirectoryLine *line = &directories->lines[index];
    if (lookup_poll(line->lookup, &line->address.host) != LOOKUP_FOUND)
        return;
    line->address.port = line->name.port;
    postcard.token = directories->token;
    memcpy(postcard.cookie, line->cookie, COOKIE_BYTES);
    postcard_send(socket, line->address, &postcard);
}

int directories_hear(Directories *directories, Address from, const Postcard *postcard)
{
    for (int i = 0; i < directories->count && postcard->token == directories->token; i++) {
        DirectoryLine *line = &directories->lines[i];
        if (!address_equal(from, line->address))
            continue;
        if (postcard->kind == POSTCARD_COOKIE)
            memcpy(line->cookie, postcard->cookie, COOKIE_BYTES);
        return i;
    }
    return -1;
}
