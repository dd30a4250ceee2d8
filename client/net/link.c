#include "client/net/link.h"

#include <assert.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "client/net/dialer.h"
#include "client/net/join_failure.h"
#include "common/base/text.h"
#include "common/base/util.h"
#include "common/platform/target.h"
#include "proto/link/handshake.h"
#include "proto/messages/message.h"
#include "proto/transport/packet_queue.h"

enum { UNREAD_PAYLOADS_MAX = 8192 };

static const double HANDSHAKE_STEP_LIMIT_S = 10;

typedef enum {
    STAGE_DIALING,
    STAGE_HELLO, /* the hello has been sent */
    STAGE_LOGIN, /* the login has been sent */
    STAGE_JOINED,
    STAGE_ENDED,
} Stage;

struct Link {
    Stage stage;
    double now_s, stage_began_s;
    Invitation invitation;
    Credentials credentials;
    Way way;
    Extensions extensions;
    Dialer *dialer;                  /* NULL once the server has proved its key */
    Transport *transport;            /* NULL until the dialer has connected */
    TransportConnection *connection; /* NULL until then, and once the link has ended */
    ClientHandshake handshake;
    bool met_stranger;
    PathWatch *path_watch; /* NULL unless the link may roam */
    uint64_t answers;      /* that the owner has noted */
    NewPath new_path;
    PacketQueue inbox;
    uint64_t bad_seals;
    Refusal refusal;
    Error explanation;
};

static void set_stage(Link *link, Stage stage)
{
    link->stage = stage;
    link->stage_began_s = link->now_s;
}

void link_end(Link *link, Refusal why)
{
    if (link->stage == STAGE_ENDED)
        return;
    if (link->connection) {
        transport_flush(link->connection->transport);
        transport_abort(link->connection, REFUSAL_QUIT);
        link->connection = NULL;
    }
    set_stage(link, STAGE_ENDED);
    link->refusal = why;
    error_set(&link->explanation, "%s", refusal_message(why));
}

/* Gives up a connection on which the server has not proved its key, and goes back to the race. */
static void resume_dialing(Link *link, AttemptState why)
{
    if (link->connection)
        transport_abort(link->connection, REFUSAL_QUIT);
    link->connection = NULL;
    dialer_reject(link->dialer, why);
    set_stage(link, STAGE_DIALING);
}

static void receive_challenge(Link *link, const uint8_t *bytes, size_t size)
{
    HandshakeMessage challenge, login;
    Refusal refusal =
        handshake_message_from(&challenge, bytes, size)
            ? handshake_login(&link->handshake, &link->credentials, &challenge, &login)
            : REFUSAL_BAD_MESSAGE;
    /* An invitation's LAN address may belong to somebody else's game on the player's own LAN. */
    if (refusal == REFUSAL_SERVER_KEY_CHANGED && link->invitation.has_key) {
        link->met_stranger = true;
        resume_dialing(link, ATTEMPT_STRANGER);
        return;
    }
    if (refusal != REFUSAL_NONE) {
        link_end(link, refusal);
        return;
    }
    transport_send(link->connection, CHANNEL_RELIABLE, login.bytes, login.size);
    set_stage(link, STAGE_LOGIN);
}

static void receive_payload(Link *link, Channel channel, const uint8_t *sealed, size_t sealed_size)
{
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    size_t size;
    if (!seal_decrypt(&link->handshake.seal, channel, sealed, sealed_size, bytes, &size)) {
        link->bad_seals++;
        return;
    }
    /* A server seals packets only for clients that it has admitted, or to say why it has not. */
    Message message;
    if (link->stage == STAGE_LOGIN &&
        !(message_decode(&message, bytes, size) && message.type == MSG_DISMISSAL))
        link->stage = STAGE_JOINED;
    if (size == 0)
        return;
    if (link->inbox.count == UNREAD_PAYLOADS_MAX)
        link_end(link, REFUSAL_TOO_SLOW);
    else
        packet_queue_push(&link->inbox, channel, bytes, size);
}

static void on_received(void *context, UNUSED TransportConnection *connection, Channel channel,
                        const uint8_t *bytes, size_t size)
{
    Link *link = context;
    if (link->stage == STAGE_HELLO)
        receive_challenge(link, bytes, size);
    else
        receive_payload(link, channel, bytes, size);
}

static void on_closed(void *context, UNUSED TransportConnection *connection, Refusal why)
{
    Link *link = context;
    link->connection = NULL;
    if (link->stage == STAGE_HELLO && why == REFUSAL_LINK_LOST)
        resume_dialing(link, ATTEMPT_NO_ANSWER);
    else
        link_end(link, why);
}

static void on_connected(void *context, TransportConnection *connection)
{
    Link *link = context;
    link->way = dialer_way(link->dialer);
    link->connection = connection;
    link->transport = connection->transport;
    link->transport->handlers =
        (TransportHandlers){.received = on_received, .closed = on_closed, .context = link};
    HandshakeMessage hello;
    handshake_hello(&link->handshake, link->extensions, &hello);
    transport_send(connection, CHANNEL_RELIABLE, hello.bytes, hello.size);
    set_stage(link, STAGE_HELLO);
}

