#include "client/net/path_watch.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/text_buffer.h"
#include "common/base/util.h"

/* Every transport has an answer from the other end about twice a second. */
static const double SILENCE_S = 2;
/* After an outage all paths come back together, and the old one gets this long to show it. */
static const double GRACE_S = 0.5;

struct PathWatch {
    DialerOptions options;
    TextBuffer directories;
    uint64_t answers;
    double heard_at_s, found_at_s;
    Dialer *dialer;       /* NULL unless the link is silent */
    Transport *connected; /* by that dialer */
    NewPath found;
};

static void on_connected(void *context, TransportConnection *connection)
{
    PathWatch *watch = context;
    watch->connected = connection->transport;
    watch->found = strcmp(transport_name(connection), "udp") == 0 ? NEW_PATH_UDP : NEW_PATH_OTHER;
    transport_abort(connection, REFUSAL_QUIT);
}

PathWatch *path_watch_open(const DialerOptions *options)
{
    PathWatch *watch = allocate(1, sizeof *watch);
    text_buffer_puts(&watch->directories, options->directories ? options->directories : "");
    watch->options = *options;
    watch->options.directories = text_buffer_text(&watch->directories);
    watch->options.connected = on_connected;
    watch->options.context = watch;
    return watch;
}

static void stop_dialing(PathWatch *watch)
{
    dialer_close(watch->dialer);
    if (watch->connected)
        transport_close(watch->connected);
    watch->dialer = NULL;
    watch->connected = NULL;
}

void path_watch_close(PathWatch *watch)
{
    if (!watch)
        return;
    stop_dialing(watch);
    text_buffer_free(&watch->directories);
    free(watch);
}

NewPath path_watch_update(PathWatch *watch, uint64_t answers, double now_s)
{
    if (answers != watch->answers) {
        watch->answers = answers;
        watch->heard_at_s = now_s;
        watch->found = NEW_PATH_NONE;
        stop_dialing(watch);
    }
    if (watch->found != NEW_PATH_NONE)
        return now_s - watch->found_at_s >= GRACE_S ? watch->found : NEW_PATH_NONE;
    if (now_s - watch->heard_at_s < SILENCE_S)
        return NEW_PATH_NONE;
    if (!watch->dialer)
        watch->dialer = dialer_open(&watch->options, now_s);
    if (!dialer_update(watch->dialer, now_s) || watch->connected) {
        stop_dialing(watch);
        watch->heard_at_s = watch->found_at_s = now_s;
    }
    return NEW_PATH_NONE;
}
