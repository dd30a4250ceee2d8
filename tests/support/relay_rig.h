/* A relay in memory, with pipes in place of its WebSockets. */
#pragma once

#include "proto/transport/packet_queue.h"
#include "server/directory/relay.h"

/* Keeps what is written to it. A test may set `backlog_bytes`. */
typedef struct {
    PacketQueue messages;
    size_t backlog_bytes;
    bool closed;
} Pipe;

/* Writing to it or closing it after it has closed fails the test. */
Carrier pipe_carrier(Pipe *pipe);

/* Takes the oldest message, and returns its first record. The record's data is not kept. */
RelayRecord pipe_take_record(Pipe *pipe);

void relay_rig_send(RelayGame *game, RelayRecord record, double now_s);

/* Connects a host and answers its challenge. The verdict is the next record in `pipe`, and the
 * game is valid only if that pipe is still open. */
RelayGame *relay_rig_register(Relay *relay, Pipe *pipe, const Identity *identity, Address from);
