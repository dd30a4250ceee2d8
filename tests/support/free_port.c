#include "tests/support/free_port.h"

#include <sodium.h>

#include "common/platform/tcp_socket.h"
#include "proto/link/address.h"

enum { FIRST_PORT = 20000, PORT_COUNT = 12000 };

int free_port(void)
{
    IpAddress loopback = ip_loopback();
    SocketHandle probe;
    uint16_t port;
    do
        port = (uint16_t)(FIRST_PORT + randombytes_uniform(PORT_COUNT));
    while (tcp_socket_listen(&probe, loopback.bytes, port) != 0);
    tcp_socket_close(probe);
    return port;
}
