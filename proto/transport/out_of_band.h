/* Datagrams that share a port with UDP connections but belong to none. Each is four 0xFF bytes,
 * which no connection's datagram starts with, and then a body. */
#pragma once

#include "proto/transport/udp_socket.h"

enum { OUT_OF_BAND_MARK_BYTES = 4, OUT_OF_BAND_MARK = 0xff };

bool out_of_band_is_marked(const uint8_t *datagram, size_t size);

/* Sends the mark and the body, which together must fit in LINK_MTU_BYTES. */
bool out_of_band_send(UdpSocket *socket, Address to, const uint8_t *body, size_t size);
