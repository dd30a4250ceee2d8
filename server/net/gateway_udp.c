/* The gateway's UDP listener, and the out-of-band datagrams that share its port. */
#include <string.h>

#include "common/platform/sockets.h"
#include "proto/transport/out_of_band.h"
#include "proto/transport/udp.h"
#include "server/net/gateway_internal.h"

_Static_assert(GATEWAY_SLOTS_MAX + SPARE_SLOTS <= UDP_CONNECTIONS_MAX, "every peer may use UDP");

static const RateLimit QUERY_RATE = {.per_s = 5, .burst = 20};

static void on_out_of_band(void *context, Address from, const uint8_t *bytes, size_t size)
{
    Gateway *gateway = context;
    AddressLimits *limits = gateway_limits(gateway, from, VIA_DIRECT);
    if (limits && !rate_take(QUERY_RATE, &limits->queries_full_at_s, gateway->now_s)) {
        gateway->counters.rate_limited++;
        return;
    }
    gateway->reply.open = true;
    gateway->reply.socket = udp_transport_socket(gateway->listeners[gateway->polled_listener]);
    gateway->reply.to = from.ip;
    gateway->reply.bytes_left = OUT_OF_BAND_MARK_BYTES + size;
    gateway->handlers.out_of_band(gateway->handlers.context, from, bytes, size);
    gateway->reply.open = false;
}

void gateway_send_out_of_band(Gateway *gateway, Address to, const uint8_t *bytes, size_t size)
{
    size_t datagram_size = OUT_OF_BAND_MARK_BYTES + size;
    UdpSocket *socket = gateway_socket(gateway);
    if (gateway->reply.open && ip_equal(gateway->reply.to, to.ip)) {
        if (datagram_size > gateway->reply.bytes_left) {
            gateway->counters.rate_limited++;
            return;
        }
        gateway->reply.bytes_left -= datagram_size;
        socket = gateway->reply.socket;
    }
    if (out_of_band_send(socket, to, bytes, size)) {
        gateway->counters.packets_out++;
        gateway->counters.bytes_out += datagram_size;
    } else {
        gateway->counters.socket_errors++;
    }
}

static void add_udp_listener(Gateway *gateway, Transport *listener)
{
    gateway_add_listener(gateway, listener);
    if (gateway->handlers.out_of_band)
        listener->handlers.out_of_band = on_out_of_band;
    UdpSocket *socket = udp_transport_socket(listener);
    udp_socket_request_buffers(socket, GATEWAY_BUFFER_BYTES);
    gateway->udp_sockets[gateway->udp_socket_count++] = socket;
}

/* An address that cannot be bound is still served by the main listener, and by TCP. */
static void listen_on_each_address(Gateway *gateway, Transport *main_listener)
{
    IpAddress addresses[UDP_EXTRA_ADDRESSES_MAX];
    for (int i = 0, count = udp_extra_addresses(addresses); i < count; i++) {
        Transport *listener =
            udp_listen_beside(main_listener, addresses[i], gateway_capacity(gateway));
        if (listener)
            add_udp_listener(gateway, listener);
    }
}

bool gateway_listen_udp(Gateway *gateway, const char *bind, uint16_t port, Error *error)
{
    if (!bind || !bind[0])
        bind = "0.0.0.0";
    Address local = {.port = port};
    if (!ip_from_text(&local.ip, bind) || !ip_is_v4(local.ip))
        return error_set(error, "cannot listen on \"%s\": it is not an IPv4 address", bind);
    Transport *listener = udp_listen(local, gateway_capacity(gateway));
    if (!listener)
        return error_set(error, "cannot listen on %s, UDP port %d: %s%s", bind, port,
                         socket_failure_text(),
                         socket_failure_is_port_in_use() ? ". Is another server running?" : "");
    add_udp_listener(gateway, listener);
    if (ip_to_v4(local.ip) == 0)
        listen_on_each_address(gateway, listener);
    return true;
}

UdpSocket *gateway_socket(const Gateway *gateway)
{
    return gateway_socket_at(gateway, 0);
}

UdpSocket *gateway_socket_at(const Gateway *gateway, int index)
{
    return index < gateway->udp_socket_count ? gateway->udp_sockets[index] : NULL;
}

uint16_t gateway_port(const Gateway *gateway)
{
    return udp_socket_address(gateway_socket(gateway)).port;
}

int gateway_buffer_bytes(const Gateway *gateway)
{
    return socket_buffer_bytes(udp_socket_handle(gateway_socket(gateway)));
}
