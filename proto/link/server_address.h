/* A server's address, as people type and paste it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "proto/link/address.h"

enum {
    HOST_NAME_SIZE = 254,
    SERVER_ADDRESS_TEXT_SIZE = HOST_NAME_SIZE + sizeof "https://:65535" - 1,
    HTTP_PORT = 80,
    HTTPS_PORT = 443,
};

typedef struct {
    char host[HOST_NAME_SIZE]; /* lower case; an IPv6 address has no brackets here */
    uint16_t port;
    bool tls; /* it was written with https://, so only a WebSocket over TLS reaches it */
} ServerAddress;

/* "host", "host:port", an IPv6 address or "[IPv6]:port", in any case. It may start with
 * "witchspace://", "http://" or "https://"; the last two bring the web's default ports. A last "/",
 * blanks, and the quotes, brackets or full stop of a sentence are forgiven. */
bool server_address_parse(ServerAddress *address, const char *typed);

/* The same, with another default port. */
bool server_address_parse_at(ServerAddress *address, const char *typed, uint16_t default_port);

/* Reads the address that `text` starts with. Returns what follows it, or NULL if there is none. */
const char *server_address_read(ServerAddress *address, const char *text, uint16_t default_port);

/* Whether only blanks and the punctuation that ends a sentence or a quotation are left. */
bool server_address_is_end(const char *text);

/* Takes the next address from a list, which is separated by blanks or commas and may be NULL. At
 * the end, or at a word that is not an address, it returns false and leaves `*list` there. */
bool server_address_next(ServerAddress *address, const char **list, uint16_t default_port);

ServerAddress server_address_of(Address address);

bool server_address_equal(const ServerAddress *a, const ServerAddress *b);

/* "host:port", "[IPv6]:port" or "https://host:port": one spelling for each address. Returns
 * `text`. */
char *server_address_to_text(const ServerAddress *address, char text[SERVER_ADDRESS_TEXT_SIZE]);
