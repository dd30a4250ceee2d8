#include "proto/link/server_address.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/base/whitespace.h"
#include "proto/codec/limits.h"

static const char SCHEME[] = "witchspace://";

/* Punctuation that may surround an address that was copied from a sentence. */
static const char OPENERS[] = "\"'`<(", CLOSERS[] = "/\"'`>).,;!";

bool server_address_parse(ServerAddress *address, const char *typed)
{
    return server_address_parse_at(address, typed, DEFAULT_PORT);
}

bool server_address_next(ServerAddress *address, const char **list, uint16_t default_port)
{
    if (!*list)
        return false;
    *list = word_list_skip_gap(*list);
    char word[sizeof SCHEME + SERVER_ADDRESS_TEXT_SIZE];
    int length = (int)word_list_word_length(*list);
    snprintf(word, sizeof word, "%.*s", length, *list);
    if (!server_address_parse_at(address, word, default_port))
        return false;
    *list += length;
    return true;
}

bool server_address_parse_at(ServerAddress *address, const char *typed, uint16_t default_port)
{
    *address = (ServerAddress){.port = default_port};
    const char *at = whitespace_skip(typed);
    at += strspn(at, OPENERS);
    if (strncasecmp(at, SCHEME, strlen(SCHEME)) == 0)
        at += strlen(SCHEME);
    size_t length = 0;
    for (; *at && (isalnum((unsigned char)*at) || strchr(".-_", *at)); at++) {
        if (length == HOST_NAME_SIZE - 1)
            return false;
        address->host[length++] = (char)tolower((unsigned char)*at);
    }
    while (length > 0 && address->host[length - 1] == '.')
        address->host[--length] = '\0';
    at = whitespace_skip(at);
    if (*at == ':') {
        char *end;
        long port = strtol(at + 1, &end, 10);
        if (port < 1 || port > UINT16_MAX)
            return false;
        address->port = (uint16_t)port;
        at = end;
    }
    return length > 0 && *whitespace_skip(at + strspn(at, CLOSERS)) == '\0';
}

bool server_address_equal(const ServerAddress *a, const ServerAddress *b)
{
    return a->port == b->port && strcmp(a->host, b->host) == 0;
}

char *server_address_to_text(const ServerAddress *address, char text[SERVER_ADDRESS_TEXT_SIZE])
{
    snprintf(text, SERVER_ADDRESS_TEXT_SIZE, "%s:%d", address->host, address->port);
    return text;
}
