#include "proto/http/http_exchange.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"

enum { STATUS_LINES_BYTES_MAX = 512 };

static bool copy_header(struct lws *wsi, enum lws_token_indexes header, char text[HTTP_FIELD_SIZE])
{
    text[0] = '\0';
    return lws_hdr_copy(wsi, text, HTTP_FIELD_SIZE, header) >= 0;
}

bool http_read_request(StoredRequest *stored, struct lws *wsi, HttpResponse *response)
{
    stored->request = (HttpRequest){.path = stored->path,
                                    .host = stored->host,
                                    .origin = stored->origin,
                                    .forwarded_for = stored->forwarded_for,
                                    .if_none_match = stored->if_none_match};
    /* These two only save bytes, so one that is too long is ignored. */
    char encodings[HTTP_FIELD_SIZE];
    stored->request.accepts_gzip =
        copy_header(wsi, WSI_TOKEN_HTTP_ACCEPT_ENCODING, encodings) && strstr(encodings, "gzip");
    copy_header(wsi, WSI_TOKEN_HTTP_IF_NONE_MATCH, stored->if_none_match);
    bool is_head = stored->request.is_head = lws_hdr_total_length(wsi, WSI_TOKEN_HEAD_URI) > 0;
    if (!copy_header(wsi, is_head ? WSI_TOKEN_HEAD_URI : WSI_TOKEN_GET_URI, stored->path) ||
        !copy_header(wsi, WSI_TOKEN_HOST, stored->host) ||
        !copy_header(wsi, WSI_TOKEN_ORIGIN, stored->origin) ||
        !copy_header(wsi, WSI_TOKEN_X_FORWARDED_FOR, stored->forwarded_for))
        return http_refuse(response, HTTP_BAD_REQUEST, "The path or a header is too long.");
    return stored->path[0] ||
           http_refuse(response, HTTP_BAD_METHOD, "Only GET and HEAD work here.");
}

void http_response_header(HttpResponse *response, const char *name, const char *value)
{
    text_buffer_printf(&response->headers, "%s: ", name);
    for (; *value; value++)
        text_buffer_append(&response->headers, iscntrl((unsigned char)*value) ? " " : value, 1);
    text_buffer_puts(&response->headers, "\r\n");
}

bool http_refuse(HttpResponse *response, int status, const char *format, ...)
{
    Error line;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&line, format, arguments);
    va_end(arguments);
    response->status = status;
    text_buffer_printf(&response->body, "%s\n", line.text);
    return false;
}

static bool write_body(struct lws *wsi, const HttpResponse *response, bool is_head)
{
    const TextBuffer *headers = &response->headers, *body = &response->body;
    size_t capacity = 2 * (size_t)STATUS_LINES_BYTES_MAX + headers->length + body->length;
    uint8_t *memory = allocate(1, LWS_PRE + capacity), *start = memory + LWS_PRE, *at = start;
    if (lws_add_http_common_headers(wsi, (unsigned)response->status, response->content_type,
                                    body->length, &at, start + STATUS_LINES_BYTES_MAX) == 0) {
        memcpy(at, headers->bytes, headers->length);
        at += headers->length;
        if (lws_finalize_http_header(wsi, &at, at + STATUS_LINES_BYTES_MAX) == 0) {
            size_t body_size = is_head ? 0 : body->length;
            memcpy(at, text_buffer_text(body), body_size);
            lws_write(wsi, start, (size_t)(at - start) + body_size, LWS_WRITE_HTTP_FINAL);
        }
    }
    free(memory);
    return lws_partial_buffered(wsi);
}

void http_free_response(HttpResponse *response)
{
    text_buffer_free(&response->body);
    text_buffer_free(&response->file);
    text_buffer_free(&response->headers);
}

bool http_write_response(struct lws *wsi, HttpResponse *response, bool is_head)
{
    http_response_header(response, "connection", "close");
    http_response_header(response, "x-content-type-options", "nosniff");
    bool unfinished =
        response->file.length > 0
            ? lws_serve_http_file(wsi, response->file.bytes, response->content_type,
                                  response->headers.bytes, (int)response->headers.length) == 0
            : write_body(wsi, response, is_head);
    http_free_response(response);
    return unfinished && !is_head;
}
