#include "proto/transport/out_of_band.h"

#include <assert.h>
#include <string.h>

#include "proto/codec/limits.h"

bool out_of_band_is_marked(const uint8_t *datagram, size_t size)
{
    size_t marks = 0;
    while (marks < size && marks < OUT_OF_BAND_MARK_BYTES && datagram[marks] == OUT_OF_BAND_MARK)
        marks++;
    return marks == OUT_OF_BAND_MARK_BYTES;
}

bool out_of_band_send(UdpSocket *socket, Address to, const uint8_t *body, size_t size)
{
    uint8_t datagram[LINK_MTU_BYTES];
    assert(OUT_OF_BAND_MARK_BYTES + size <= sizeof datagram);
    memset(datagram, OUT_OF_BAND_MARK, OUT_OF_BAND_MARK_BYTES);
    memcpy(datagram + OUT_OF_BAND_MARK_BYTES, body, size);
    return udp_socket_send(socket, to, datagram, OUT_OF_BAND_MARK_BYTES + size);
}
