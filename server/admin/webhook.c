#include "server/admin/webhook.h"

#include <cJSON.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/log.h"
#include "proto/http/http_client.h"
#include "server/core/settings.h"
#include "server/instance/webhook_format.h"

enum {
    POST_BYTES_MAX = 1990, /* Discord takes 2,000 characters */
    BACKLOG_BYTES_MAX = 16 << 10,
    POST_GAP_MS = 2000, /* and 30 posts a minute */
    RETRY_GAP_MS_MAX = 64000,
    STATUS_BAD_TOKEN = 401,
    STATUS_NOT_FOUND = 404,
    STATUS_TOO_MANY_REQUESTS = 429,
};

struct Webhook {
    const char *url;                    /* which a reload may change */
    char posted_url[SETTING_PATH_SIZE]; /* where the last post went */
    bool deleted;                       /* that one; Discord blocks those who keep posting to it */
    HttpClient *client;
    uv_timer_t timer;
    char backlog[BACKLOG_BYTES_MAX]; /* whole lines */
    size_t backlog_size;
    size_t posting_size; /* how much of the backlog is in the post that is out */
    int gap_ms;
    bool failing, closing;
};

static void post_next(uv_timer_t *timer);

static void on_posted(void *context, const HttpAnswer *answer)
{
    Webhook *webhook = context;
    int status = answer->status;
    if (webhook->closing)
        return;
    bool posted = status / 100 == 2;
    webhook->deleted = status == STATUS_NOT_FOUND || status == STATUS_BAD_TOKEN;
    if (webhook->deleted)
        log_warning(
            "the webhook does not exist (status %d): nothing more is posted until its URL changes",
            status);
    else if (!posted && !webhook->failing && status == 0)
        log_warning("the webhook cannot be reached: %s", answer->failure);
    else if (!posted && !webhook->failing)
        log_warning("the webhook answered with status %d", status);
    else if (posted && webhook->failing)
        log_info("the webhook works again");
    webhook->failing = !posted;

    bool may_work_later = status == 0 || status == STATUS_TOO_MANY_REQUESTS || status / 100 == 5;
    if (!may_work_later) {
        webhook->backlog_size -= webhook->posting_size;
        memmove(webhook->backlog, webhook->backlog + webhook->posting_size, webhook->backlog_size);
    }
    webhook->posting_size = 0;
    webhook->gap_ms = posted ? POST_GAP_MS : min_int(2 * webhook->gap_ms, RETRY_GAP_MS_MAX);
    int wait_ms = max_int(webhook->gap_ms, (int)ceil(answer->wait_s * 1000));
    uv_timer_start(&webhook->timer, post_next, (uint64_t)wait_ms, 0);
}

static void post_next(uv_timer_t *timer)
{
    Webhook *webhook = timer->data;
    WebTarget target;
    if (!webhook_url_parse(&target, webhook->url, &(Error){0}) ||
        (webhook->deleted && strcmp(webhook->posted_url, webhook->url) == 0))
        webhook->backlog_size = 0; /* it has been turned off */
    size_t size = (size_t)min_int((int)webhook->backlog_size, POST_BYTES_MAX);
    if (size == 0)
        return;
    while (webhook->backlog[size - 1] != '\n')
        size--;
    char content[POST_BYTES_MAX];
    memcpy(content, webhook->backlog, size);
    content[size - 1] = '\0';
    char *body = webhook_body(content);
    webhook->posting_size = size;
    snprintf(webhook->posted_url, sizeof webhook->posted_url, "%s", webhook->url);
    http_client_post_json(webhook->client, &target, body, on_posted, webhook);
    cJSON_free(body);
}

void webhook_add_line(Webhook *webhook, const char *line)
{
    size_t size = strlen(line) + 1;
    if (!webhook->url[0] || size > POST_BYTES_MAX ||
        webhook->backlog_size + size > BACKLOG_BYTES_MAX)
        return;
    memcpy(webhook->backlog + webhook->backlog_size, line, size);
    webhook->backlog_size += size;
    webhook->backlog[webhook->backlog_size - 1] = '\n';
    if (webhook->posting_size == 0 && !uv_is_active((uv_handle_t *)&webhook->timer))
        uv_timer_start(&webhook->timer, post_next, 0, 0);
}

Webhook *webhook_open(uv_loop_t *loop, const char *url)
{
    Webhook *webhook = allocate(1, sizeof *webhook);
    webhook->url = url;
    webhook->client = http_client_open(loop);
    webhook->gap_ms = POST_GAP_MS;
    uv_timer_init(loop, &webhook->timer);
    webhook->timer.data = webhook;
    return webhook;
}

static void free_webhook(uv_handle_t *timer)
{
    free(timer->data);
}

void webhook_close(Webhook *webhook)
{
    if (!webhook)
        return;
    webhook->closing = true;
    uv_timer_stop(&webhook->timer);
    http_client_close(webhook->client);
    uv_close((uv_handle_t *)&webhook->timer, free_webhook);
}
