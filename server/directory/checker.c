#include "server/directory/checker.h"

#include <sodium.h>
#include <stdlib.h>

#include "common/base/util.h"
#include "proto/discovery/discovery_socket.h"
#include "proto/http/http_client.h"

enum {
    CHECKS_MAX = 128,
    STEP_MS = 250,
    STEPS_PER_QUERY = 3,
    STEPS_MAX = 10,
};

typedef struct {
    bool running;
    int steps;
    Sender server;      /* where the request came from */
    uint32_t server_id; /* which the answer must have, as another server may have that port */
    uint32_t query_token;
    WebSocket *socket; /* NULL once it has opened or failed */
    DiscoveryPacket result;
} Check;

struct Checker {
    DirectorySend *send;
    void *context;
    UdpSocket *socket;
    HttpClient *http;
    uv_timer_t timer; /* runs only while checks do */
    Check checks[CHECKS_MAX];
};

static void on_socket_ended(void *context, UNUSED const char *failure)
{
    ((Check *)context)->socket = NULL;
}

static void close_socket(Check *check)
{
    if (check->socket)
        websocket_close(check->socket);
    check->socket = NULL;
}

static void on_socket_opened(void *context)
{
    Check *check = context;
    check->result.reached.tcp = true;
    close_socket(check);
}

static void on_status(void *context, Address from, const DiscoveryPacket *packet)
{
    Checker *checker = context;
    for (Check *check = checker->checks; check < checker->checks + CHECKS_MAX; check++)
        if (packet->kind == DISCOVERY_STATUS && packet->token == check->query_token &&
            packet->info.id == check->server_id && address_equal(from, check->result.address))
            check->result.reached.udp = true;
}

static void step(Checker *checker, Check *check)
{
    bool answered = check->result.reached.udp;
    if (check->steps == STEPS_MAX || (answered && !check->socket)) {
        close_socket(check);
        check->running = false;
        checker->send(checker->context, check->server, &check->result);
    } else if (check->steps++ % STEPS_PER_QUERY == 0 && !answered) {
        discovery_socket_send(
            checker->socket, check->result.address,
            &(DiscoveryPacket){.kind = DISCOVERY_QUERY, .token = check->query_token});
    }
}

static void on_timer(uv_timer_t *timer)
{
    Checker *checker = timer->data;
    discovery_socket_drain(checker->socket, on_status, checker);
    bool busy = false;
    for (Check *check = checker->checks; check < checker->checks + CHECKS_MAX; check++) {
        if (check->running)
            step(checker, check);
        busy |= check->running;
    }
    if (!busy)
        uv_timer_stop(timer);
}

/* A server asks again when its router has just opened the port. The new check takes the place of
 * one that is under way, whose stale result could otherwise arrive last. */
static Check *find_place(Checker *checker, Address server)
{
    Check *vacant = NULL;
    for (Check *check = checker->checks; check < checker->checks + CHECKS_MAX; check++) {
        if (!check->running)
            vacant = check;
        else if (address_equal(check->server.address, server))
            return check;
    }
    return vacant;
}

/* Only the IP address that asked is ever tried, so nobody can aim a check at anybody else. */
void checker_start(Checker *checker, Sender server, const DiscoveryPacket *request)
{
    Check *check = find_place(checker, server.address);
    if (!check)
        return;
    close_socket(check);
    Address tried = {server.address.ip, request->port};
    *check =
        (Check){.running = true,
                .server = server,
                .server_id = request->info.id,
                .query_token = randombytes_random(),
                .result = {.kind = DISCOVERY_CHECKED, .token = request->token, .address = tried}};
    WebTarget target = {.server = server_address_of(tried), .path = TCP_LINK_PATH, .ip = &tried.ip};
    check->socket = http_client_websocket(checker->http, &target,
                                          (WebSocketHandlers){.opened = on_socket_opened,
                                                              .closed = on_socket_ended,
                                                              .context = check});
    step(checker, check);
    if (!uv_is_active((uv_handle_t *)&checker->timer))
        uv_timer_start(&checker->timer, on_timer, STEP_MS, STEP_MS);
}

Checker *checker_open(uv_loop_t *loop, IpAddress local, DirectorySend *send, void *context)
{
    UdpSocket *socket = udp_socket_open((Address){.ip = local}, UDP_PORT_EXCLUSIVE);
    if (!socket)
        return NULL;
    Checker *checker = allocate(1, sizeof *checker);
    checker->send = send;
    checker->context = context;
    checker->socket = socket;
    checker->http = http_client_open(loop);
    uv_timer_init(loop, &checker->timer);
    checker->timer.data = checker;
    return checker;
}

void checker_close(Checker *checker)
{
    uv_close((uv_handle_t *)&checker->timer, NULL);
    http_client_close(checker->http); /* its turn of the loop finishes closing the timer */
    udp_socket_close(checker->socket);
    free(checker);
}
