#include "client/net/dialer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/net/directories.h"
#include "common/base/text_buffer.h"
#include "common/base/util.h"
#include "common/platform/sockets.h"
#include "proto/transport/local.h"
#include "proto/transport/tcp.h"
#include "proto/transport/udp.h"

enum {
    NAMES_MAX = INVITATION_ADDRESSES_MAX + 1, /* and the relay; or one address and its relays */
    RUNNERS_MAX = NAMES_MAX * LOOKUP_ADDRESSES_MAX * 2,
};

static const double LOOKUP_LIMIT_S = 10, CONNECT_LIMIT_S = 10, INTRODUCTION_PERIOD_S = 0.5;

/* How long each way waits, unless every better one has failed. UDP's lead lets it resend a lost
 * datagram, and the relay's wait leaves time for a directory's introduction. */
static const double WAITS_S[WAY_COUNT] = {[WAY_UDP] = 0, [WAY_TCP] = 1, [WAY_RELAY] = 2};
static const double UDP_LAST_WAITS_S[WAY_COUNT] = {[WAY_TCP] = 0, [WAY_RELAY] = 0.5, [WAY_UDP] = 2};
/* Between attempts by one way, up to a limit, so that a long list cannot hold up a good address. */
static const double STAGGER_S = 0.1, STAGGER_MAX_S = 0.5;

/* An attempt, and what it needs while it runs. */
typedef struct {
    Attempt attempt;
    Dialer *dialer;
    double start_at_s, deadline_s;
    Transport *transport;            /* NULL unless it is trying */
    TransportConnection *connection; /* NULL once it has closed */
    Directories *directories;        /* only for UDP, once it has asked for an introduction */
    double introduce_at_s;
} Runner;

typedef struct {
    ServerAddress server;
    bool is_relay;
    Lookup *lookup; /* NULL once it has its runners */
} Name;

struct Dialer {
    DialerOptions options;
    TextBuffer directories;
    const double *waits_s;
    double opened_s, now_s;
    Name names[NAMES_MAX];
    int name_count;
    Runner runners[RUNNERS_MAX];
    int runner_count;
    Runner *winner; /* whose connection has been handed over */
};

/* One attempt */

static void on_connected(void *context, TransportConnection *connection)
{
    Runner *runner = context;
    Dialer *dialer = runner->dialer;
    runner->transport = NULL;
    runner->attempt.state = ATTEMPT_CONNECTED;
    dialer->winner = runner;
    dialer->options.connected(dialer->options.context, connection);
}

static void on_closed(void *context, TransportConnection *connection, Refusal why)
{
    Runner *runner = context;
    Attempt *attempt = &runner->attempt;
    runner->connection = NULL;
    if (why != REFUSAL_LINK_LOST) {
        attempt->state = ATTEMPT_REFUSED;
        attempt->refusal = why;
    } else if (attempt->way != WAY_UDP && stream_failure(connection)[0]) {
        attempt->state = ATTEMPT_FAILED;
        snprintf(attempt->failure, sizeof attempt->failure, "%s", stream_failure(connection));
    } else {
        attempt->state = ATTEMPT_NO_ANSWER;
    }
}

static void on_out_of_band(void *context, Address from, const uint8_t *bytes, size_t size)
{
    const Runner *runner = context;
    DiscoveryPacket packet;
    if (runner->directories && discovery_packet_decode(&packet, bytes, size))
        directories_receive(runner->directories, from, &packet);
}

static TransportConnection *connect_by_way(const DialerOptions *options, const Attempt *attempt)
{
    if (options->local)
        return local_connect(options->local, (Address){.ip = ip_loopback()});
    if (attempt->way == WAY_UDP)
        return udp_connect((Address){attempt->ip, attempt->server.port});
    char path[RELAY_PATH_SIZE];
    bool relayed = attempt->way == WAY_RELAY;
    WebTarget target = {.server = attempt->server,
                        .path = relayed ? invitation_relay_path(&options->invitation, path)
                                        : TCP_LINK_PATH,
                        .ip = attempt->has_ip ? &attempt->ip : NULL};
    return tcp_connect(&target, relayed ? "relay" : "tcp");
}

static void start_runner(Runner *runner)
{
    const Dialer *dialer = runner->dialer;
    Attempt *attempt = &runner->attempt;
    runner->connection = connect_by_way(&dialer->options, attempt);
    if (!runner->connection) {
        attempt->state = ATTEMPT_FAILED;
        snprintf(attempt->failure, sizeof attempt->failure,
                 "this computer would not open a socket: %s", socket_failure_text());
        return;
    }
    attempt->state = ATTEMPT_TRYING;
    runner->transport = runner->connection->transport;
    runner->transport->handlers = (TransportHandlers){.connected = on_connected,
                                                      .closed = on_closed,
                                                      .out_of_band = on_out_of_band,
                                                      .context = runner};
    runner->deadline_s = dialer->now_s + CONNECT_LIMIT_S;
    runner->introduce_at_s = dialer->now_s + INTRODUCTION_PERIOD_S;
}

