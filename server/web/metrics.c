#include "server/web/metrics.h"

#include <string.h>

#include "common/base/text_buffer.h"
#include "common/base/util.h"
#include "common/platform/log.h"
#include "server/admin/stats.h"

static void write_stat(void *page, const Stat *stat)
{
    const char *name = stat->name;
    text_buffer_printf(page, "# HELP witchspace_%s %s\n", name, stat->help);
    text_buffer_printf(page, "# TYPE witchspace_%s %s\n", name,
                       strstr(name, "_total") ? "counter" : "gauge");
    text_buffer_printf(page, "witchspace_%s %.15g\n", name, stat->value);
}

static void serve_metrics(void *instance, UNUSED const HttpRequest *request, HttpResponse *response)
{
    response->content_type = "text/plain; version=0.0.4";
    stats_visit(instance, write_stat, &response->body);
}

static void serve_health(void *context, UNUSED const HttpRequest *request, HttpResponse *response)
{
    const Instance *instance = context;
    if (instance_is_stopping(instance))
        http_refuse(response, HTTP_UNAVAILABLE, "stopping");
    else if (!store_is_saving(instance->store, &(Error){0}))
        http_refuse(response, HTTP_UNAVAILABLE, "cannot save"); /* the reason would name a path */
    else
        text_buffer_puts(&response->body, "ok\n");
}

static void serve_hint(UNUSED void *context, UNUSED const HttpRequest *request,
                       HttpResponse *response)
{
    http_refuse(response, HTTP_NOT_FOUND, "Try /metrics or /health.");
}

HttpServer *metrics_open(uv_loop_t *loop, const MetricsSettings *settings, Instance *instance,
                         Error *error)
{
    Address local = {.port = (uint16_t)settings->port};
    ip_from_text(&local.ip, settings->bind); /* the settings have checked it */
    char text[ENDPOINT_TEXT_SIZE];
    address_with_port(local, text);
    HttpServer *server = http_server_open(loop, local, error);
    if (!server) {
        error_set(error, "cannot serve metrics on %s: %s", text, error->text);
        return NULL;
    }
    http_server_add_route(server, (HttpRoute){"/metrics", serve_metrics, NULL, instance});
    http_server_add_route(server, (HttpRoute){"/health", serve_health, NULL, instance});
    http_server_add_route(server, (HttpRoute){"/*", serve_hint, NULL, NULL});
    log_info("metrics at http://%s/metrics", text);
    return server;
}
