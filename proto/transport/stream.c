#include "proto/transport/stream.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/list.h"
#include "common/base/rate_limit.h"
#include "common/base/util.h"
#include "proto/transport/packet_queue.h"
#include "proto/transport/stream_record.h"

enum {
    INBOX_BYTES_MAX = 1 << 20, /* received since the last poll */
    FAILURE_SIZE = 96,
};

static const double PING_PERIOD_S = 0.5;
/* A ping this much later than usual means that the path has stalled, and is storing what is sent.
 */
static const double STALL_S = 1;
/* Twice what the other end may send. The owner never sees a ping, so none of its limits would stop
 * one who sends them without reading, and the answers would pile up here. */
static const RateLimit PINGS_HEARD = {.per_s = 4, .burst = 20};
static const double ROUND_TRIP_SMOOTHING = 0.25;

typedef enum {
    STREAM_REQUESTED, /* a listener's end, which has not been admitted yet */
    STREAM_WAITING,   /* a client's end, until the server's first message */
    STREAM_CONNECTED,
    STREAM_FINISHED, /* the owner has let go of it, and the next poll frees it */
} StreamState;

typedef struct {
    TransportConnection base;
    StreamState state;
    ListNode node;
    Carrier carrier;
    bool has_carrier; /* without one, `closed` is due as soon as the inbox is empty */
    Refusal reason;   /* for `closed` */
    char failure[FAILURE_SIZE];

    PacketQueue inbox; /* whole messages */
    bool overrun;      /* a message did not fit the inbox */
    size_t outbox_size;
    uint8_t outbox[STREAM_MESSAGE_BYTES_MAX];

    /* One ping is out at a time. Its stamp counts the pings. */
    uint32_t ping_stamp;
    bool awaiting_pong;
    double pinged_at_s, heard_at_s, pings_full_at_s;
    double round_trip_s; /* negative until it has been measured */
} Stream;

typedef struct {
    Transport base;
    TransportOps ops;
    StreamHooks hooks;
    List streams;
    double now_s;
} StreamTransport;

static Stream *stream_at(const ListNode *node)
{
    return LIST_ITEM(node, Stream, node);
}

static double now_of(const Stream *stream)
{
    return ((const StreamTransport *)stream->base.transport)->now_s;
}

/* Sending */

static void flush_stream(Stream *stream)
{
    if (stream->has_carrier && stream->outbox_size > 0) {
        stream->carrier.write(stream->carrier.context, stream->outbox, stream->outbox_size);
        stream->base.transport->counters.packets_out++;
        stream->base.transport->counters.bytes_out += stream->outbox_size;
    }
    stream->outbox_size = 0;
}

static void queue_record(Stream *stream, RecordKind kind, const uint8_t *body, size_t size)
{
    if (stream->outbox_size + RECORD_HEADER_BYTES + size > sizeof stream->outbox)
        flush_stream(stream);
    stream->outbox_size +=
        stream_record_write((StreamRecord){kind, body, size}, stream->outbox + stream->outbox_size);
}

static void send_ping(Stream *stream)
{
    stream->ping_stamp++;
    stream->awaiting_pong = true;
    stream->pinged_at_s = now_of(stream);
    queue_record(stream, RECORD_PING, (const uint8_t *)&stream->ping_stamp, RECORD_STAMP_BYTES);
}

static size_t backlog_bytes(const Stream *stream)
{
    return stream->has_carrier ? stream->carrier.backlog_bytes(stream->carrier.context) : 0;
}

/* The backlog shows only the first hop. A late ping shows a stall beyond a proxy or a relay too. */
static bool is_congested(const Stream *stream)
{
    return backlog_bytes(stream) > 0 ||
           (stream->awaiting_pong &&
            now_of(stream) - stream->pinged_at_s > stream->round_trip_s + STALL_S &&
            stream->round_trip_s >= 0);
}

static void stream_send(TransportConnection *connection, Channel channel, const uint8_t *bytes,
                        size_t size)
{
    Stream *stream = (Stream *)connection;
    if (channel == CHANNEL_RELIABLE)
        queue_record(stream, RECORD_RELIABLE, bytes, size);
    else if (!is_congested(stream))
        queue_record(stream, RECORD_UNRELIABLE, bytes, size);
}

static void stream_flush(Transport *transport)
{
    StreamTransport *streams = (StreamTransport *)transport;
    for (const ListNode *node = streams->streams.first; node; node = node->next)
        flush_stream(stream_at(node));
    if (streams->hooks.flush)
        streams->hooks.flush(streams->hooks.context);
}

/* Closing */

