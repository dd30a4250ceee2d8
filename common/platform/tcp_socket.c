#include "common/platform/tcp_socket.h"

#include <string.h>
#include <uv.h>

#include "common/platform/socket_address.h"

#ifdef _WIN32
#define LAST_ERROR WSAGetLastError()
#define SHUT_RDWR SD_BOTH
#else
#include <errno.h>
#include <unistd.h>
#define LAST_ERROR errno
#define closesocket close
#endif

enum { BACKLOG = 1024, UNSENT_BYTES_MAX = 4096, SEND_BUFFER_BYTES = 32768 };

static void set_option(SocketHandle socket, int level, int option, int value)
{
    setsockopt((uv_os_sock_t)socket, level, option, (const char *)&value, sizeof value);
}

static int listen_at(SocketHandle *listener, SocketAddress address)
{
    bool is_v6 = address.any.sa_family == AF_INET6;
    *listener = (SocketHandle)socket(address.any.sa_family, SOCK_STREAM, 0);
    if (*listener == -1)
        return uv_translate_sys_error(LAST_ERROR);
#ifndef _WIN32 /* where it would let two servers share the port */
    set_option(*listener, SOL_SOCKET, SO_REUSEADDR, 1);
#endif
    if (is_v6)
        set_option(*listener, IPPROTO_IPV6, IPV6_V6ONLY, 0);
    uv_os_sock_t handle = (uv_os_sock_t)*listener;
    if (bind(handle, &address.any, is_v6 ? sizeof address.v6 : sizeof address.v4) == 0 &&
        listen(handle, BACKLOG) == 0)
        return 0;
    int code = uv_translate_sys_error(LAST_ERROR);
    tcp_socket_close(*listener);
    return code;
}

int tcp_socket_listen(SocketHandle *listener, const uint8_t *ip, uint16_t port)
{
    SocketAddress address = socket_address_from(ip, port);
    int code = listen_at(listener, address);
    if (code == UV_EAFNOSUPPORT && IN6_IS_ADDR_UNSPECIFIED(&address.v6.sin6_addr))
        return listen_at(listener,
                         (SocketAddress){.v4 = {.sin_family = AF_INET, .sin_port = htons(port)}});
    return code;
}

int tcp_socket_accept(SocketHandle listener, SocketHandle *accepted, uint8_t *ip, uint16_t *port)
{
    SocketAddress from;
    *accepted = (SocketHandle)accept((uv_os_sock_t)listener, &from.any, &(socklen_t){sizeof from});
    if (*accepted == -1)
        return uv_translate_sys_error(LAST_ERROR);
    *port = socket_address_split(&from.any, ip);
    return 0;
}

uint16_t tcp_socket_port(SocketHandle socket)
{
    SocketAddress local = {0};
    getsockname((uv_os_sock_t)socket, &local.any, &(socklen_t){sizeof local});
    return socket_address_split(&local.any, (uint8_t[IP_BYTES]){0});
}

void tcp_socket_prefer_low_delay(SocketHandle socket)
{
    set_option(socket, IPPROTO_TCP, TCP_NODELAY, 1);
#ifdef TCP_NOTSENT_LOWAT
    set_option(socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, UNSENT_BYTES_MAX);
#else /* Windows can only limit the whole buffer, which also holds what awaits acknowledgement. */
    set_option(socket, SOL_SOCKET, SO_SNDBUF, SEND_BUFFER_BYTES);
#endif
}

void tcp_socket_shut_down(SocketHandle socket)
{
    shutdown((uv_os_sock_t)socket, SHUT_RDWR);
}

void tcp_socket_close(SocketHandle socket)
{
    closesocket((uv_os_sock_t)socket);
}
