#include "proto/transport/datagram.h"

#include <enet/enet.h>

#include "proto/codec/limits.h"
#include "proto/link/channel.h"

static unsigned read_u16(const uint8_t *bytes)
{
    return (unsigned)bytes[0] << 8 | bytes[1];
}

static bool is_out_of_band(const uint8_t *bytes, size_t size)
{
    size_t marks = 0;
    while (marks < size && marks < OUT_OF_BAND_MARK_BYTES && bytes[marks] == OUT_OF_BAND_MARK)
        marks++;
    return marks == OUT_OF_BAND_MARK_BYTES;
}

static bool is_allowed(int command, int channel, bool connecting)
{
    if (connecting)
        return command == ENET_PROTOCOL_COMMAND_CONNECT;
    switch (command) {
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE:
    case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT:
    case ENET_PROTOCOL_COMMAND_DISCONNECT:
    case ENET_PROTOCOL_COMMAND_PING:
    case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT:
    case ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE:
        return true;
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        /* On either channel: ENet sends every 65,536th unreliable packet reliably. */
        return channel < CHANNEL_COUNT;
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
        return channel == CHANNEL_UNRELIABLE;
    default:
        return false;
    }
}

Datagram datagram_inspect(const uint8_t *bytes, size_t size)
{
    const Datagram junk = {.kind = DATAGRAM_JUNK}, truncated = {.kind = DATAGRAM_TRUNCATED};
    if (size > LINK_MTU_BYTES)
        return (Datagram){.kind = DATAGRAM_OVERSIZED};
    if (is_out_of_band(bytes, size))
        return (Datagram){.kind = DATAGRAM_OUT_OF_BAND};
    if (size < sizeof(ENetProtocolHeader))
        return truncated;
    unsigned header = read_u16(bytes);
    if (header & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED)
        return junk;

    Datagram datagram = {.slot = header & ENET_PROTOCOL_MAXIMUM_PEER_ID};
    bool connecting = datagram.slot == ENET_PROTOCOL_MAXIMUM_PEER_ID;
    datagram.kind = connecting ? DATAGRAM_CONNECT : DATAGRAM_LINK;
    size_t at = header & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME
                    ? sizeof(ENetProtocolHeader)
                    : offsetof(ENetProtocolHeader, sentTime);
    do {
        if (size - at < sizeof(ENetProtocolCommandHeader))
            return truncated;
        uint8_t command = bytes[at] & ENET_PROTOCOL_COMMAND_MASK;
        if (!is_allowed(command, bytes[at + 1], connecting))
            return junk;
        at += enet_protocol_command_size(command);
        if (at > size)
            return truncated;
        if (connecting) {
            const uint8_t *data =
                bytes + at - sizeof(ENetProtocolConnect) + offsetof(ENetProtocolConnect, data);
            datagram.ticket = read_u16(data) << 16 | read_u16(data + sizeof(uint16_t));
            return at == size ? datagram : junk; /* so that ENet acts on the one that was judged */
        }
        bool unreliable = command == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE;
        /* A send command ends with the length of the packet that follows it. */
        size_t length = unreliable || command == ENET_PROTOCOL_COMMAND_SEND_RELIABLE
                            ? read_u16(bytes + at - sizeof(uint16_t))
                            : 0;
        if (length > size - at)
            return truncated;
        if (unreliable && !datagram.unreliable) {
            datagram.unreliable = bytes + at;
            datagram.unreliable_size = length;
        }
        at += length;
    } while (at < size);
    return datagram;
}