static void drop_carrier(Stream *stream, Refusal why)
{
    if (stream->has_carrier)
        stream->carrier.close(stream->carrier.context);
    stream->has_carrier = false;
    stream->reason = refusal_from_wire(why);
    packet_queue_clear(&stream->inbox);
}

static void stream_disconnect(TransportConnection *connection, Refusal why)
{
    Stream *stream = (Stream *)connection;
    if (why != REFUSAL_NONE && stream->state != STREAM_WAITING) {
        queue_record(stream, RECORD_CLOSE, &(uint8_t){(uint8_t)why}, 1);
        flush_stream(stream);
    }
    drop_carrier(stream, why);
}

static void stream_abort(TransportConnection *connection, Refusal why)
{
    stream_disconnect(connection, why);
    ((Stream *)connection)->state = STREAM_FINISHED;
}

static void stream_close(Transport *transport)
{
    StreamTransport *streams = (StreamTransport *)transport;
    for (Stream *stream; (stream = stream_at(list_pop(&streams->streams)));) {
        drop_carrier(stream, REFUSAL_NONE);
        free(stream);
    }
    if (streams->hooks.release)
        streams->hooks.release(streams->hooks.context);
    free(streams);
}

/* Receiving */

static void wake_owner(const Transport *transport)
{
    const StreamHooks *hooks = &((const StreamTransport *)transport)->hooks;
    if (hooks->wake)
        hooks->wake(hooks->context);
}

void stream_receive(TransportConnection *connection, const uint8_t *bytes, size_t size)
{
    Stream *stream = (Stream *)connection;
    stream->overrun |=
        size > STREAM_MESSAGE_BYTES_MAX || stream->inbox.memory_bytes > INBOX_BYTES_MAX;
    if (!stream->overrun)
        packet_queue_push(&stream->inbox, CHANNEL_RELIABLE, bytes, size);
    wake_owner(connection->transport);
}

void stream_carrier_lost(TransportConnection *connection, const char *failure)
{
    Stream *stream = (Stream *)connection;
    stream->has_carrier = false;
    snprintf(stream->failure, sizeof stream->failure, "%s", failure);
}

const char *stream_failure(const TransportConnection *connection)
{
    return ((const Stream *)connection)->failure;
}

static void receive_ping(Stream *stream, const uint8_t *stamp)
{
    if (rate_take(PINGS_HEARD, &stream->pings_full_at_s, now_of(stream)))
        queue_record(stream, RECORD_PONG, stamp, RECORD_STAMP_BYTES);
    else
        stream_disconnect(&stream->base, REFUSAL_FLOOD);
}

static void receive_pong(Stream *stream, const uint8_t *stamp)
{
    if (!stream->awaiting_pong || memcmp(stamp, &stream->ping_stamp, RECORD_STAMP_BYTES) != 0)
        return;
    stream->awaiting_pong = false;
    stream->base.transport->counters.answers++;
    double sample_s = now_of(stream) - stream->pinged_at_s;
    if (stream->round_trip_s < 0)
        stream->round_trip_s = sample_s;
    stream->round_trip_s += ROUND_TRIP_SMOOTHING * (sample_s - stream->round_trip_s);
}

/* Returns whether the records after this one are still wanted. */
static bool receive_record(Stream *stream, const StreamRecord *record)
{
    const TransportHandlers *handlers = &stream->base.transport->handlers;
    if (record->kind == RECORD_CLOSE) {
        drop_carrier(stream, record->body[0]);
        return false;
    }
    if (stream->state == STREAM_WAITING) {
        stream->state = STREAM_CONNECTED;
        handlers->connected(handlers->context, &stream->base);
    }
    if (stream->state != STREAM_CONNECTED || stream->reason != REFUSAL_NONE)
        return false; /* a handler has ended the connection */
    if (record->kind == RECORD_PING)
        receive_ping(stream, record->body);
    else if (record->kind == RECORD_PONG)
        receive_pong(stream, record->body);
    else if (record->kind == RECORD_RELIABLE || record->kind == RECORD_UNRELIABLE)
        handlers->received(handlers->context, &stream->base,
                           record->kind == RECORD_RELIABLE ? CHANNEL_RELIABLE : CHANNEL_UNRELIABLE,
                           record->body, record->size);
    return stream->reason == REFUSAL_NONE;
}

static void receive_message(Stream *stream, const uint8_t *bytes, size_t size)
{
    TransportCounters *counters = &stream->base.transport->counters;
    counters->packets_in++;
    counters->bytes_in += size;
    stream->heard_at_s = now_of(stream);
    StreamRecord record;
    while (stream_record_read(&record, &bytes, &size))
        if (!receive_record(stream, &record))
            return;
    if (size > 0) {
        counters->junk++;
        stream_disconnect(&stream->base, REFUSAL_BAD_MESSAGE);
    }
}

