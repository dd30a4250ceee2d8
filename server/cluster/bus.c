#include "server/cluster/bus.h"

#include <sodium.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/clock.h"

enum {
    WAITING_BYTES_MAX = 1 << 20, /* which only a database that has hung lets build up */
    BASE64 = sodium_base64_VARIANT_ORIGINAL_NO_PADDING,
};

static const double EXCHANGE_GAP_S = 0.04;

static void describe_id(Wire *w, int64_t *id)
{
    wire_bytes(w, (uint8_t *)id, sizeof *id);
}

static void describe_presence(Wire *w, Presence *m)
{
    wire_bytes(w, m->key.bytes, sizeof m->key.bytes);
    wire_text(w, m->name, sizeof m->name);
    wire_bool(w, &m->online);
    if (!m->online)
        return;
    wire_registration(w, &m->registration);
    wire_bool(w, &m->scrambled);
    wire_bool(w, &m->docked);
    wire_bool(w, &m->in_witchspace);
    wire_system(w, &m->system);
    wire_system(w, &m->station);
    WIRE_INT(w, m->fuel_tenths, 0, UINT8_MAX);
    WIRE_INT(w, m->legal, 0, LEGAL_FUGITIVE);
    WIRE_INT(w, m->points, 0, UINT32_MAX);
    describe_id(w, &m->wing);
    wire_bool(w, &m->calls_for_fuel);
    WIRE_INT(w, m->reward_tenths, 0, UINT32_MAX);
}

static void describe_client(Wire *w, ClientSummary *m)
{
    wire_bytes(w, m->key.bytes, sizeof m->key.bytes);
    wire_text(w, m->name, sizeof m->name);
    wire_bool(w, &m->spectator);
    wire_bool(w, &m->scrambled);
    wire_bool(w, &m->muted);
    wire_bytes(w, m->ip.bytes, sizeof m->ip.bytes);
    describe_id(w, &m->wing);
    WIRE_INT(w, m->ballot.vote, 0, UINT32_MAX);
    wire_bool(w, &m->ballot.yes);
    WIRE_INT(w, m->ping_ms, 0, UINT32_MAX);
    WIRE_INT(w, m->snapshot_rate, 0, UINT32_MAX);
    WIRE_INT(w, m->connected_ms, 0, INT64_MAX);
}

static void describe_roster(Wire *w, WingRoster *m)
{
    WIRE_LIST(w, m->count, WING_SIZE_MAX);
    for (WingMemberRow *row = m->rows; row < m->rows + m->count; row++) {
        wire_begin(w);
        wire_bytes(w, row->key.bytes, sizeof row->key.bytes);
        wire_text(w, row->name, sizeof row->name);
        describe_id(w, &row->wing);
        wire_text(w, row->wing_name, sizeof row->wing_name);
        WIRE_INT(w, row->seniority, INT32_MIN, INT32_MAX - 1);
        wire_end(w);
    }
    wire_end(w);
}

static void describe_node_message(Wire *w, void *value)
{
    NodeMessage *m = value;
    WIRE_INT(w, m->kind, 0, NODE_MESSAGE_KINDS - 1);
    WIRE_INT(w, m->sender, 0, INT64_MAX);
    /* These, and presence, are the commonest by far. */
    if (m->kind == NODE_CLIENT || m->kind == NODE_KNOCK) {
        describe_client(w, &m->client);
        WIRE_INT(w, m->whereabouts, 0, CLIENT_WHEREABOUTS_COUNT - 1);
        return;
    }
    describe_presence(w, &m->from);
    if (m->kind == NODE_PRESENCE)
        return;
    if (m->kind == NODE_KILL) {
        describe_presence(w, &m->killer);
        WIRE_INT(w, m->killer_type, 0, TYPE_COUNT - 1);
        WIRE_INT(w, m->cause, 0, CAUSE_COUNT - 1);
        return;
    }
    WIRE_INT(w, m->feed, 0, FEED_KIND_COUNT - 1);
    WIRE_INT(w, m->role, 0, STAFF_ROLE_COUNT - 1);
    WIRE_INT(w, m->vote, 0, UINT32_MAX);
    wire_bytes(w, m->to.bytes, sizeof m->to.bytes);
    WIRE_INT(w, m->audience, 0, AUDIENCE_COUNT - 1);
    wire_bool(w, &m->is_undelayed);
    wire_text(w, m->text, sizeof m->text);
    WIRE_INT(w, m->news, 0, WING_NEWS_COUNT - 1);
    describe_id(w, &m->wing);
    describe_roster(w, &m->roster);
}

