#include "tests/support/relay_rig.h"

#include <stdlib.h>

#include "tests/support/check.h"

static void write_to_pipe(void *context, const uint8_t *bytes, size_t size)
{
    Pipe *pipe = context;
    assert_false(pipe->closed);
    packet_queue_push(&pipe->messages, CHANNEL_RELIABLE, bytes, size);
}

static size_t backlog_of_pipe(void *pipe)
{
    return ((Pipe *)pipe)->backlog_bytes;
}

static void close_pipe(void *context)
{
    Pipe *pipe = context;
    assert_false(pipe->closed);
    pipe->closed = true;
}

Carrier pipe_carrier(Pipe *pipe)
{
    return (Carrier){write_to_pipe, backlog_of_pipe, close_pipe, pipe};
}

RelayRecord pipe_take_record(Pipe *pipe)
{
    QueuedPacket *message = packet_queue_pop(&pipe->messages);
    assert_non_null(message);
    RelayRecord record;
    assert_true(relay_record_read(&record, &(const uint8_t *){message->bytes}, &message->size));
    free(message);
    record.data = NULL;
    return record;
}

void relay_rig_send(RelayGame *game, RelayRecord record, double now_s)
{
    RelayWriter writer = {0};
    relay_writer_add(&writer, &record);
    relay_receive_from_host(game, writer.bytes, writer.size, now_s);
}

RelayGame *relay_rig_register(Relay *relay, Pipe *pipe, const Identity *identity, Address from)
{
    RelayGame *game = relay_add_host(relay, from, pipe_carrier(pipe), 0);
    relay_flush(relay);
    if (game)
        relay_rig_send(
            game, relay_registration(identity, (RelayName){0}, 0, pipe_take_record(pipe).nonce, 0),
            0);
    relay_flush(relay);
    return game;
}
