/* Posts lines of text to a Discord webhook. Lines are gathered into one post every two seconds. If
 * the receiver is slow or dead, a bounded number wait and the rest are dropped. */
#pragma once

#include <uv.h>

typedef struct Webhook Webhook;

/* `url` is read again for each post, so a reload applies at once. While it is empty, lines are
 * dropped. */
Webhook *webhook_open(uv_loop_t *loop, const char *url);

/* The line has been through webhook_escape, and has no newline. */
void webhook_add_line(Webhook *webhook, const char *line);

/* Call it as http_client_close is called. It is freed when the loop next runs. Accepts NULL. */
void webhook_close(Webhook *webhook);
