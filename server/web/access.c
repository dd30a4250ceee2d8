#include "server/web/access.h"

#include <stdio.h>
#include <string.h>

#include "common/base/whitespace.h"
#include "proto/link/ip_range.h"
#include "proto/link/server_address.h"

/* Proxies */

bool web_check_proxy(const char *text, Error *error)
{
    return ip_range_from_text(&(IpRange){0}, text) ||
           error_set(error, "'%s' is not an IP address, or a range such as 172.16.0.0/12", text);
}

static bool is_proxy(const WebSettings *settings, IpAddress ip)
{
    const char *list = settings->proxies;
    IpRange range;
    for (char word[SERVER_ADDRESS_TEXT_SIZE]; word_list_next(&list, word, sizeof word);)
        if (ip_range_from_text(&range, word) && ip_range_contains(range, ip))
            return true;
    return false;
}

/* Each proxy adds the address that it saw to the end of the header, and the player wrote whatever
 * came before. So the player's address is the last that is not one of our own proxies. */
static bool read_forwarded_address(const WebSettings *settings, const char *header, IpAddress *ip)
{
    bool found = false, valid = true;
    for (char word[SERVER_ADDRESS_TEXT_SIZE]; word_list_next(&header, word, sizeof word);) {
        ServerAddress entry;
        IpAddress listed;
        if (!server_address_parse(&entry, word) || !ip_from_text(&listed, entry.host)) {
            found = true;
            valid = false;
        } else if (!found || !is_proxy(settings, listed)) {
            found = valid = true;
            *ip = listed;
        }
    }
    return valid;
}

static bool apply_forwarding(const WebSettings *settings, HttpRequest *request,
                             HttpResponse *response)
{
    bool from_proxy = is_proxy(settings, request->from.ip);
    /* A proxy on this machine that the host forgot to name must not pass on loopback's exemption.
     */
    if (from_proxy || request->forwarded_for[0])
        request->via = VIA_PROXY;
    return !from_proxy ||
           read_forwarded_address(settings, request->forwarded_for, &request->from.ip) ||
           http_refuse(response, HTTP_BAD_REQUEST,
                       "The proxy's X-Forwarded-For does not end with an IP address.");
}

/* Names and origins */

bool web_check_name(const char *text, Error *error)
{
    return server_address_parse(&(ServerAddress){0}, text) ||
           error_set(error, "'%s' is not a name such as game.example.org", text);
}

static bool read_origin(ServerAddress *origin, const char *text)
{
    return (strncmp(text, "http://", strlen("http://")) == 0 ||
            strncmp(text, "https://", strlen("https://")) == 0) &&
           server_address_parse(origin, text);
}

bool web_check_origin(const char *text, Error *error)
{
    return read_origin(&(ServerAddress){0}, text) ||
           error_set(error, "'%s' is not a website's origin, such as https://example.org", text);
}

bool web_host_is_listed(const char *header, const char *list)
{
    ServerAddress host, listed;
    if (!server_address_parse(&host, header))
        return false;
    while (server_address_next(&listed, &list, HTTP_PORT))
        if (strcmp(listed.host, host.host) == 0)
            return true;
    return false;
}

/* Anybody can point a name of their own at this server, which would make their page and ours one
 * origin to a browser. They cannot do that with an IP address or with "localhost". */
static bool is_our_name(const WebSettings *settings, const char *header)
{
    ServerAddress host;
    if (!server_address_parse(&host, header))
        return !header[0];
    return ip_from_text(&(IpAddress){0}, host.host) || strcmp(host.host, "localhost") == 0 ||
           web_host_is_listed(header, settings->names);
}

static bool is_our_origin(const WebSettings *settings, const HttpRequest *request)
{
    ServerAddress origin, other;
    if (!read_origin(&origin, request->origin))
        return false;
    if (server_address_parse_at(&other, request->host, origin.tls ? HTTPS_PORT : HTTP_PORT) &&
        other.port == origin.port && strcmp(other.host, origin.host) == 0)
        return true;
    for (const char *list = settings->origins; server_address_next(&other, &list, HTTP_PORT);)
        if (server_address_equal(&other, &origin))
            return true;
    return false;
}

bool web_access_check(const WebSettings *settings, HttpRequest *request, HttpResponse *response)
{
    bool from_browser = request->via == VIA_BROWSER;
    if (from_browser && !is_our_name(settings, request->host))
        return http_refuse(response, HTTP_FORBIDDEN,
                           "This Witchspace server does not go by the name \"%.100s\". Use its IP "
                           "address, or ask its host to add the name to the setting web.names (for "
                           "a directory, --names).",
                           request->host);
    if (from_browser && request->is_upgrade && !is_our_origin(settings, request))
        return http_refuse(response, HTTP_FORBIDDEN,
                           "Pages from \"%.100s\" may not join this game unless its host adds them "
                           "to the setting web.origins.",
                           request->origin);
    return apply_forwarding(settings, request, response);
}
