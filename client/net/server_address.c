#include "client/net/server_address.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "proto/limits.h"

static const char SCHEME[] = "witchspace://";

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, " \t\r\n");
}

bool server_address_parse(ServerAddress *address, const char *typed)
{
    *address = (ServerAddress){.port = DEFAULT_PORT};
    const char *at = skip_spaces(typed);
    if (strncasecmp(at, SCHEME, strlen(SCHEME)) == 0)
        at += strlen(SCHEME);
    size_t length = 0;
    for (; *at && (isalnum((unsigned char)*at) || strchr(".-_", *at)); at++) {
        if (length == HOST_NAME_SIZE - 1)
            return false;
        address->host[length++] = (char)tolower((unsigned char)*at);
    }
    at = skip_spaces(at);
    if (*at == ':') {
        char *end;
        long port = strtol(at + 1, &end, 10);
        if (port < 1 || port > UINT16_MAX)
            return false;
        address->port = (uint16_t)port;
        at = end;
    }
    return length > 0 && *skip_spaces(at + (*at == '/')) == '\0';
}

char *server_address_to_text(const ServerAddress *address, char text[SERVER_ADDRESS_TEXT_SIZE])
{
    snprintf(text, SERVER_ADDRESS_TEXT_SIZE, "%s:%d", address->host, address->port);
    return text;
}
