/* Who may use the game's TCP port, and at what address they count. These checks keep a foreign
 * website from reaching a server through a visitor's browser, and believe a forwarded address only
 * from a proxy that the host named. docs/host/proxy.md explains them to hosts. */
#pragma once

#include "proto/http/http_server.h"
#include "server/core/settings.h"

/* Corrects the request's `from` and `via`. Returns false, with a refusal in `response`, if the
 * request may not go on. */
bool web_access_check(const WebSettings *settings, HttpRequest *request, HttpResponse *response);

/* Whether a Host header names one of a list of addresses, whatever the ports. */
bool web_host_is_listed(const char *header, const char *list);

/* Each checks one word of its setting. */
bool web_check_name(const char *text, Error *error);
bool web_check_origin(const char *text, Error *error);
bool web_check_proxy(const char *text, Error *error);
