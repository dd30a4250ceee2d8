#include "proto/link/server_address.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/base/util.h"
#include "common/base/whitespace.h"
#include "proto/codec/limits.h"

static const struct {
    const char *prefix;
    uint16_t port; /* 0 keeps the caller's default */
    bool tls;
} SCHEMES[] = {
    {"witchspace://", 0, false},
    {"http://", HTTP_PORT, false},
    {"https://", HTTPS_PORT, true},
};

/* Punctuation that may surround an address that was copied from a sentence. */
static const char OPENERS[] = "\"'`<(", CLOSERS[] = "/\"'`>).,;!";

static const char *read_scheme(ServerAddress *address, const char *at)
{
    for (int i = 0; i < COUNT_OF(SCHEMES); i++) {
        size_t length = strlen(SCHEMES[i].prefix);
        if (strncasecmp(at, SCHEMES[i].prefix, length) != 0)
            continue;
        address->tls = SCHEMES[i].tls;
        if (SCHEMES[i].port)
            address->port = SCHEMES[i].port;
        return at + length;
    }
    return at;
}

/* Each of these returns what follows the part that it has read, or NULL. */

static const char *read_ipv6(ServerAddress *address, const char *at)
{
    bool bracketed = *at == '[';
    at += bracketed;
    size_t length = strspn(at, "0123456789abcdefABCDEF:.");
    while (length > 0 && at[length - 1] == '.')
        length--;
    char text[IP_TEXT_SIZE];
    if (length >= sizeof text || !memchr(at, ':', length) || (bracketed && at[length] != ']'))
        return NULL;
    snprintf(text, sizeof text, "%.*s", (int)length, at);
    IpAddress ip;
    if (!ip_from_text(&ip, text))
        return NULL;
    ip_to_text(ip, address->host);
    return at + length + bracketed;
}

static const char *read_name(ServerAddress *address, const char *at)
{
    size_t length = 0;
    for (; *at && (isalnum((unsigned char)*at) || strchr(".-_", *at)); at++) {
        if (length == HOST_NAME_SIZE - 1)
            return NULL;
        address->host[length++] = (char)tolower((unsigned char)*at);
    }
    while (length > 0 && address->host[length - 1] == '.')
        address->host[--length] = '\0';
    return length > 0 ? at : NULL;
}

static const char *read_port(ServerAddress *address, const char *at)
{
    const char *colon = whitespace_skip(at);
    if (*colon != ':')
        return at;
    char *end;
    long port = strtol(colon + 1, &end, 10);
    address->port = (uint16_t)port;
    return port >= 1 && port <= UINT16_MAX ? end : NULL;
}

const char *server_address_read(ServerAddress *address, const char *text, uint16_t default_port)
{
    *address = (ServerAddress){.port = default_port};
    const char *start = whitespace_skip(text);
    start = read_scheme(address, start + strspn(start, OPENERS));
    const char *at = read_ipv6(address, start);
    if (!at)
        at = read_name(address, start);
    return at ? read_port(address, at) : NULL;
}

bool server_address_is_end(const char *text)
{
    text = whitespace_skip(text);
    return *whitespace_skip(text + strspn(text, CLOSERS)) == '\0';
}

bool server_address_parse_at(ServerAddress *address, const char *typed, uint16_t default_port)
{
    const char *rest = server_address_read(address, typed, default_port);
    return rest && server_address_is_end(rest);
}

bool server_address_parse(ServerAddress *address, const char *typed)
{
    return server_address_parse_at(address, typed, DEFAULT_PORT);
}

bool server_address_next(ServerAddress *address, const char **list, uint16_t default_port)
{
    if (!*list)
        return false;
    *list = word_list_skip_gap(*list);
    char word[sizeof "witchspace://" + SERVER_ADDRESS_TEXT_SIZE];
    int length = (int)word_list_word_length(*list);
    snprintf(word, sizeof word, "%.*s", length, *list);
    if (!server_address_parse_at(address, word, default_port))
        return false;
    *list += length;
    return true;
}

ServerAddress server_address_of(Address address)
{
    ServerAddress named = {.port = address.port};
    ip_to_text(address.ip, named.host);
    return named;
}

bool server_address_equal(const ServerAddress *a, const ServerAddress *b)
{
    return a->port == b->port && a->tls == b->tls && strcmp(a->host, b->host) == 0;
}

char *server_address_to_text(const ServerAddress *address, char text[SERVER_ADDRESS_TEXT_SIZE])
{
    snprintf(text, SERVER_ADDRESS_TEXT_SIZE, strchr(address->host, ':') ? "%s[%s]:%d" : "%s%s:%d",
             address->tls ? "https://" : "", address->host, address->port);
    return text;
}
