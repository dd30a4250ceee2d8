/* A bare TCP connection on loopback, through which a test speaks HTTP by hand. */
#pragma once

#include <uv.h>

#include "common/base/text_buffer.h"

/* It must not move while it is open. */
typedef struct {
    uv_tcp_t tcp;
    bool connected, ended, closed;
    TextBuffer received;
} TcpPeer;

/* Each of these turns the loop until it is done. */
void tcp_peer_connect(TcpPeer *peer, uv_loop_t *loop, int port);
void tcp_peer_accept(TcpPeer *peer, uv_tcp_t *listener);
void tcp_peer_close(TcpPeer *peer);

/* Sends as much as the system takes at once, which is any message of a few kilobytes. */
void tcp_peer_send(TcpPeer *peer, const void *bytes, size_t size);

/* Returns all that has arrived, once it contains `part` or the other end has hung up. With NULL it
 * waits for the hang-up. */
const char *tcp_peer_await(TcpPeer *peer, const char *part);
