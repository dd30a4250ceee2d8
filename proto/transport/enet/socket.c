#include <errno.h>
#include <stdlib.h>

#include "common/base/fatal.h"
#include "common/base/util.h"
#include "common/platform/interfaces.h"
#include "proto/transport/enet/backend.h"

static void ENET_CALLBACK on_out_of_memory(void)
{
    fatal("out of memory");
}

bool udp_library_start(void)
{
    ENetCallbacks callbacks = {.no_memory = on_out_of_memory};
    return enet_initialize_with_callbacks(ENET_VERSION, &callbacks) == 0;
}

bool udp_supports(Address address)
{
    if (ip_is_v4(address.ip) || ip_equal(address.ip, (IpAddress){0}))
        return true;
    errno = EAFNOSUPPORT;
    return false;
}

static UdpSocket *open_unbound(void)
{
    if (!udp_library_start())
        return NULL;
    UdpSocket *socket = allocate(1, sizeof *socket);
    socket->handle = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    enet_socket_set_option(socket->handle, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(socket->handle, ENET_SOCKOPT_BROADCAST, 1);
    socket_ignore_bounces(udp_socket_handle(socket));
    return socket;
}

static UdpSocket *keep_if_bound(UdpSocket *socket, bool bound)
{
    if (bound)
        return socket;
    int cause = errno;
    udp_socket_close(socket);
    errno = cause;
    return NULL;
}

UdpSocket *udp_socket_open(Address local, UdpPortUse use)
{
    UdpSocket *socket = udp_supports(local) ? open_unbound() : NULL;
    if (!socket)
        return NULL;
    enet_socket_set_option(socket->handle, ENET_SOCKOPT_REUSEADDR, use == UDP_PORT_SHARED);
    ENetAddress address = address_to_enet(local);
    return keep_if_bound(socket, enet_socket_bind(socket->handle, &address) == 0);
}

/* The port is shared only for the moment of binding, so that no other program can join in. */
bool udp_bind_beside(UdpSocket *socket, UdpSocket *first, IpAddress ip)
{
    ENetAddress address = address_to_enet((Address){ip, udp_socket_address(first).port});
    enet_socket_set_option(first->handle, ENET_SOCKOPT_REUSEADDR, 1);
    enet_socket_set_option(socket->handle, ENET_SOCKOPT_REUSEADDR, 1);
    bool bound = enet_socket_bind(socket->handle, &address) == 0;
    enet_socket_set_option(socket->handle, ENET_SOCKOPT_REUSEADDR, 0);
    enet_socket_set_option(first->handle, ENET_SOCKOPT_REUSEADDR, 0);
    return bound;
}

UdpSocket *udp_socket_open_beside(UdpSocket *socket, IpAddress ip)
{
    UdpSocket *beside = open_unbound();
    return beside ? keep_if_bound(beside, udp_bind_beside(beside, socket, ip)) : NULL;
}

int udp_extra_addresses(IpAddress addresses[UDP_EXTRA_ADDRESSES_MAX])
{
    Interface *interfaces;
    int interface_count = interfaces_list(&interfaces), count = 0;
    for (int i = 0; i < interface_count && count < UDP_EXTRA_ADDRESSES_MAX; i++)
        if (!ip_equal(ip_from_v4(interfaces[i].host), ip_loopback()))
            addresses[count++] = ip_from_v4(interfaces[i].host);
    free(interfaces);
    return count > 1 ? count : 0;
}

void udp_socket_close(UdpSocket *socket)
{
    if (!socket)
        return;
    enet_socket_destroy(socket->handle);
    enet_deinitialize();
    free(socket);
}

bool udp_socket_send(UdpSocket *socket, Address to, const uint8_t *bytes, size_t size)
{
    ENetAddress address = address_to_enet(to);
    ENetBuffer buffer = {.data = (void *)bytes, .dataLength = size};
    return ip_is_v4(to.ip) && enet_socket_send(socket->handle, &address, &buffer, 1) == (int)size;
}

UdpReceipt udp_socket_receive(UdpSocket *socket, Address *from, uint8_t *bytes, size_t capacity,
                              size_t *size)
{
    ENetAddress address;
    ENetBuffer buffer = {.dataLength = capacity};
    buffer.data = bytes;
    int result = enet_socket_receive(socket->handle, &address, &buffer, 1);
    if (result <= 0)
        return result == 0 ? UDP_EMPTY : UDP_SKIPPED;
    *from = address_from_enet(address);
    *size = (size_t)result;
    return UDP_RECEIVED;
}

Address udp_socket_address(const UdpSocket *socket)
{
    ENetAddress address = {0};
    enet_socket_get_address(socket->handle, &address);
    return address_from_enet(address);
}

void udp_socket_request_buffers(UdpSocket *socket, int bytes)
{
    enet_socket_set_option(socket->handle, ENET_SOCKOPT_RCVBUF, bytes);
    enet_socket_set_option(socket->handle, ENET_SOCKOPT_SNDBUF, bytes);
}

SocketHandle udp_socket_handle(const UdpSocket *socket)
{
    return (SocketHandle)socket->handle;
}
