#include "proto/transport/enet/datagram.h"

#include <enet/enet.h>

#include "proto/codec/limits.h"
#include "proto/link/channel.h"
#include "proto/transport/out_of_band.h"

/* The commands that a connection may use have a size here. */
static const uint8_t LINK_COMMAND_BYTES[ENET_PROTOCOL_COMMAND_MASK + 1] = {
    [ENET_PROTOCOL_COMMAND_ACKNOWLEDGE] = sizeof(ENetProtocolAcknowledge),
    [ENET_PROTOCOL_COMMAND_VERIFY_CONNECT] = sizeof(ENetProtocolVerifyConnect),
    [ENET_PROTOCOL_COMMAND_DISCONNECT] = sizeof(ENetProtocolDisconnect),
    [ENET_PROTOCOL_COMMAND_PING] = sizeof(ENetProtocolPing),
    [ENET_PROTOCOL_COMMAND_SEND_RELIABLE] = sizeof(ENetProtocolSendReliable),
    [ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE] = sizeof(ENetProtocolSendUnreliable),
    [ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT] = sizeof(ENetProtocolBandwidthLimit),
    [ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE] = sizeof(ENetProtocolThrottleConfigure),
};

static const Datagram JUNK = {.kind = DATAGRAM_JUNK}, TRUNCATED = {.kind = DATAGRAM_TRUNCATED};

static unsigned read_u16(const uint8_t *bytes)
{
    return (unsigned)bytes[0] << 8 | bytes[1];
}

/* A connect must be alone in its datagram, so that ENet acts on the one whose ticket was read. */
static Datagram inspect_connect(const uint8_t *command, size_t size)
{
    if (size < sizeof(ENetProtocolCommandHeader))
        return TRUNCATED;
    if ((command[0] & ENET_PROTOCOL_COMMAND_MASK) != ENET_PROTOCOL_COMMAND_CONNECT ||
        size > sizeof(ENetProtocolConnect))
        return JUNK;
    if (size < sizeof(ENetProtocolConnect))
        return TRUNCATED;
    const uint8_t *data = command + offsetof(ENetProtocolConnect, data);
    return (Datagram){.kind = DATAGRAM_CONNECT,
                      .ticket = read_u16(data) << 16 | read_u16(data + sizeof(uint16_t))};
}

static Datagram inspect_link(size_t slot, const uint8_t *commands, size_t size)
{
    Datagram datagram = {.kind = DATAGRAM_LINK, .slot = slot};
    size_t at = 0;
    do {
        if (size - at < sizeof(ENetProtocolCommandHeader))
            return TRUNCATED;
        int command = commands[at] & ENET_PROTOCOL_COMMAND_MASK, channel = commands[at + 1];
        bool reliable = command == ENET_PROTOCOL_COMMAND_SEND_RELIABLE;
        bool unreliable = command == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE;
        /* A reliable send may use either channel: ENet sends every 65,536th unreliable packet
         * reliably. */
        if (LINK_COMMAND_BYTES[command] == 0 || (reliable && channel >= CHANNEL_COUNT) ||
            (unreliable && channel != CHANNEL_UNRELIABLE))
            return JUNK;
        at += LINK_COMMAND_BYTES[command];
        if (at > size)
            return TRUNCATED;
        /* A send command ends with the length of the packet that follows it. */
        size_t length = reliable || unreliable ? read_u16(commands + at - sizeof(uint16_t)) : 0;
        if (length > size - at)
            return TRUNCATED;
        if (unreliable && !datagram.body) {
            datagram.body = commands + at;
            datagram.body_size = length;
        }
        at += length;
    } while (at < size);
    return datagram;
}

Datagram datagram_inspect(const uint8_t *bytes, size_t size)
{
    if (size > LINK_MTU_BYTES)
        return (Datagram){.kind = DATAGRAM_OVERSIZED};
    if (out_of_band_is_marked(bytes, size))
        return (Datagram){.kind = DATAGRAM_OUT_OF_BAND,
                          .body = bytes + OUT_OF_BAND_MARK_BYTES,
                          .body_size = size - OUT_OF_BAND_MARK_BYTES};
    if (size < sizeof(ENetProtocolHeader))
        return TRUNCATED;
    unsigned header = read_u16(bytes);
    if (header & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED)
        return JUNK;
    size_t slot = header & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    size_t at = header & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME
                    ? sizeof(ENetProtocolHeader)
                    : offsetof(ENetProtocolHeader, sentTime);
    return slot == ENET_PROTOCOL_MAXIMUM_PEER_ID ? inspect_connect(bytes + at, size - at)
                                                 : inspect_link(slot, bytes + at, size - at);
}
