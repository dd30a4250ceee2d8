/* A Discord webhook's URL, and the text of what is posted to it. */
#pragma once

#include "common/base/error.h"
#include "common/base/text_buffer.h"
#include "proto/transport/tcp.h"

/* `target` points into `url`. The URL is a secret, so the error never repeats it. */
bool webhook_url_parse(WebTarget *target, const char *url, Error *error);

/* Adds text so that Discord shows it as it was typed: no markup, link or mention. */
void webhook_escape(TextBuffer *out, const char *text);

/* The JSON to post. Free it with cJSON_free. */
char *webhook_body(const char *content);