size_t node_message_encode(const NodeMessage *message, uint8_t bytes[NODE_MESSAGE_BYTES_MAX])
{
    return wire_encode(describe_node_message, (NodeMessage *)message, bytes,
                       NODE_MESSAGE_BYTES_MAX);
}

bool node_message_decode(NodeMessage *message, const uint8_t *bytes, size_t size)
{
    *message = (NodeMessage){0};
    return wire_decode(describe_node_message, message, bytes, size);
}

void bus_send(Bus *bus, const NodeMessage *message)
{
    uint8_t bytes[NODE_MESSAGE_BYTES_MAX];
    char text[sodium_base64_ENCODED_LEN(NODE_MESSAGE_BYTES_MAX, BASE64)];
    size_t size = node_message_encode(message, bytes);
    if (size > 0 && bus->waiting.length < WAITING_BYTES_MAX)
        text_buffer_printf(&bus->waiting, "%s ",
                           sodium_bin2base64(text, sizeof text, bytes, size, BASE64));
}

static void keep_notice(void *incoming, const char *text)
{
    text_buffer_printf(incoming, "%s ", text);
}

/* Each notice holds as many whole messages as fit. */
static bool exchange(Database *database, void *request, Error *error)
{
    Bus *bus = request;
    for (size_t sent = 0; sent < bus->outgoing.length;) {
        char *notice = bus->outgoing.bytes + sent;
        size_t left = bus->outgoing.length - sent;
        size_t length = left < NOTICE_BYTES_MAX ? left : NOTICE_BYTES_MAX;
        while (notice[length - 1] != ' ')
            length--;
        notice[length - 1] = '\0';
        if (!database->backend->notify(database, notice, error))
            return false;
        sent += length;
    }
    database->backend->take_notices(database, keep_notice, &bus->incoming);
    return true;
}

static void on_exchanged(StoreRequest *request)
{
    Bus *bus = request->owner;
    if (request->ok && !bus->connected)
        bus->reconnected(bus->context);
    bus->connected = request->ok;
    for (const char *word = text_buffer_text(&bus->incoming); *word;) {
        size_t length = strcspn(word, " "), size = 0;
        uint8_t bytes[NODE_MESSAGE_BYTES_MAX];
        NodeMessage message;
        if (sodium_base642bin(bytes, sizeof bytes, word, length, NULL, &size, NULL, BASE64) == 0 &&
            node_message_decode(&message, bytes, size))
            bus->receive(bus->context, &message);
        word += length + 1;
    }
    text_buffer_free(&bus->incoming);
    text_buffer_free(&bus->outgoing);
    bus->exchanging = false;
}

void bus_update(Bus *bus)
{
    double now_s = monotonic_s();
    if (bus->exchanging || now_s < bus->next_exchange_s)
        return;
    bus->exchanging = true;
    bus->next_exchange_s = now_s + EXCHANGE_GAP_S;
    bus->outgoing = bus->waiting;
    bus->waiting = (TextBuffer){0};
    bus->request = (StoreRequest){.on_done = on_exchanged, .owner = bus};
    store_submit(bus->store, ACCESS_SIGNAL, exchange, &bus->request);
}

void bus_free(Bus *bus)
{
    text_buffer_free(&bus->waiting);
}
