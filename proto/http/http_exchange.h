/* Reads a request from one of the library's connections, and writes a response to it. */
#pragma once

#include "proto/http/http_server.h"
#include "proto/http/library.h"

enum { HTTP_FIELD_SIZE = 512 };

/* A request, and the text that it points to. It must not move. */
typedef struct {
    HttpRequest request;
    char path[HTTP_FIELD_SIZE], host[HTTP_FIELD_SIZE], origin[HTTP_FIELD_SIZE];
    char forwarded_for[HTTP_FIELD_SIZE], if_none_match[HTTP_FIELD_SIZE];
} StoredRequest;

/* Returns false, with a refusal in `response`, if the request is not one that the server takes. */
bool http_read_request(StoredRequest *stored, struct lws *wsi, HttpResponse *response);

void http_free_response(HttpResponse *response);

/* Sends and frees the response. Returns whether some of it has yet to go. */
bool http_write_response(struct lws *wsi, HttpResponse *response, bool is_head);
