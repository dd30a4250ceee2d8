/* A page has no datagrams, so no UDP socket ever opens. */
#include "proto/transport/udp.h"

#include <errno.h>

#include "common/base/util.h"

TransportConnection *udp_connect(UNUSED Address server)
{
    errno = EPROTONOSUPPORT;
    return NULL;
}

UdpSocket *udp_transport_socket(UNUSED Transport *transport)
{
    return NULL;
}

UdpSocket *udp_socket_open(UNUSED Address local, UNUSED UdpPortUse use)
{
    errno = EPROTONOSUPPORT;
    return NULL;
}

void udp_socket_close(UNUSED UdpSocket *socket)
{
}

bool udp_socket_send(UNUSED UdpSocket *socket, UNUSED Address to, UNUSED const uint8_t *bytes,
                     UNUSED size_t size)
{
    return false;
}

/* NOLINTBEGIN(readability-non-const-parameter) */
UdpReceipt udp_socket_receive(UNUSED UdpSocket *socket, UNUSED Address *from, UNUSED uint8_t *bytes,
                              UNUSED size_t capacity, UNUSED size_t *size)
{
    return UDP_EMPTY;
}
/* NOLINTEND(readability-non-const-parameter) */
