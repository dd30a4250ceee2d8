/* What every file that is served needs: a type, and a version by which a browser can cache it. */
#pragma once

#include "proto/http/http_server.h"

enum { CONTENT_VERSION_SIZE = 64 };

/* By the name's ending. NULL for a kind of file that is never served. */
const char *content_type_of(const char *name);

/* Lets the browser keep this version, provided that it asks before each use: an old script must
 * never meet a new program. Returns false, with the response complete, if it has it already. */
bool content_is_wanted(const char *version, const HttpRequest *request, HttpResponse *response);
