#include "server/web/client_files.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/files.h"
#include "server/web/content.h"

#define CLIENT_FOLDER "web"
#define APP_PATH "/app/"

bool client_files_exist(void)
{
    return path_find_resource((char[PATH_SIZE]){0}, CLIENT_FOLDER);
}

/* A symbolic link counts as missing, since it could lead out of the folder. */
static bool find_file(char path[PATH_SIZE], PathInfo *info, const char *folder, const char *name,
                      const char *suffix)
{
    if (snprintf(path, PATH_SIZE, "%s/%s%s", folder, name, suffix) >= PATH_SIZE)
        return false;
    *info = path_link_info(path);
    return info->kind == PATH_FILE;
}

static void serve_file(const char *name, const HttpRequest *request, HttpResponse *response)
{
    char folder[PATH_SIZE], path[PATH_SIZE], version[CONTENT_VERSION_SIZE];
    if (!path_find_resource(folder, CLIENT_FOLDER)) {
        http_refuse(response, HTTP_NOT_FOUND,
                    "This server has no browser client, but the Witchspace program can join it. "
                    "Its host can add one: run deploy/run.sh web in the source folder, or put the "
                    "web folder of a download beside the server's program.");
        return;
    }
    PathInfo info;
    const char *type = content_type_of(name);
    bool compressed = type && request->accepts_gzip && find_file(path, &info, folder, name, ".gz");
    if (!type || (!compressed && !find_file(path, &info, folder, name, ""))) {
        http_refuse(response, HTTP_NOT_FOUND, "There is no such file.");
        return;
    }
    response->content_type = type;
    http_response_header(response, "vary", "accept-encoding");
    snprintf(version, sizeof version, "%" PRIx64 "-%lx-%" PRIx64, (uint64_t)info.changed_s,
             (unsigned long)info.changed_ns, (uint64_t)info.bytes);
    if (!content_is_wanted(version, request, response))
        return;
    if (compressed)
        http_response_header(response, "content-encoding", "gzip");
    text_buffer_puts(&response->file, path);
}

static void serve_page(UNUSED void *context, const HttpRequest *request, HttpResponse *response)
{
    serve_file("index.html", request, response);
}

static void serve_app(UNUSED void *context, const HttpRequest *request, HttpResponse *response)
{
    if (strpbrk(request->path + strlen(APP_PATH), "/\\:"))
        http_refuse(response, HTTP_NOT_FOUND, "There is no such file.");
    else
        serve_file(request->path + 1, request, response);
}

void client_files_add(HttpServer *server)
{
    http_server_add_route(server, (HttpRoute){.path = "/play", .serve = serve_page});
    http_server_add_route(server, (HttpRoute){.path = "/watch", .serve = serve_page});
    http_server_add_route(server, (HttpRoute){.path = APP_PATH "*", .serve = serve_app});
}
