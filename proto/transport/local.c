#include "proto/transport/local.h"

#include <assert.h>
#include <stdlib.h>

#include "common/base/util.h"
#include "proto/transport/packet_queue.h"

typedef enum {
    END_REQUESTED, /* a listener's end, which has not been admitted yet */
    END_WAITING,   /* a client's end, until then */
    END_ACCEPTED,  /* `connected` is due at the next poll */
    END_CONNECTED,
    END_FINISHED, /* the owner has let go of it, and the next poll frees it */
} EndState;

/* One end of a connection. */
typedef struct End {
    TransportConnection base;
    EndState state;
    struct End *other; /* NULL once either end has hung up */
    Refusal reason;    /* for the hang-up */
    PacketQueue inbox;
    struct End *next;
} End;

typedef struct {
    Transport base;
    End *ends;
} LocalTransport;

static void hang_up(End *end, Refusal why)
{
    if (!end->other)
        return;
    end->reason = end->other->reason = refusal_from_wire(why);
    end->other->other = NULL;
    end->other = NULL;
}

static void local_abort(TransportConnection *connection, Refusal why)
{
    End *end = (End *)connection;
    hang_up(end, why);
    end->state = END_FINISHED;
}

static void local_disconnect(TransportConnection *connection, Refusal why)
{
    End *end = (End *)connection;
    hang_up(end, why);
    packet_queue_clear(&end->inbox);
}

static void answer_request(End *end, const TransportHandlers *handlers)
{
    if (!end->other || !handlers->admit(handlers->context, end->base.address, VIA_DIRECT)) {
        local_abort(&end->base, REFUSAL_NONE);
        return;
    }
    end->state = end->other->state = END_ACCEPTED;
    handlers->opened(handlers->context, &end->base);
}

static void poll_end(End *end)
{
    Transport *transport = end->base.transport;
    const TransportHandlers *handlers = &transport->handlers;
    if (end->state == END_REQUESTED)
        answer_request(end, handlers);
    if (end->state == END_ACCEPTED) {
        end->state = END_CONNECTED;
        handlers->connected(handlers->context, &end->base);
    }
    while (end->state == END_CONNECTED && end->inbox.first) {
        QueuedPacket *packet = packet_queue_pop(&end->inbox);
        transport->counters.packets_in++;
        transport->counters.bytes_in += packet->size;
        handlers->received(handlers->context, &end->base, packet->channel, packet->bytes,
                           packet->size);
        free(packet);
    }
    if (end->state != END_FINISHED && !end->other) {
        end->state = END_FINISHED;
        handlers->closed(handlers->context, &end->base, end->reason);
    }
}

static void free_finished_ends(LocalTransport *local)
{
    for (End **link = &local->ends; *link;) {
        End *end = *link;
        if (end->state == END_FINISHED) {
            *link = end->next;
            packet_queue_clear(&end->inbox);
            free(end);
        } else {
            link = &end->next;
        }
    }
}

static void local_poll(Transport *transport, UNUSED double now_s)
{
    LocalTransport *local = (LocalTransport *)transport;
    for (End *end = local->ends; end; end = end->next)
        poll_end(end);
    free_finished_ends(local);
}

static void local_flush(UNUSED Transport *transport)
{
    /* A packet is in the other end's inbox as soon as it is sent. */
}

static void local_close(Transport *transport)
{
    LocalTransport *local = (LocalTransport *)transport;
    for (End *end = local->ends; end; end = end->next)
        local_abort(&end->base, REFUSAL_NONE);
    free_finished_ends(local);
    free(local);
}

static void local_send(TransportConnection *connection, Channel channel, const uint8_t *bytes,
                       size_t size)
{
    End *end = (End *)connection;
    if (!end->other)
        return;
    packet_queue_push(&end->other->inbox, channel, bytes, size);
    connection->transport->counters.packets_out++;
    connection->transport->counters.bytes_out += size;
}

static size_t local_queued_bytes(const TransportConnection *connection)
{
    const End *end = (const End *)connection;
    return end->other ? end->other->inbox.memory_bytes : 0;
}

static int local_round_trip_ms(UNUSED const TransportConnection *connection)
{
    return 0;
}

static const TransportOps LOCAL_OPS = {
    .name = "local",
    .poll = local_poll,
    .flush = local_flush,
    .close = local_close,
    .send = local_send,
    .disconnect = local_disconnect,
    .abort = local_abort,
    .queued_bytes = local_queued_bytes,
    .round_trip_ms = local_round_trip_ms,
};

Transport *local_listen(void)
{
    LocalTransport *local = allocate(1, sizeof *local);
    local->base.ops = &LOCAL_OPS;
    return &local->base;
}

static End *add_end(Transport *transport, Address address, EndState state)
{
    LocalTransport *local = (LocalTransport *)transport;
    End *end = allocate(1, sizeof *end);
    *end = (End){
        .base = {.transport = transport, .address = address}, .state = state, .next = local->ends};
    local->ends = end;
    return end;
}

TransportConnection *local_connect(Transport *listener, Address from)
{
    assert(listener->ops == &LOCAL_OPS);
    End *client = add_end(local_listen(), (Address){.ip = ip_loopback()}, END_WAITING);
    client->other = add_end(listener, from, END_REQUESTED);
    client->other->other = client;
    return &client->base;
}
