#include "server/web/metrics.h"

#include <errno.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/log.h"
#include "server/admin/stats.h"
#include "server/host/host.h"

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
    fprintf(page, "# HELP witchspace_%s %s\n", name, stat->help);
    fprintf(page, "# TYPE witchspace_%s %s\n", name, strstr(name, "_total") ? "counter" : "gauge");
    fprintf(page, "witchspace_%s %.15g\n", name, stat->value);
}

static unsigned write_page(const Host *host, const char *url, FILE *page)
{
    if (strcmp(url, "/metrics") == 0) {
        stats_visit(host, write_stat, page);
        return MHD_HTTP_OK;
    }
    if (strcmp(url, "/health") == 0) {
        fputs(host->leave_by_ns ? "stopping\n" : "ok\n", page);
        return host->leave_by_ns ? MHD_HTTP_SERVICE_UNAVAILABLE : MHD_HTTP_OK;
    }
    fputs("Try /metrics or /health.\n", page);
    return MHD_HTTP_NOT_FOUND;
}

static enum MHD_Result on_request(void *host, struct MHD_Connection *connection, const char *url,
                                  const char *method UNUSED, const char *version UNUSED,
                                  const char *upload UNUSED, size_t *upload_size UNUSED,
                                  void **request UNUSED)
{
    char *text = NULL;
    size_t size = 0;
    FILE *page = open_memstream(&text, &size);
    if (!page)
        return MHD_NO;
    unsigned status = write_page(host, url, page);
    fclose(page);
    struct MHD_Response *response =
        MHD_create_response_from_buffer(size, text, MHD_RESPMEM_MUST_COPY);
    free(text);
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

Metrics *metrics_open(Host *host, Error *error)
{
    const MetricsSettings *settings = &host->settings.metrics;
    struct sockaddr_in address;
    uv_ip4_addr(settings->bind, settings->port, &address);
    struct MHD_Daemon *daemon = MHD_start_daemon(
        MHD_USE_EPOLL, (uint16_t)settings->port, NULL, NULL, on_request, host, MHD_OPTION_SOCK_ADDR,
        &address, MHD_OPTION_CONNECTION_LIMIT, (unsigned)CONNECTIONS_MAX,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    if (!daemon) {
        error_set(error, "cannot serve metrics on %s:%d: %s", settings->bind, settings->port,
                  strerror(errno));
        return NULL;
    }
    Metrics *metrics = allocate(1, sizeof *metrics);
    metrics->daemon = daemon;
    uv_timer_init(&host->loop, &metrics->timer);
    uv_poll_init(&host->loop, &metrics->poll,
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
