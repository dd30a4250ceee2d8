#include "server/web/front_page.h"

#include <string.h>

#include "common/base/util.h"
#include "server/web/content.h"

#define FILES_PATH "/front/"

static void serve_file(const char *name, const HttpRequest *request, HttpResponse *response)
{
    const BuiltInFile *file = FRONT_PAGE_FILES;
    while (file->name && strcmp(file->name, name) != 0)
        file++;
    if (!file->name) {
        http_refuse(response, HTTP_NOT_FOUND, "There is no such file.");
        return;
    }
    response->content_type = content_type_of(name);
    if (content_is_wanted(file->version, request, response))
        text_buffer_append(&response->body, (const char *)file->bytes, file->size);
}

static void serve_page(UNUSED void *context, const HttpRequest *request, HttpResponse *response)
{
    /* Should a name ever be taken for markup, it could still run nothing. */
    http_response_header(response, "content-security-policy",
                         "default-src 'self'; base-uri 'none'");
    serve_file("index.html", request, response);
}

static void serve_part(UNUSED void *context, const HttpRequest *request, HttpResponse *response)
{
    serve_file(request->path + strlen(FILES_PATH), request, response);
}

void front_page_add(HttpServer *server)
{
    http_server_add_route(server, (HttpRoute){.path = "/", .serve = serve_page});
    http_server_add_route(server, (HttpRoute){.path = FILES_PATH "*", .serve = serve_part});
}