static void start_dialing(Link *link, const LinkOptions *options)
{
    const PublicKey *key = link->invitation.has_key ? &link->invitation.key : options->pinned_key;
    link->credentials.pinned = key != NULL;
    if (key)
        link->credentials.pinned_key = *key;
    DialerOptions dial = {.invitation = link->invitation,
                          .transport = options->transport,
                          .udp_last = options->udp_last,
                          .directories = options->directories,
                          .directories_may_relay = options->listed || key,
                          .local = options->local,
                          .connected = on_connected,
                          .context = link};
    if (options->roam && !options->local)
        link->path_watch = path_watch_open(&dial);
    dial.last_way = options->last_way;
    link->dialer = dialer_open(&dial, link->now_s);
}

Link *link_open(const LinkOptions *options, double now_s)
{
    Link *link = allocate(1, sizeof *link);
    link->now_s = now_s;
    link->extensions = EXTENSIONS_ALL & ~options->declined;
    link->credentials = (Credentials){
        .identity = *options->identity,
        .key_per_server = IN_BROWSER && !options->local,
        .password = password_from_text(options->password),
        .spectate = options->spectate,
    };
    Error error;
    if (!invitation_parse(&link->invitation, options->local ? "localhost" : options->address,
                          &error) ||
        (options->node &&
         !invitation_aim_at_node(&link->invitation, options->node, options->pinned_key, &error))) {
        link_end(link, REFUSAL_BAD_ADDRESS);
        link->explanation = error;
    } else if (!name_clean(options->name, link->credentials.name)) {
        link_end(link, REFUSAL_BAD_NAME);
    } else {
        start_dialing(link, options);
    }
    return link;
}

void link_close(Link *link)
{
    if (!link)
        return;
    link_end(link, REFUSAL_QUIT);
    packet_queue_clear(&link->inbox);
    dialer_close(link->dialer);
    path_watch_close(link->path_watch);
    if (link->transport)
        transport_close(link->transport);
    sodium_memzero(link, sizeof *link);
    free(link);
}

static void update_dialer(Link *link)
{
    if (link->transport) /* of a connection that came to nothing */
        transport_close(link->transport);
    link->transport = NULL;
    if (dialer_update(link->dialer, link->now_s))
        return;
    if (link->met_stranger) {
        link_end(link, REFUSAL_WRONG_KEY);
        return;
    }
    Error explanation;
    link_end(link, join_failure_explain(link->dialer, &link->invitation, &explanation));
    link->explanation = explanation;
}

static void watch_path(Link *link)
{
    link->new_path = path_watch_update(
        link->path_watch, link->transport->counters.answers + link->answers, link->now_s);
    if (link->new_path != NEW_PATH_NONE)
        link_end(link, REFUSAL_LINK_LOST);
}

void link_update(Link *link, double now_s)
{
    link->now_s = now_s;
    if (link->stage == STAGE_DIALING)
        update_dialer(link);
    else if (link->connection)
        transport_poll(link->transport, now_s);
    link_flush(link);
    bool is_late = now_s - link->stage_began_s > HANDSHAKE_STEP_LIMIT_S;
    if (link->stage == STAGE_HELLO && is_late)
        resume_dialing(link, ATTEMPT_NO_ANSWER);
    else if (link->stage == STAGE_LOGIN && is_late)
        link_end(link, REFUSAL_NO_ANSWER);
    else if (link->stage == STAGE_JOINED && link->path_watch)
        watch_path(link);
    if (link->stage > STAGE_HELLO) {
        dialer_close(link->dialer);
        link->dialer = NULL;
    }
}

void link_note_answer(Link *link)
{
    link->answers++;
}

NewPath link_new_path(const Link *link)
{
    return link->new_path;
}

bool link_receive(Link *link, LinkPayload *payload)
{
    QueuedPacket *packet = packet_queue_pop(&link->inbox);
    if (!packet)
        return false;
    payload->channel = packet->channel;
    payload->size = packet->size;
    memcpy(payload->bytes, packet->bytes, packet->size);
    free(packet);
    return true;
}

void link_send(Link *link, Channel channel, const uint8_t *bytes, size_t size)
{
    assert(size <= PAYLOAD_BYTES_MAX);
    if (link->stage != STAGE_JOINED)
        return;
    uint8_t sealed[SEALED_BYTES_MAX];
    if (seal_encrypt(&link->handshake.seal, channel, bytes, size, sealed))
        transport_send(link->connection, channel, sealed, size + SEAL_OVERHEAD_BYTES);
    else
        link_end(link, REFUSAL_LINK_LOST);
}

void link_flush(Link *link)
{
    if (link->transport)
        transport_flush(link->transport);
}

LinkState link_state(const Link *link)
{
    return link->stage == STAGE_ENDED    ? LINK_ENDED
           : link->stage == STAGE_JOINED ? LINK_JOINED
                                         : LINK_CONNECTING;
}

Refusal link_refusal(const Link *link)
{
    return link->refusal;
}

const char *link_explanation(const Link *link)
{
    return link->explanation.text;
}

const PublicKey *link_server_key(const Link *link)
{
    return link->handshake.server_proved ? &link->handshake.server_key : NULL;
}

LinkCounters link_counters(const Link *link)
{
    if (!link->transport)
        return (LinkCounters){0};
    const TransportCounters *counters = &link->transport->counters;
    return (LinkCounters){
        .bytes_in = counters->bytes_in,
        .bytes_out = counters->bytes_out,
        .dropped = counters->junk + counters->truncated + counters->oversized + link->bad_seals,
    };
}

double link_round_trip_s(const Link *link)
{
    return link->connection ? transport_round_trip_ms(link->connection) / 1000.0 : 0;
}

const char *link_transport(const Link *link)
{
    return link->connection ? transport_name(link->connection) : "";
}

Way link_way(const Link *link)
{
    return link->way;
}
