/* A listener's shortcut past ENet's queues, for a datagram that holds one unreliable packet and
 * nothing else. Nearly every snapshot and input packet is one. ENet would make three allocations
 * for each, which in a crowd cost more than the encryption does.
 *
 * The bytes are the same as ENet's, and so are the sequence numbers, so any packet may still go the
 * long way. Clients always do, which makes every test of a link check the one against the other. */
#pragma once

#include <enet/enet.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    SHORTCUT_HEADER_BYTES =
        offsetof(ENetProtocolHeader, sentTime) + sizeof(ENetProtocolSendUnreliable),
};

/* Numbers the peer's next unreliable packet, and writes what goes before its `size` bytes. Returns
 * false, with nothing changed, if ENet must send this one. */
bool shortcut_write_header(ENetPeer *peer, uint8_t header[SHORTCUT_HEADER_BYTES], size_t size);

/* Whether ENet would deliver the rest of this datagram as the peer's very next packet. If so the
 * caller must deliver it instead, and ENet will take a copy for a duplicate. */
bool shortcut_accept(ENetPeer *peer, const uint8_t *datagram, size_t size);
