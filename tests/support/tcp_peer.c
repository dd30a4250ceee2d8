#include "tests/support/tcp_peer.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "tests/support/check.h"

static void provide_buffer(UNUSED uv_handle_t *handle, size_t size, uv_buf_t *buffer)
{
    *buffer = uv_buf_init(allocate(1, size), (unsigned)size);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    TcpPeer *peer = stream->data;
    if (size > 0)
        text_buffer_append(&peer->received, buffer->base, (size_t)size);
    peer->ended |= size < 0;
    free(buffer->base);
}

static void on_connected(uv_connect_t *request, int status)
{
    assert_int_equal(status, 0);
    ((TcpPeer *)request->handle->data)->connected = true;
}

static void init(TcpPeer *peer, uv_loop_t *loop)
{
    *peer = (TcpPeer){0};
    uv_tcp_init(loop, &peer->tcp);
    peer->tcp.data = peer;
}

void tcp_peer_connect(TcpPeer *peer, uv_loop_t *loop, int port)
{
    init(peer, loop);
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", port, &address);
    uv_connect_t request;
    assert_int_equal(
        uv_tcp_connect(&request, &peer->tcp, (struct sockaddr *)&address, on_connected), 0);
    while (!peer->connected)
        uv_run(loop, UV_RUN_ONCE);
    uv_read_start((uv_stream_t *)&peer->tcp, provide_buffer, on_read);
}

void tcp_peer_accept(TcpPeer *peer, uv_tcp_t *listener)
{
    init(peer, listener->loop);
    while (uv_accept((uv_stream_t *)listener, (uv_stream_t *)&peer->tcp) != 0)
        uv_run(listener->loop, UV_RUN_ONCE);
    uv_read_start((uv_stream_t *)&peer->tcp, provide_buffer, on_read);
}

static void on_closed(uv_handle_t *handle)
{
    ((TcpPeer *)handle->data)->closed = true;
}

void tcp_peer_close(TcpPeer *peer)
{
    uv_close((uv_handle_t *)&peer->tcp, on_closed);
    while (!peer->closed)
        uv_run(peer->tcp.loop, UV_RUN_NOWAIT);
    text_buffer_free(&peer->received);
}

void tcp_peer_send(TcpPeer *peer, const void *bytes, size_t size)
{
    uv_buf_t buffer = uv_buf_init((char *)bytes, (unsigned)size);
    uv_try_write((uv_stream_t *)&peer->tcp, &buffer, 1);
}

const char *tcp_peer_await(TcpPeer *peer, const char *part)
{
    while (!peer->ended && !(part && strstr(text_buffer_text(&peer->received), part)))
        uv_run(peer->tcp.loop, UV_RUN_ONCE);
    return text_buffer_text(&peer->received);
}
