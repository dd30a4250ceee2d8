#include "proto/discovery/discovery_socket.h"

#include <assert.h>

#include "proto/transport/out_of_band.h"

enum { DRAIN_DATAGRAMS_MAX = 1024 };

void discovery_socket_send(UdpSocket *socket, Address to, const DiscoveryPacket *packet)
{
    uint8_t body[LINK_MTU_BYTES - OUT_OF_BAND_MARK_BYTES];
    size_t size = discovery_packet_encode(packet, body, sizeof body);
    assert(size > 0);
    if (socket)
        out_of_band_send(socket, to, body, size);
}

void discovery_socket_drain(UdpSocket *socket, DiscoveryHandler *handle, void *context)
{
    for (int i = 0; socket && i < DRAIN_DATAGRAMS_MAX; i++) {
        uint8_t bytes[LINK_MTU_BYTES];
        size_t size;
        Address from;
        UdpReceipt receipt = udp_socket_receive(socket, &from, bytes, sizeof bytes, &size);
        if (receipt == UDP_EMPTY)
            return;
        DiscoveryPacket packet;
        if (receipt == UDP_RECEIVED && from.port != 0 && out_of_band_is_marked(bytes, size) &&
            discovery_packet_decode(&packet, bytes + OUT_OF_BAND_MARK_BYTES,
                                    size - OUT_OF_BAND_MARK_BYTES))
            handle(context, from, &packet);
    }
}
