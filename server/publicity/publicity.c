#include "server/publicity/publicity.h"

#include <errno.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "common/program/interfaces.h"
#include "common/rate.h"
#include "common/util.h"
#include "proto/text.h"
#include "server/host.h"
#include "server/log.h"

static const Rate LAN_RATE = {.per_s = 50, .burst = 100};

static Advert advert_of(void *context)
{
    const Publicity *publicity = context;
    const ServerSettings *settings = &publicity->host->settings.server;
    Advert advert = {.id = publicity->id,
                     .version = PROTOCOL_VERSION,
                     .pilots = (uint16_t)game_figures(publicity->host->game).listed_pilots,
                     .max_pilots = (uint16_t)settings->max_pilots,
                     .locked = settings->password[0] || settings->allow[0]};
    text_make_plain(settings->name, advert.name, sizeof advert.name);
    text_make_plain(server_mode_name(settings->mode), advert.mode, sizeof advert.mode);
    return advert;
}

/* The answer leaves from the game's port, which tells the asker where to join. */
static void answer_query(Publicity *publicity, Address from, const Postcard *query)
{
    Postcard status = {
        .kind = POSTCARD_STATUS, .token = query->token, .advert = advert_of(publicity)};
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    gateway_send_out_of_band(publicity->host->gateway, from, bytes,
                             postcard_encode(&status, bytes, sizeof bytes));
}

void publicity_hear(Publicity *publicity, Address from, const uint8_t *bytes, size_t size)
{
    Postcard postcard;
    if (!postcard_decode(&postcard, bytes, size))
        return;
    if (postcard.kind == POSTCARD_QUERY)
        answer_query(publicity, from, &postcard);
    else
        announcer_hear(&publicity->announcer, from, &postcard);
}

static void hear_broadcast(void *context, Address from, const Postcard *postcard)
{
    Publicity *publicity = context;
    double now_s = (double)uv_now(&publicity->host->loop) / 1000;
    if (postcard->kind == POSTCARD_QUERY && rate_take(LAN_RATE, &publicity->lan_full_at_s, now_s))
        answer_query(publicity, from, postcard);
}

static void on_lan_readable(uv_poll_t *poll, int status UNUSED, int events UNUSED)
{
    Publicity *publicity = poll->data;
    postcard_drain(publicity->lan_socket, hear_broadcast, publicity);
}

static void listen_to_lan(Publicity *publicity)
{
    publicity->lan_socket = postcard_open((Address){ENET_HOST_ANY, LAN_PORT}, true);
    if (publicity->lan_socket == ENET_SOCKET_NULL) {
        log_warning("not in the LAN list: UDP port %d: %s", LAN_PORT, strerror(errno));
        return;
    }
    uv_poll_init_socket(&publicity->host->loop, &publicity->lan_poll, publicity->lan_socket);
    publicity->lan_poll.data = publicity;
    uv_poll_start(&publicity->lan_poll, UV_READABLE, on_lan_readable);
}

static void invite_neighbours(Invitation *invitation, Address bound)
{
    Interface *interfaces;
    int count = interfaces_list(&interfaces);
    Problem list = {""};
    for (int i = 0; i < count; i++) {
        Address own = {interfaces[i].host, bound.port};
        char text[ENDPOINT_TEXT_SIZE];
        if (!interfaces[i].loopback && (bound.host == ENET_HOST_ANY || bound.host == own.host))
            problem_set(&list, "%s%s%s", list.text, list.text[0] ? " or " : "",
                        address_with_port(own, text));
    }
    free(interfaces);
    if (list.text[0])
        invitation_say(invitation, FRIENDS_NEAR, "can join at %s", list.text);
}

void publicity_start(Publicity *publicity, Host *host)
{
    *publicity =
        (Publicity){.host = host, .id = randombytes_random(), .lan_socket = ENET_SOCKET_NULL};
    const NetworkSettings *settings = &host->settings.network;
    Address bound = {.port = gateway_port(host->gateway)};
    uv_inet_pton(AF_INET, host->settings.server.bind, &bound.host);
    invite_neighbours(&publicity->invitation, bound);

    if (settings->directory[0])
        announcer_start(&publicity->announcer, &host->loop, gateway_socket(host->gateway),
                        settings->directory, advert_of, publicity, &publicity->invitation);
    /* A server on loopback is for this machine alone. */
    if (settings->lan && !address_is_loopback(bound))
        listen_to_lan(publicity);
    if (settings->upnp && !address_is_loopback(bound))
        port_map_start(&publicity->port_map, &host->loop, bound.port, &publicity->invitation);
}

void publicity_end(Publicity *publicity)
{
    if (!publicity->host)
        return;
    announcer_end(&publicity->announcer);
    port_map_end(&publicity->port_map);
    if (publicity->lan_socket != ENET_SOCKET_NULL)
        enet_socket_destroy(publicity->lan_socket);
}
