#include "proto/relay/uplink.h"

#include <stdlib.h>

#include "common/base/util.h"

enum { OPENS_PER_POLL = 1024 }; /* each holds memory until the listener is polled */

typedef struct {
    Uplink *uplink;
    uint32_t number;
    TransportConnection *connection; /* NULL while the slot is free */
} Player;

struct Uplink {
    UplinkOptions options;
    Transport *listener;
    RelayWriter writer;
    int opens; /* since the last poll */
    Player players[RELAY_SLOTS];
};

static void send_now(Uplink *uplink, RelayRecord record)
{
    relay_writer_add(&uplink->writer, &record);
    relay_writer_flush(&uplink->writer);
}

/* One player's carrier */

static void write_to_player(void *context, const uint8_t *bytes, size_t size)
{
    const Player *player = context;
    relay_writer_add(&player->uplink->writer, &(RelayRecord){.kind = RELAY_DATA,
                                                             .player = player->number,
                                                             .data = bytes,
                                                             .data_size = size});
}

static size_t shared_backlog_bytes(void *context)
{
    const Carrier *carrier = &((const Player *)context)->uplink->writer.carrier;
    return carrier->backlog_bytes(carrier->context);
}

static void close_player(void *context)
{
    Player *player = context;
    player->connection = NULL;
    send_now(player->uplink, (RelayRecord){.kind = RELAY_CLOSE, .player = player->number});
}

static void lose_player(Player *player)
{
    if (player->connection)
        stream_carrier_lost(player->connection, "");
    player->connection = NULL;
}

/* Receiving */

static void open_player(Uplink *uplink, Player *player, const RelayRecord *record)
{
    lose_player(player);
    *player = (Player){.uplink = uplink, .number = record->player};
    if (uplink->opens++ >= OPENS_PER_POLL)
        close_player(player);
    else
        player->connection =
            stream_accept(uplink->listener, record->address, VIA_RELAY,
                          (Carrier){write_to_player, shared_backlog_bytes, close_player, player});
}

static void receive_record(Uplink *uplink, const RelayRecord *record)
{
    const UplinkOptions *options = &uplink->options;
    Player *player = &uplink->players[record->player % RELAY_SLOTS];
    /* Records for a player whom this end has just closed may still be on their way. */
    bool is_open = player->connection && player->number == record->player;
    if (record->kind == RELAY_CHALLENGE)
        send_now(uplink, relay_registration(options->identity, options->relay, options->node,
                                            record->nonce, options->token));
    else if (record->kind == RELAY_VERDICT)
        options->judged(options->context, record->verdict);
    else if (record->kind == RELAY_OPEN)
        open_player(uplink, player, record);
    else if (record->kind == RELAY_DATA && is_open)
        stream_receive(player->connection, record->data, record->data_size);
    else if (record->kind == RELAY_CLOSE && is_open)
        lose_player(player);
}

bool uplink_receive(Uplink *uplink, const uint8_t *bytes, size_t size)
{
    for (RelayRecord record; relay_record_read(&record, &bytes, &size);)
        receive_record(uplink, &record);
    return size == 0;
}

/* The listener */

static void on_poll(void *context)
{
    ((Uplink *)context)->opens = 0;
}

static void on_flush(void *context)
{
    relay_writer_flush(&((Uplink *)context)->writer);
}

static void on_wake(void *context)
{
    const UplinkOptions *options = &((Uplink *)context)->options;
    options->wake(options->context);
}

Uplink *uplink_open(const UplinkOptions *options)
{
    Uplink *uplink = allocate(1, sizeof *uplink);
    uplink->options = *options;
    uplink->listener = stream_transport_open("relay", (StreamHooks){.poll = on_poll,
                                                                    .flush = on_flush,
                                                                    .wake = on_wake,
                                                                    .release = free,
                                                                    .context = uplink});
    return uplink;
}

Transport *uplink_listener(const Uplink *uplink)
{
    return uplink->listener;
}

void uplink_connect(Uplink *uplink, Carrier carrier)
{
    uplink->writer.carrier = carrier;
}

void uplink_disconnect(Uplink *uplink)
{
    for (int slot = 0; slot < RELAY_SLOTS; slot++)
        lose_player(&uplink->players[slot]);
    uplink->writer.carrier = (Carrier){0};
    uplink->writer.size = 0;
}

void uplink_keep_alive(Uplink *uplink)
{
    send_now(uplink, (RelayRecord){.kind = RELAY_KEEPALIVE});
}
