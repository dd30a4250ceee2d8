#include "server/discovery/relay_client.h"

#include <stdlib.h>

#include "common/base/util.h"
#include "proto/http/http_client.h"
#include "proto/relay/uplink.h"

enum {
    FIRST_RETRY_MS = 500,
    LAST_RETRY_MS = 16000,
    KEEPALIVE_MS = RELAY_KEEPALIVE_S * 1000,
    SILENCE_LIMIT_MS = RELAY_SILENCE_LIMIT_S * 1000,
    BACKLOG_BYTES_MAX = 16 << 20,
};

_Static_assert((int)RELAY_MESSAGE_BYTES_MAX <= (int)WEBSOCKET_MESSAGE_BYTES_MAX, "it must fit");

struct RelayClient {
    RelayClientOptions options;
    HttpClient *http;
    Uplink *uplink;    /* the gateway owns it */
    WebSocket *socket; /* NULL between attempts */
    uv_timer_t timer;
    uint64_t heard_at_ms;
    int retry_ms;
    bool accepted, ever_accepted;
    const char *refusal; /* why the relay is about to hang up, or NULL */
};

static void on_timer(uv_timer_t *timer);

/* A relay that has worked stays in the invitation, since it is probably only restarting. */
static void on_closed(void *context, const char *failure)
{
    RelayClient *client = context;
    Inviter *inviter = client->options.inviter;
    client->socket = NULL;
    client->accepted = false;
    uplink_disconnect(client->uplink);
    inviter_warn(inviter, JOIN_BY_RELAY, "cannot be relayed by %s: %s; still trying",
                 client->options.relay.host, client->refusal ? client->refusal : failure);
    if (!client->ever_accepted)
        inviter->routes.relay = (ServerAddress){0};
    inviter_update(inviter);
    uv_timer_start(&client->timer, on_timer, client->refusal ? LAST_RETRY_MS : client->retry_ms, 0);
    client->retry_ms = min_int(2 * client->retry_ms, LAST_RETRY_MS);
}

static void hang_up(RelayClient *client, const char *why)
{
    websocket_close(client->socket);
    on_closed(client, why);
}

static void on_judged(void *context, RelayVerdict verdict)
{
    RelayClient *client = context;
    Inviter *inviter = client->options.inviter;
    client->accepted = verdict == VERDICT_ACCEPTED;
    client->refusal = client->accepted ? NULL : relay_verdict_words(verdict);
    if (!client->accepted)
        return;
    client->ever_accepted = true;
    client->retry_ms = FIRST_RETRY_MS;
    inviter->routes.relay = client->options.relay;
    inviter_update(inviter);
    inviter_advise(inviter, JOIN_BY_RELAY, "are relayed by %s", client->options.relay.host);
}

static void on_wake(void *context)
{
    const RelayClientOptions *options = &((RelayClient *)context)->options;
    options->wake(options->context);
}

static void on_received(void *context, const uint8_t *bytes, size_t size)
{
    RelayClient *client = context;
    client->heard_at_ms = uv_now(client->timer.loop);
    if (!uplink_receive(client->uplink, bytes, size))
        hang_up(client, relay_verdict_words(VERDICT_BAD_RECORD));
    else if (websocket_backlog_bytes(client->socket) > BACKLOG_BYTES_MAX)
        hang_up(client, "the link to it is too slow");
}

static void connect_to_relay(RelayClient *client)
{
    WebTarget target = {.server = client->options.relay, .path = RELAY_UPLINK_PATH};
    client->socket = http_client_websocket(
        client->http, &target,
        (WebSocketHandlers){.received = on_received, .closed = on_closed, .context = client});
    client->refusal = NULL;
    client->heard_at_ms = uv_now(client->timer.loop);
    uplink_connect(client->uplink, websocket_carrier(client->socket));
    uv_timer_start(&client->timer, on_timer, KEEPALIVE_MS, KEEPALIVE_MS);
}

static void on_timer(uv_timer_t *timer)
{
    RelayClient *client = timer->data;
    if (!client->socket)
        connect_to_relay(client);
    else if (uv_now(timer->loop) - client->heard_at_ms > SILENCE_LIMIT_MS)
        hang_up(client, "it has gone quiet");
    else if (client->accepted)
        uplink_keep_alive(client->uplink);
}

RelayClient *relay_client_open(uv_loop_t *loop, const RelayClientOptions *options)
{
    RelayClient *client = allocate(1, sizeof *client);
    *client = (RelayClient){
        .options = *options, .http = http_client_open(loop), .retry_ms = FIRST_RETRY_MS};
    client->uplink = uplink_open(&(UplinkOptions){.identity = options->identity,
                                                  .relay = relay_name_of(&options->relay),
                                                  .node = options->node,
                                                  .token = options->token,
                                                  .judged = on_judged,
                                                  .wake = on_wake,
                                                  .context = client});
    gateway_add_listener(options->gateway, uplink_listener(client->uplink));
    inviter_advise(options->inviter, JOIN_BY_RELAY, "will be relayed once %s agrees",
                   options->relay.host);
    uv_timer_init(loop, &client->timer);
    client->timer.data = client;
    connect_to_relay(client);
    return client;
}

void relay_client_close(RelayClient *client)
{
    if (!client)
        return;
    if (client->socket)
        websocket_close(client->socket);
    uplink_disconnect(client->uplink);
    uv_close((uv_handle_t *)&client->timer, NULL);
    http_client_close(client->http); /* its turn of the loop finishes closing the timer */
    free(client);
}
