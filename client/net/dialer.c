#include "client/net/dialer.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "client/net/directories.h"
#include "common/base/util.h"
#include "proto/transport/local.h"
#include "proto/transport/udp.h"

static const double LOOKUP_LIMIT_S = 10, CONNECT_LIMIT_S = 10, INTRODUCTION_PERIOD_S = 0.5;

struct Dialer {
    ServerAddress address;
    DialerConnected *connected;
    void *context;
    double deadline_s; /* of the lookup, and then of the connect */
    Lookup *lookup;
    Directories directories;
    double introduce_at_s;
    Transport *transport;            /* NULL during the lookup, and once it has been handed over */
    TransportConnection *connection; /* NULL if the attempt has failed */
};

static void on_connected(void *context, TransportConnection *connection)
{
    Dialer *dialer = context;
    dialer->transport = NULL;
    dialer->connected(dialer->context, connection);
}

static void on_closed(void *context, UNUSED TransportConnection *connection, UNUSED Refusal why)
{
    Dialer *dialer = context;
    dialer->connection = NULL;
}

static void on_out_of_band(void *context, Address from, const uint8_t *bytes, size_t size)
{
    Dialer *dialer = context;
    DiscoveryPacket packet;
    if (discovery_packet_decode(&packet, bytes, size))
        directories_receive(&dialer->directories, from, &packet);
}

static void start_attempt(Dialer *dialer, TransportConnection *connection, double now_s)
{
    dialer->connection = connection;
    dialer->transport = connection->transport;
    dialer->transport->handlers = (TransportHandlers){.connected = on_connected,
                                                      .closed = on_closed,
                                                      .out_of_band = on_out_of_band,
                                                      .context = dialer};
    dialer->deadline_s = now_s + CONNECT_LIMIT_S;
    dialer->introduce_at_s = now_s + INTRODUCTION_PERIOD_S;
}

Dialer *dialer_open(const DialerOptions *options, double now_s)
{
    Dialer *dialer = allocate(1, sizeof *dialer);
    *dialer = (Dialer){.address = options->address,
                       .connected = options->connected,
                       .context = options->context,
                       .deadline_s = now_s + LOOKUP_LIMIT_S};
    if (options->local) {
        start_attempt(dialer, local_connect(options->local, (Address){.ip = ip_loopback()}), now_s);
    } else {
        dialer->lookup = lookup_start(dialer->address.host);
        directories_open(&dialer->directories, options->directories);
    }
    return dialer;
}

void dialer_close(Dialer *dialer)
{
    if (!dialer)
        return;
    if (dialer->transport) {
        if (dialer->connection)
            transport_abort(dialer->connection, REFUSAL_QUIT);
        transport_close(dialer->transport);
    }
    lookup_end(dialer->lookup);
    directories_close(&dialer->directories);
    free(dialer);
}

Refusal dialer_explain_no_answer(const ServerAddress *address, Error *error)
{
    error_set(error, "No answer from %s:%d. %s", address->host, address->port,
              refusal_message(REFUSAL_NO_ANSWER));
    return REFUSAL_NO_ANSWER;
}

static Refusal update_lookup(Dialer *dialer, double now_s, Error *error)
{
    Address server;
    LookupState state = resolve_poll(dialer->lookup, dialer->address.port, &server);
    if (state == LOOKUP_WAITING && now_s <= dialer->deadline_s)
        return REFUSAL_NONE;
    if (state != LOOKUP_FOUND) {
        error_set(error,
                  "Cannot find a host called \"%s\". Check the spelling, and your connection.",
                  dialer->address.host);
        return REFUSAL_BAD_ADDRESS;
    }
    TransportConnection *connection = udp_connect(server);
    if (!connection) {
        error_set(error, "This computer would not open a network socket: %s.", strerror(errno));
        return REFUSAL_NO_ANSWER;
    }
    start_attempt(dialer, connection, now_s);
    return REFUSAL_NONE;
}

/* A server behind NAT receives nothing from us until it has sent something our way, and a directory
 * that lists it can tell it to. The first request waits a moment, so directories learn nothing of a
 * server that answers by itself. */
static void ask_for_introduction(Dialer *dialer)
{
    DiscoveryPacket request = {.kind = DISCOVERY_ASK_INTRODUCTION,
                               .address = dialer->connection->address};
    for (int i = 0; i < dialer->directories.count; i++)
        directories_send(&dialer->directories, i, udp_transport_socket(dialer->transport), request);
}

Refusal dialer_update(Dialer *dialer, double now_s, Error *error)
{
    if (!dialer->transport) {
        Refusal refusal = update_lookup(dialer, now_s, error);
        if (!dialer->transport)
            return refusal;
    }
    if (now_s >= dialer->introduce_at_s) {
        dialer->introduce_at_s = now_s + INTRODUCTION_PERIOD_S;
        ask_for_introduction(dialer);
    }
    transport_poll(dialer->transport, now_s);
    if (!dialer->transport)
        return REFUSAL_NONE; /* it has connected */
    transport_flush(dialer->transport);
    bool failed = !dialer->connection || now_s > dialer->deadline_s;
    return failed ? dialer_explain_no_answer(&dialer->address, error) : REFUSAL_NONE;
}
