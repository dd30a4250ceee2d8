#include "server/web/content.h"

#include <stdio.h>
#include <string.h>

#include "common/base/util.h"

static const struct {
    const char *ending, *type;
} TYPES[] = {
    {".html", "text/html; charset=utf-8"}, {".js", "text/javascript"}, {".css", "text/css"},
    {".wasm", "application/wasm"},         {".svg", "image/svg+xml"},  {".ttf", "font/ttf"},
    {".ttc", "font/collection"},
};

const char *content_type_of(const char *name)
{
    const char *ending = strrchr(name, '.');
    for (int i = 0; ending && i < COUNT_OF(TYPES); i++)
        if (strcmp(ending, TYPES[i].ending) == 0)
            return TYPES[i].type;
    return NULL;
}

bool content_is_wanted(const char *version, const HttpRequest *request, HttpResponse *response)
{
    char tag[CONTENT_VERSION_SIZE + 2];
    snprintf(tag, sizeof tag, "\"%s\"", version);
    http_response_header(response, "etag", tag);
    http_response_header(response, "cache-control", "no-cache");
    if (!strstr(request->if_none_match, tag))
        return true;
    response->status = HTTP_NOT_MODIFIED;
    return false;
}
