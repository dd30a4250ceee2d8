#include "common/platform/sockets.h"

#include <errno.h>
#include <string.h>
#include <uv.h>

#include "common/base/util.h"

static int family_of(IpVersion version)
{
    return version == IP_V4 ? AF_INET : AF_INET6;
}

bool ip_bytes_from_text(IpVersion version, const char *text, uint8_t *bytes)
{
    return uv_inet_pton(family_of(version), text, bytes) == 0;
}

void ip_bytes_to_text(IpVersion version, const uint8_t *bytes, char *text, size_t capacity)
{
    uv_inet_ntop(family_of(version), bytes, text, capacity);
}

#ifdef _WIN32
const char *socket_failure_text(void)
{
    return uv_strerror(uv_translate_sys_error(WSAGetLastError()));
}

bool socket_failure_is_port_in_use(void)
{
    return WSAGetLastError() == WSAEADDRINUSE;
}

void socket_ignore_bounces(SocketHandle socket)
{
    BOOL report = false;
    WSAIoctl((SOCKET)socket, SIO_UDP_CONNRESET, &report, sizeof report, NULL, 0, &(DWORD){0}, NULL,
             NULL);
}
#else
const char *socket_failure_text(void)
{
    return strerror(errno);
}

bool socket_failure_is_port_in_use(void)
{
    return errno == EADDRINUSE;
}

void socket_ignore_bounces(SocketHandle socket UNUSED)
{
}
#endif

static int buffer_bytes(SocketHandle socket, int option)
{
    int bytes = 0;
    getsockopt((uv_os_sock_t)socket, SOL_SOCKET, option, (char *)&bytes,
               &(socklen_t){sizeof bytes});
#ifdef __linux__
    bytes /= 2; /* Linux doubles the figure to cover its own bookkeeping. */
#endif
    return bytes;
}

int socket_buffer_bytes(SocketHandle socket)
{
    return min_int(buffer_bytes(socket, SO_RCVBUF), buffer_bytes(socket, SO_SNDBUF));
}
