#include "tests/support/raw_client.h"

#include "common/base/util.h"
#include "tests/support/check.h"

static void on_connected(void *context, UNUSED TransportConnection *connection)
{
    ((RawClient *)context)->connected = true;
}

static void on_received(void *context, UNUSED TransportConnection *connection, Channel channel,
                        const uint8_t *bytes, size_t size)
{
    packet_queue_push(&((RawClient *)context)->inbox, channel, bytes, size);
}

static void on_closed(void *context, UNUSED TransportConnection *connection, Refusal why)
{
    RawClient *client = context;
    client->connection = NULL;
    client->reason = why;
}

void raw_client_start(RawClient *client, TransportConnection *connection)
{
    assert_non_null(connection);
    *client = (RawClient){.transport = connection->transport, .connection = connection};
    client->transport->handlers = (TransportHandlers){
        .connected = on_connected, .received = on_received, .closed = on_closed, .context = client};
}

void raw_client_close(RawClient *client)
{
    transport_close(client->transport);
    packet_queue_clear(&client->inbox);
}

void raw_client_send(RawClient *client, Channel channel, const void *bytes, size_t size)
{
    transport_send(client->connection, channel, bytes, size);
    transport_flush(client->transport);
}
