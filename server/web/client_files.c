#include "server/web/client_files.h"

#include <string.h>

#include "common/base/util.h"
#include "common/platform/files.h"

#define APP_PATH "/app/"

static const struct {
    const char *ending, *type;
} TYPES[] = {
    {".html", "text/html; charset=utf-8"}, {".js", "text/javascript"}, {".css", "text/css"},
    {".wasm", "application/wasm"},         {".svg", "image/svg+xml"},  {".ttf", "font/ttf"},
    {".ttc", "font/collection"},
};

static void serve_file(const char *name, HttpResponse *response)
{
    char folder[PATH_SIZE], path[PATH_SIZE];
    if (!path_find_resource(folder, "web")) {
        http_refuse(response, HTTP_NOT_FOUND,
                    "This server has no browser client. Its host can build one with "
                    "deploy/run.sh web.");
        return;
    }
    const char *ending = strrchr(name, '.');
    for (int i = 0; ending && i < COUNT_OF(TYPES); i++)
        if (strcmp(ending, TYPES[i].ending) == 0 && path_join(path, folder, name, &(Error){0}) &&
            path_info(path).kind == PATH_FILE) {
            response->content_type = TYPES[i].type;
            text_buffer_puts(&response->file, path);
            return;
        }
    http_refuse(response, HTTP_NOT_FOUND, "There is no such file.");
}

static void serve_page(UNUSED void *context, UNUSED const HttpRequest *request,
                       HttpResponse *response)
{
    serve_file("index.html", response);
}

static void serve_app(UNUSED void *context, const HttpRequest *request, HttpResponse *response)
{
    if (strpbrk(request->path + strlen(APP_PATH), "/\\:"))
        http_refuse(response, HTTP_NOT_FOUND, "There is no such file.");
    else
        serve_file(request->path + 1, response);
}

void client_files_add(HttpServer *server)
{
    http_server_add_route(server, (HttpRoute){.path = "/play", .serve = serve_page});
    http_server_add_route(server, (HttpRoute){.path = "/watch", .serve = serve_page});
    http_server_add_route(server, (HttpRoute){.path = APP_PATH "*", .serve = serve_app});
}