static void stop_runner(Runner *runner)
{
    if (runner->transport) {
        if (runner->connection)
            transport_abort(runner->connection, REFUSAL_QUIT);
        transport_close(runner->transport);
        runner->transport = NULL;
    }
    if (runner->directories)
        directories_close(runner->directories);
    free(runner->directories);
    runner->directories = NULL;
}

/* A server behind NAT receives nothing from us until it has sent something our way, and a directory
 * that lists it can tell it to. The first request waits a moment, so directories learn nothing of a
 * server that answers by itself. */
static void ask_for_introduction(Runner *runner)
{
    const Dialer *dialer = runner->dialer;
    if (!runner->directories) {
        runner->directories = allocate(1, sizeof *runner->directories);
        directories_open(runner->directories, text_buffer_text(&dialer->directories));
    }
    runner->introduce_at_s = dialer->now_s + INTRODUCTION_PERIOD_S / 2;
    DiscoveryPacket request = {.kind = DISCOVERY_ASK_INTRODUCTION,
                               .address = runner->connection->address};
    for (int i = 0; i < runner->directories->count; i++)
        directories_send(runner->directories, i, udp_transport_socket(runner->transport), request);
}

static void poll_runner(Runner *runner)
{
    const Dialer *dialer = runner->dialer;
    if (runner->attempt.way == WAY_UDP && dialer->directories.length > 0 &&
        dialer->now_s >= runner->introduce_at_s)
        ask_for_introduction(runner);
    transport_poll(runner->transport, dialer->now_s);
    if (runner->attempt.state == ATTEMPT_TRYING && dialer->now_s > runner->deadline_s)
        runner->attempt.state = ATTEMPT_NO_ANSWER;
    if (runner->attempt.state == ATTEMPT_TRYING)
        transport_flush(runner->transport);
    else
        stop_runner(runner);
}

/* From names to attempts */

static void add_runner(Dialer *dialer, Attempt attempt)
{
    int earlier = 0;
    for (int i = 0; i < dialer->runner_count; i++) {
        const Attempt *other = &dialer->runners[i].attempt;
        if (other->way == attempt.way && other->has_ip && attempt.has_ip &&
            ip_equal(other->ip, attempt.ip) && other->server.port == attempt.server.port)
            return;
        earlier += other->way == attempt.way;
    }
    bool has_worked = attempt.way != WAY_UDP && attempt.way == dialer->options.last_way;
    double wait_s = (has_worked ? 0 : dialer->waits_s[attempt.way]) +
                    clamp(earlier * STAGGER_S, 0, STAGGER_MAX_S);
    dialer->runners[dialer->runner_count++] =
        (Runner){.attempt = attempt, .dialer = dialer, .start_at_s = dialer->now_s + wait_s};
}

static void add_ways_to(Dialer *dialer, const Name *name, IpAddress ip)
{
    TransportChoice choice = dialer->options.transport;
    Attempt attempt = {.way = WAY_UDP, .server = name->server, .has_ip = true, .ip = ip};
    if (choice != TRANSPORT_TCP && !name->is_relay && !name->server.tls && ip_is_v4(ip))
        add_runner(dialer, attempt);
    attempt.way = name->is_relay ? WAY_RELAY : WAY_TCP;
    if (choice != TRANSPORT_UDP)
        add_runner(dialer, attempt);
}

static void update_name(Dialer *dialer, Name *name)
{
    if (lookup_state(name->lookup) == LOOKUP_WAITING &&
        dialer->now_s <= dialer->opened_s + LOOKUP_LIMIT_S)
        return;
    int count = 0;
    for (IpAddress ip; lookup_address(name->lookup, count, ip.bytes); count++)
        add_ways_to(dialer, name, ip);
    /* A browser cannot look names up, but its WebSocket can be given one. */
    if (count == 0)
        add_runner(dialer, (Attempt){.way = name->is_relay ? WAY_RELAY : WAY_TCP,
                                     .server = name->server,
                                     .state = dialer->options.transport == TRANSPORT_TCP
                                                  ? ATTEMPT_WAITING
                                                  : ATTEMPT_NO_SUCH_HOST});
    lookup_end(name->lookup);
    name->lookup = NULL;
}

static void add_name(Dialer *dialer, const ServerAddress *server, bool is_relay)
{
    dialer->names[dialer->name_count++] = (Name){*server, is_relay, lookup_start(server->host)};
}

