/* Serves the front page at /, and its files under /front/. They are in server/web/page, and are
 * built into the program, so that every server has them. The page gets its facts from api.h. */
#pragma once

#include "proto/http/http_server.h"

typedef struct {
    const char *name;
    const char *version; /* a hash of the bytes */
    const unsigned char *bytes;
    size_t size;
} BuiltInFile;

/* Written by server/web/page/embed.cmake. It ends with a row that has no name. */
extern const BuiltInFile FRONT_PAGE_FILES[];

void front_page_add(HttpServer *server);
