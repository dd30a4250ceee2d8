#include "proto/transport/enet/shortcut.h"

#include <string.h>

#include "proto/link/channel.h"

static void write_header(uint8_t *header, unsigned slot, unsigned session, uint16_t reliable_number,
                         uint16_t number, size_t size)
{
    uint16_t to =
        ENET_HOST_TO_NET_16((uint16_t)(slot | session << ENET_PROTOCOL_HEADER_SESSION_SHIFT));
    ENetProtocolSendUnreliable command = {
        .header = {.command = ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE,
                   .channelID = CHANNEL_UNRELIABLE,
                   .reliableSequenceNumber = ENET_HOST_TO_NET_16(reliable_number)},
        .unreliableSequenceNumber = ENET_HOST_TO_NET_16(number),
        .dataLength = ENET_HOST_TO_NET_16((uint16_t)size),
    };
    memcpy(header, &to, sizeof to);
    memcpy(header + sizeof to, &command, sizeof command);
}

bool shortcut_write_header(ENetPeer *peer, uint8_t header[SHORTCUT_HEADER_BYTES], size_t size)
{
    if (peer->state != ENET_PEER_STATE_CONNECTED)
        return false;
    ENetChannel *channel = &peer->channels[CHANNEL_UNRELIABLE];
    /* ENet starts the numbers again by sending this one reliably. */
    if (channel->outgoingUnreliableSequenceNumber == UINT16_MAX)
        return false;
    write_header(header, peer->outgoingPeerID, peer->outgoingSessionID,
                 channel->outgoingReliableSequenceNumber,
                 ++channel->outgoingUnreliableSequenceNumber, size);
    return true;
}

bool shortcut_accept(ENetPeer *peer, const uint8_t *datagram, size_t size)
{
    if (size < SHORTCUT_HEADER_BYTES || peer->state != ENET_PEER_STATE_CONNECTED ||
        size - SHORTCUT_HEADER_BYTES > peer->host->maximumPacketSize ||
        !enet_list_empty(&peer->dispatchedCommands))
        return false;
    ENetChannel *channel = &peer->channels[CHANNEL_UNRELIABLE];
    ENetProtocolSendUnreliable command;
    memcpy(&command, datagram + SHORTCUT_HEADER_BYTES - sizeof command, sizeof command);
    uint16_t number = ENET_NET_TO_HOST_16(command.unreliableSequenceNumber);
    uint8_t expected[SHORTCUT_HEADER_BYTES];
    write_header(expected, peer->incomingPeerID, peer->incomingSessionID,
                 channel->incomingReliableSequenceNumber, number, size - SHORTCUT_HEADER_BYTES);
    if (number <= channel->incomingUnreliableSequenceNumber ||
        memcmp(datagram, expected, sizeof expected) != 0)
        return false;
    channel->incomingUnreliableSequenceNumber = number;
    return true;
}
