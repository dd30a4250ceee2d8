/* An HTTP/1.1 server on a libuv loop, with a table of routes for pages, files and WebSockets. It
 * takes GET and HEAD, one request to a connection. docs/protocol/websocket.md gives its limits. */
#pragma once

#include <uv.h>

#include "common/base/text_buffer.h"
#include "proto/http/websocket.h"

enum {
    HTTP_OK = 200,
    HTTP_NOT_MODIFIED = 304,
    HTTP_BAD_REQUEST = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_BAD_METHOD = 405,
    HTTP_TOO_MANY_REQUESTS = 429,
    HTTP_UNAVAILABLE = 503,
};

typedef struct HttpServer HttpServer;

/* Valid only during the call that is given it. Its text is the sender's, so escape it. */
typedef struct {
    const char *path;                          /* decoded, with no query and no ".." */
    const char *host, *origin, *forwarded_for; /* these headers, or "" */
    const char *if_none_match;
    bool accepts_gzip;
    bool is_head;    /* so the body of the response will be left out */
    bool is_upgrade; /* to a WebSocket */
    Address from;
    Via via;
} HttpRequest;

/* It starts as an empty "200 OK" in plain text. */
typedef struct {
    int status;
    const char *content_type;
    TextBuffer body;
    TextBuffer file; /* the path of a file to send instead of the body, with status 200 */
    TextBuffer headers;
    bool postponed; /* nothing is sent, and the route is asked again after http_server_resume */
} HttpResponse;

/* A control character in `value` becomes a space, so that no value can add a header. */
void http_response_header(HttpResponse *response, const char *name, const char *value);

/* Sets the status, adds a line of text to the body, and returns false. */
bool http_refuse(HttpResponse *response, int status, const char *format, ...) PRINTF_LIKE(3);

/* A route has `serve`, `upgrade` or both. */
typedef struct {
    const char *path; /* the whole path, or its start followed by a star; it is not copied */
    void (*serve)(void *context, const HttpRequest *request, HttpResponse *response);
    /* Must give the socket handlers, or close it. */
    void (*upgrade)(void *context, const HttpRequest *request, WebSocket *socket);
    void *context;
} HttpRoute;

/* Sees every request before its route does. It may correct `from` and `via`, or fill in the
 * response and return false to refuse. */
typedef bool HttpScreen(void *context, HttpRequest *request, HttpResponse *response);

/* An address of all zeros means every IPv6 and IPv4 address, and 0.0.0.0 every IPv4 address. Port
 * 0 takes any free port. Returns NULL on failure, with only the cause in `error`. */
HttpServer *http_server_open(uv_loop_t *loop, Address local, Error *error);

/* Ends every connection. It turns the loop, so call it outside uv_run, and before closing the
 * loop's other handles with uv_walk. Accepts NULL. */
void http_server_close(HttpServer *server);

/* Of the routes that match a request, the one with the longest path gets it. */
void http_server_add_route(HttpServer *server, HttpRoute route);
void http_server_set_screen(HttpServer *server, HttpScreen *screen, void *context);

/* Gives each postponed request to its route again, on a later turn of the loop. One that is still
 * postponed when its time is up is dropped. */
void http_server_resume(HttpServer *server);

uint16_t http_server_port(const HttpServer *server);