/* Polling */

static void answer_request(Stream *stream)
{
    const TransportHandlers *handlers = &stream->base.transport->handlers;
    if (!stream->has_carrier ||
        !handlers->admit(handlers->context, stream->base.address, stream->base.via)) {
        stream_abort(&stream->base, REFUSAL_TOO_MANY_ATTEMPTS);
        return;
    }
    stream->state = STREAM_CONNECTED;
    handlers->opened(handlers->context, &stream->base);
    if (stream->state != STREAM_CONNECTED)
        return;
    send_ping(stream); /* which tells the client that it is connected */
    handlers->connected(handlers->context, &stream->base);
}

static void keep_alive(Stream *stream)
{
    double now_s = now_of(stream);
    /* A ping that goes unanswered counts too, so an end that only talks is lost as well. */
    double quiet_since_s = stream->awaiting_pong ? stream->pinged_at_s : stream->heard_at_s;
    if (now_s - quiet_since_s > TRANSPORT_TIMEOUT_MS / 1000.0)
        drop_carrier(stream, REFUSAL_LINK_LOST);
    else if (stream->state == STREAM_CONNECTED && !stream->awaiting_pong &&
             now_s - stream->pinged_at_s >= PING_PERIOD_S)
        send_ping(stream);
}

static void poll_stream(Stream *stream)
{
    Transport *transport = stream->base.transport;
    if (isnan(stream->heard_at_s))
        stream->heard_at_s = now_of(stream);
    if (stream->state == STREAM_REQUESTED)
        answer_request(stream);
    for (QueuedPacket *message; (message = packet_queue_pop(&stream->inbox)); free(message))
        receive_message(stream, message->bytes, message->size);
    if (stream->has_carrier && stream->overrun) {
        transport->counters.oversized++;
        stream_disconnect(&stream->base, REFUSAL_FLOOD);
    }
    if (stream->has_carrier)
        keep_alive(stream);
    if (!stream->has_carrier && stream->state != STREAM_FINISHED) {
        stream->state = STREAM_FINISHED;
        transport->handlers.closed(transport->handlers.context, &stream->base,
                                   refusal_from_wire(stream->reason));
    }
}

static void stream_poll(Transport *transport, double now_s)
{
    StreamTransport *streams = (StreamTransport *)transport;
    streams->now_s = now_s;
    if (streams->hooks.poll)
        streams->hooks.poll(streams->hooks.context);
    for (Stream *stream = stream_at(streams->streams.first), *next; stream; stream = next) {
        poll_stream(stream);
        next = stream_at(stream->node.next);
        if (stream->state == STREAM_FINISHED) {
            list_remove(&streams->streams, &stream->node);
            free(stream);
        }
    }
}

static size_t stream_queued_bytes(const TransportConnection *connection)
{
    const Stream *stream = (const Stream *)connection;
    return stream->outbox_size + backlog_bytes(stream);
}

static int stream_round_trip_ms(const TransportConnection *connection)
{
    return (int)lround(1000 * fmax(((const Stream *)connection)->round_trip_s, 0));
}

Transport *stream_transport_open(const char *name, StreamHooks hooks)
{
    StreamTransport *streams = allocate(1, sizeof *streams);
    streams->ops = (TransportOps){.name = name,
                                  .poll = stream_poll,
                                  .flush = stream_flush,
                                  .close = stream_close,
                                  .send = stream_send,
                                  .disconnect = stream_disconnect,
                                  .abort = stream_abort,
                                  .queued_bytes = stream_queued_bytes,
                                  .round_trip_ms = stream_round_trip_ms};
    streams->base.ops = &streams->ops;
    streams->hooks = hooks;
    return &streams->base;
}

static TransportConnection *add_stream(TransportConnection base, StreamState state, Carrier carrier)
{
    Stream *stream = allocate(1, sizeof *stream);
    stream->base = base;
    stream->state = state;
    stream->carrier = carrier;
    stream->has_carrier = true;
    stream->heard_at_s = NAN; /* the time is not known until the next poll */
    stream->pinged_at_s = -INFINITY;
    stream->round_trip_s = -1;
    list_append(&((StreamTransport *)base.transport)->streams, &stream->node);
    return &stream->base;
}

TransportConnection *stream_accept(Transport *transport, Address from, Via via, Carrier carrier)
{
    TransportConnection base = {.transport = transport, .address = from, .via = via};
    TransportConnection *connection = add_stream(base, STREAM_REQUESTED, carrier);
    wake_owner(transport);
    return connection;
}

TransportConnection *stream_connect(Transport *transport, Address to, Carrier carrier)
{
    return add_stream((TransportConnection){.transport = transport, .address = to}, STREAM_WAITING,
                      carrier);
}
