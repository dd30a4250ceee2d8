/* Makes WebSockets and POST requests, with or without TLS. Nothing blocks, and no handler runs
 * inside the call that starts it. A certificate must be one that the system trusts, and redirects
 * are not followed. Looking up a name and each attempt to connect may take 10 s. */
#pragma once

#include <uv.h>

#include "proto/http/websocket.h"
#include "proto/transport/tcp.h"

typedef struct HttpClient HttpClient;

/* Costs nothing until it is used. With no loop, call http_client_poll instead. */
HttpClient *http_client_open(uv_loop_t *loop);
void http_client_poll(HttpClient *client);

/* Ends everything that is under way, and tells its handlers. It turns the loop, so call it outside
 * uv_run, and before closing the loop's other handles with uv_walk. Accepts NULL. */
void http_client_close(HttpClient *client);

/* Never NULL: a failure comes as `closed`. */
WebSocket *http_client_websocket(HttpClient *client, const WebTarget *target,
                                 WebSocketHandlers handlers);

typedef struct {
    int status;          /* 0 if there was no answer */
    const char *failure; /* then, why */
    double wait_s;       /* how long the receiver asks to be left alone, up to a day; or 0 */
} HttpAnswer;

typedef void HttpPosted(void *context, const HttpAnswer *answer);

/* Posts a copy of the JSON text. `done` is called exactly once. */
void http_client_post_json(HttpClient *client, const WebTarget *target, const char *json,
                           HttpPosted *done, void *context);
