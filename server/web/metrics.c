#include "server/web/metrics.h"

#include <errno.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/text_buffer.h"
#include "common/base/util.h"
#include "common/platform/log.h"
#include "server/admin/stats.h"

enum { CONNECTIONS_MAX = 32, IDLE_SECONDS = 10 };

struct Metrics {
    struct MHD_Daemon *daemon;
    uv_poll_t poll;
    uv_timer_t timer;
    int handles_closing;
};

static void write_stat(void *page, const Stat *stat)
{
    const char *name = stat->name;
    text_buffer_printf(page, "# HELP witchspace_%s %s\n", name, stat->help);
    text_buffer_printf(page, "# TYPE witchspace_%s %s\n", name,
                       strstr(name, "_total") ? "counter" : "gauge");
    text_buffer_printf(page, "witchspace_%s %.15g\n", name, stat->value);
}

static bool write_health(const Instance *instance, TextBuffer *page)
{
    /* The reason names a path, so it is left to `witchspace-ctl status`. */
    const char *fault = instance_is_stopping(instance)                   ? "stopping"
                        : !store_is_saving(instance->store, &(Error){0}) ? "cannot save"
                                                                         : NULL;
    text_buffer_printf(page, "%s\n", fault ? fault : "ok");
    return !fault;
}

static unsigned write_page(const Instance *instance, const char *url, TextBuffer *page)
{
    if (strcmp(url, "/metrics") == 0) {
        stats_visit(instance, write_stat, page);
        return MHD_HTTP_OK;
    }
    if (strcmp(url, "/health") == 0)
        return write_health(instance, page) ? MHD_HTTP_OK : MHD_HTTP_SERVICE_UNAVAILABLE;
    text_buffer_puts(page, "Try /metrics or /health.\n");
    return MHD_HTTP_NOT_FOUND;
}

static enum MHD_Result on_request(void *instance, struct MHD_Connection *connection,
                                  const char *url, const char *method UNUSED,
                                  const char *version UNUSED, const char *upload UNUSED,
                                  size_t *upload_size UNUSED, void **request UNUSED)
{
    TextBuffer page = {0};
    unsigned status = write_page(instance, url, &page);
    struct MHD_Response *response =
        MHD_create_response_from_buffer(page.length, page.bytes, MHD_RESPMEM_MUST_COPY);
    text_buffer_free(&page);
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, "text/plain; version=0.0.4");
    enum MHD_Result queued = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return queued;
}

static void serve(uv_timer_t *timer)
{
    Metrics *metrics = timer->data;
    MHD_run(metrics->daemon);
    MHD_UNSIGNED_LONG_LONG wait_ms = 0;
    if (MHD_get_timeout(metrics->daemon, &wait_ms) == MHD_YES)
        uv_timer_start(timer, serve, wait_ms + 1, 0);
}

static void on_readable(uv_poll_t *poll, int status UNUSED, int events UNUSED)
{
    Metrics *metrics = poll->data;
    serve(&metrics->timer);
}

Metrics *metrics_open(uv_loop_t *loop, const MetricsSettings *settings, Instance *instance,
                      Error *error)
{
    struct sockaddr_in address;
    uv_ip4_addr(settings->bind, settings->port, &address);
    struct MHD_Daemon *daemon = MHD_start_daemon(
        MHD_USE_EPOLL, (uint16_t)settings->port, NULL, NULL, on_request, instance,
        MHD_OPTION_SOCK_ADDR, &address, MHD_OPTION_CONNECTION_LIMIT, (unsigned)CONNECTIONS_MAX,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    if (!daemon) {
        error_set(error, "cannot serve metrics on %s:%d: %s", settings->bind, settings->port,
                  strerror(errno));
        return NULL;
    }
    Metrics *metrics = allocate(1, sizeof *metrics);
    metrics->daemon = daemon;
    uv_timer_init(loop, &metrics->timer);
    uv_poll_init(loop, &metrics->poll,
                 MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd);
    metrics->timer.data = metrics->poll.data = metrics;
    uv_poll_start(&metrics->poll, UV_READABLE, on_readable);
    log_info("metrics at http://%s:%d/metrics", settings->bind, settings->port);
    return metrics;
}

static void on_closed(uv_handle_t *handle)
{
    Metrics *metrics = handle->data;
    if (--metrics->handles_closing == 0)
        free(metrics);
}

void metrics_close(Metrics *metrics)
{
    metrics->handles_closing = 2;
    uv_close((uv_handle_t *)&metrics->poll, on_closed);
    uv_close((uv_handle_t *)&metrics->timer, on_closed);
    MHD_stop_daemon(metrics->daemon);
}