static void add_directory(Dialer *dialer, const ServerAddress *directory)
{
    char text[SERVER_ADDRESS_TEXT_SIZE];
    if (directory->port != 0 && !directory->tls)
        text_buffer_printf(&dialer->directories, "%s ", server_address_to_text(directory, text));
}

/* A game that was chosen from a list has only an IP address, which the directory that lists it can
 * relay too. It may then relay that game's other nodes as well. */
static void add_relays(Dialer *dialer, const Invitation *invitation, const char *directories)
{
    IpAddress ip;
    if (invitation->relay.port != 0)
        add_name(dialer, &invitation->relay, true);
    else if (invitation->node || (!invitation->has_key &&
                                  ip_from_text(&ip, invitation->addresses[0].host) && ip_is_v4(ip)))
        for (ServerAddress directory;
             dialer->name_count < NAMES_MAX &&
             server_address_next(&directory, &directories, DIRECTORY_PORT);)
            add_name(dialer, &directory, true);
}

/* The race */

Dialer *dialer_open(const DialerOptions *options, double now_s)
{
    Dialer *dialer = allocate(1, sizeof *dialer);
    dialer->options = *options;
    dialer->waits_s = options->udp_last ? UDP_LAST_WAITS_S : WAITS_S;
    dialer->opened_s = dialer->now_s = now_s;
    if (options->local) {
        add_runner(dialer, (Attempt){.server = {.host = "localhost"}});
        return dialer;
    }
    const Invitation *invitation = &options->invitation;
    for (int i = 0; i < invitation->address_count; i++)
        add_name(dialer, &invitation->addresses[i], false);
    if (options->transport != TRANSPORT_UDP)
        add_relays(dialer, invitation,
                   options->directories_may_relay ? options->directories : NULL);
    add_directory(dialer, &invitation->directory);
    add_directory(dialer, &invitation->relay);
    if (options->directories && options->directories[0])
        text_buffer_puts(&dialer->directories, options->directories);
    return dialer;
}

void dialer_close(Dialer *dialer)
{
    if (!dialer)
        return;
    for (int i = 0; i < dialer->runner_count; i++)
        stop_runner(&dialer->runners[i]);
    for (int i = 0; i < dialer->name_count; i++)
        lookup_end(dialer->names[i].lookup);
    text_buffer_free(&dialer->directories);
    free(dialer);
}

static bool is_alive(const Runner *runner)
{
    return runner->attempt.state <= ATTEMPT_CONNECTED;
}

static bool is_looking_up(const Dialer *dialer)
{
    for (int i = 0; i < dialer->name_count; i++)
        if (dialer->names[i].lookup)
            return true;
    return false;
}

static bool is_due(const Dialer *dialer, const Runner *runner)
{
    if (dialer->now_s >= runner->start_at_s)
        return true;
    for (const Runner *other = dialer->runners; other < dialer->runners + dialer->runner_count;
         other++)
        if (is_alive(other) && other->start_at_s < runner->start_at_s)
            return false;
    return !is_looking_up(dialer);
}

bool dialer_update(Dialer *dialer, double now_s)
{
    dialer->now_s = now_s;
    for (int i = 0; i < dialer->name_count; i++)
        if (dialer->names[i].lookup)
            update_name(dialer, &dialer->names[i]);
    bool alive = is_looking_up(dialer);
    for (int i = 0; i < dialer->runner_count && !dialer->winner; i++) {
        Runner *runner = &dialer->runners[i];
        if (runner->attempt.state == ATTEMPT_WAITING && is_due(dialer, runner))
            start_runner(runner);
        if (runner->attempt.state == ATTEMPT_TRYING)
            poll_runner(runner);
        alive |= is_alive(runner);
    }
    return alive || dialer->winner;
}

void dialer_reject(Dialer *dialer, AttemptState why)
{
    Attempt *rejected = &dialer->winner->attempt;
    rejected->state = why;
    dialer->winner = NULL;
    /* The same stranger would answer by the other way. */
    for (int i = 0; i < dialer->runner_count && why == ATTEMPT_STRANGER; i++) {
        Runner *runner = &dialer->runners[i];
        if (is_alive(runner) && runner->attempt.has_ip &&
            ip_equal(runner->attempt.ip, rejected->ip) &&
            runner->attempt.server.port == rejected->server.port) {
            stop_runner(runner);
            runner->attempt.state = why;
        }
    }
}

const Attempt *dialer_attempt(const Dialer *dialer, int index)
{
    return index < dialer->runner_count ? &dialer->runners[index].attempt : NULL;
}

Way dialer_way(const Dialer *dialer)
{
    return dialer->winner->attempt.way;
}
