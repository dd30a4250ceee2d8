/* Listening for TCP connections that a library will then serve. libuv cannot give up a socket that
 * it has accepted, so these calls go to the system. A function that returns an int returns 0 or a
 * libuv error code. An address is 16 bytes, as in sockets.h. */
#pragma once

#include "common/platform/sockets.h"

/* An address of all zeros means every address, of IPv6 too if the system has it. */
int tcp_socket_listen(SocketHandle *listener, const uint8_t *ip, uint16_t port);

/* Returns UV_EAGAIN if nobody is waiting. The listener must have been made non-blocking. */
int tcp_socket_accept(SocketHandle listener, SocketHandle *accepted, uint8_t *ip, uint16_t *port);

uint16_t tcp_socket_port(SocketHandle socket);

/* Sends each write at once, and has the system refuse writes rather than let many wait unsent. */
void tcp_socket_prefer_low_delay(SocketHandle socket);

/* Ends the connection in both directions, which wakes whoever is waiting to read it. */
void tcp_socket_shut_down(SocketHandle socket);

void tcp_socket_close(SocketHandle socket);
