/* What anybody may know about the game: JSON documents under /api/, and recordings under
 * /recordings/. docs/host/front-page.md describes them.
 *
 * A document is made at most once a second, however many ask for it. If it needs the store or the
 * disk, then its requests wait while the ticks go on. */
#pragma once

#include "proto/http/http_server.h"
#include "server/instance/instance.h"

typedef struct Api Api;

typedef struct {
    HttpServer *server;
    Instance *instance;
    void (*wake)(void *context); /* has an idle instance updated */
    void *context;
} ApiOptions;

Api *api_open(const ApiOptions *options);

/* Call it after closing the HTTP server, and before closing the instance. Accepts NULL. */
void api_close(Api *api);
