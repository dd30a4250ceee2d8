/* A server's address, as people type and paste it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { HOST_NAME_SIZE = 254, SERVER_ADDRESS_TEXT_SIZE = HOST_NAME_SIZE + 6 };

typedef struct {
    char host[HOST_NAME_SIZE]; /* lower case */
    uint16_t port;
} ServerAddress;

/* "host" or "host:port", in any case, with or without "witchspace://", a last "/", blanks,
 * and the quotes, brackets or full stop of the sentence that it was copied from. */
bool server_address_parse(ServerAddress *address, const char *typed);

/* The same, with another default port. */
bool server_address_parse_at(ServerAddress *address, const char *typed, uint16_t default_port);

/* Takes the next address from a list, which is separated by blanks or commas and may be NULL. At
 * the end, or at a word that is not an address, it returns false and leaves `*list` there. */
bool server_address_next(ServerAddress *address, const char **list, uint16_t default_port);

bool server_address_equal(const ServerAddress *a, const ServerAddress *b);

/* "host:port": one spelling for each address. Returns `text`. */
char *server_address_to_text(const ServerAddress *address, char text[SERVER_ADDRESS_TEXT_SIZE]);
