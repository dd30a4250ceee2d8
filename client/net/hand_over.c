#include "client/net/hand_over.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"

enum {
    HELD_REQUESTS_MAX = 16,
    QUICK_HOPS_MAX = 4, /* after these, nodes that keep passing the player on are not hurried */
};

static const double ATTEMPT_LIMIT_S = 3, RETRY_GAP_S = 0.3, LATE_RETRY_GAP_S = 1;
static const double UNNOTICED_S = 3, GIVE_UP_S = 300;
/* With other nodes to go to, a silent one is given up sooner than a transport would. */
static const double SILENCE_LIMIT_S = 6;

struct HandOver {
    LinkOptions options;
    Identity identity;
    PublicKey server_key;
    char *name, *password, *first_address, *directories;

    MsgNodes nodes;
    int next_node;
    MsgHandOver order;
    bool has_order;
    char address[NODE_ADDRESS_SIZE];

    HandOverState state;
    double began_s, attempt_began_s, retry_at_s; /* the last is 0 while an attempt is going on */
    int hops;
    uint64_t bytes_heard;
    double heard_s;
    bool was_welcomed, hide_resumption;
    Message held[HELD_REQUESTS_MAX];
    int held_count;
};

static char *copy_text(const char *text)
{
    size_t length = text ? strlen(text) : 0;
    return memcpy(allocate(length + 1, 1), text ? text : "", length);
}

HandOver *hand_over_create(const LinkOptions *options)
{
    HandOver *hand_over = allocate(1, sizeof *hand_over);
    hand_over->identity = *options->identity;
    hand_over->name = copy_text(options->name);
    hand_over->password = copy_text(options->password);
    hand_over->first_address = copy_text(options->address);
    hand_over->directories = copy_text(options->directories);
    hand_over->options =
        (LinkOptions){.address = hand_over->first_address,
                      .directories = options->directories ? hand_over->directories : NULL,
                      .identity = &hand_over->identity,
                      .name = hand_over->name,
                      .password = hand_over->password,
                      .spectate = options->spectate,
                      .listed = options->listed,
                      .pinned_key = &hand_over->server_key,
                      .transport = options->transport,
                      .udp_last = options->udp_last,
                      .roam = options->roam};
    return hand_over;
}

void hand_over_free(HandOver *hand_over)
{
    sodium_memzero(hand_over->password, strlen(hand_over->password));
    free(hand_over->password);
    free(hand_over->name);
    free(hand_over->first_address);
    free(hand_over->directories);
    sodium_memzero(hand_over, sizeof *hand_over);
    free(hand_over);
}

bool hand_over_hold_request(HandOver *hand_over, const Message *request)
{
    if (hand_over->state != HAND_OVER_MOVING || hand_over->held_count == HELD_REQUESTS_MAX)
        return false;
    hand_over->held[hand_over->held_count++] = *request;
    return true;
}

static void send_request(Link *link, const Message *request)
{
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    link_send(link, CHANNEL_RELIABLE, bytes, message_encode(request, bytes, sizeof bytes));
}

/* Returns whether the player is to notice nothing. */
static bool arrive(HandOver *hand_over, Link *link)
{
    bool unnoticed = hand_over->state == HAND_OVER_MOVING;
    for (int i = 0; unnoticed && i < hand_over->held_count; i++)
        send_request(link, &hand_over->held[i]);
    if (hand_over->order.watch[0]) {
        Message request = {.type = MSG_WATCH_PILOT};
        memcpy(request.watch_pilot.name, hand_over->order.watch, NAME_SIZE);
        send_request(link, &request);
    }
    hand_over->order = (MsgHandOver){0};
    hand_over->held_count = hand_over->hops = 0;
    hand_over->state = HAND_OVER_NONE;
    hand_over->was_welcomed = true;
    hand_over->hide_resumption = unnoticed;
    return unnoticed;
}

bool hand_over_take_message(HandOver *hand_over, Link *link, const Message *message)
{
    switch (message->type) {
    case MSG_NODES:
        hand_over->nodes = message->nodes;
        hand_over->server_key = *link_server_key(link);
        hand_over->options.last_way = link_way(link);
        return true;
    case MSG_HAND_OVER:
        memcpy(hand_over->order.address, message->hand_over.address, NODE_ADDRESS_SIZE);
        if (message->hand_over.watch[0])
            memcpy(hand_over->order.watch, message->hand_over.watch, NAME_SIZE);
        hand_over->has_order = true;
        link_end(link, REFUSAL_HANDED_OVER);
        return true;
    case MSG_WELCOME:
        return arrive(hand_over, link);
    case MSG_TRAVEL: /* this would cut the hyperspace tunnel short */
        return hand_over->hide_resumption && message->travel.kind == TRAVEL_RESUMED;
    default:
        return false;
    }
}

/* Whether another node, or the same one a little later, might do better. */
static bool is_passing(const HandOver *hand_over, Refusal why)
{
    bool under_way = hand_over->state != HAND_OVER_NONE;
    return why == REFUSAL_HANDED_OVER || why == REFUSAL_LINK_LOST || why == REFUSAL_SHUTDOWN ||
           (under_way && (why == REFUSAL_NO_ANSWER || why == REFUSAL_BAD_ADDRESS ||
                          why == REFUSAL_FULL || why == REFUSAL_CANNOT_SAVE ||
                          why == REFUSAL_TOO_MANY_ATTEMPTS || why == REFUSAL_TOO_SLOW));
}

static void plan_attempt(HandOver *hand_over, double now_s)
{
    bool was_named = hand_over->has_order && hand_over->order.address[0];
    /* A node lists itself first. One that says to wait is asked again, unless it has just let go.
     */
    if (hand_over->has_order && hand_over->state != HAND_OVER_NONE)
        hand_over->next_node = -1;
    if (hand_over->state == HAND_OVER_NONE) {
        /* A dead node's players start with different nodes, which so share out its systems. */
        hand_over->next_node =
            hand_over->identity.public_key.bytes[0] % max_int(hand_over->nodes.count - 1, 1);
        hand_over->state = !hand_over->was_welcomed ? HAND_OVER_ARRIVING
                           : was_named              ? HAND_OVER_MOVING
                                                    : HAND_OVER_RESUMING;
        hand_over->began_s = now_s;
    }
    /* The way that the player first came in has a turn too, as it may be the only one that works.
     */
    const MsgNodes *nodes = &hand_over->nodes;
    int turn = was_named ? 0 : ++hand_over->next_node % (nodes->count + 1);
    snprintf(hand_over->address, NODE_ADDRESS_SIZE, "%s",
             was_named             ? hand_over->order.address
             : turn < nodes->count ? nodes->addresses[turn]
                                   : "");
    hand_over->options.node = *hand_over->address ? hand_over->address : NULL;
    double gap_s = now_s - hand_over->began_s < UNNOTICED_S ? RETRY_GAP_S : LATE_RETRY_GAP_S;
    hand_over->retry_at_s =
        was_named && ++hand_over->hops <= QUICK_HOPS_MAX ? now_s : now_s + gap_s;
    hand_over->has_order = false;
}

static bool has_fallen_silent(HandOver *hand_over, const Link *link, double now_s)
{
    uint64_t bytes = link_counters(link).bytes_in;
    if (bytes != hand_over->bytes_heard)
        hand_over->heard_s = now_s;
    hand_over->bytes_heard = bytes;
    return hand_over->nodes.count > 1 && now_s - hand_over->heard_s > SILENCE_LIMIT_S;
}

bool hand_over_update(HandOver *hand_over, Link **link, double now_s)
{
    if (hand_over->nodes.count == 0)
        return false;
    bool under_way = hand_over->state != HAND_OVER_NONE;
    if (hand_over->state == HAND_OVER_MOVING && now_s - hand_over->began_s > UNNOTICED_S)
        hand_over->state = HAND_OVER_RESUMING;
    /* A node that has proved its key is alive. Giving up on it would only lengthen its queue. */
    if (under_way && !link_server_key(*link) &&
        now_s - hand_over->attempt_began_s > ATTEMPT_LIMIT_S)
        link_end(*link, REFUSAL_NO_ANSWER);
    if ((!under_way || link_server_key(*link)) && has_fallen_silent(hand_over, *link, now_s))
        link_end(*link, REFUSAL_LINK_LOST);
    if (link_state(*link) != LINK_ENDED)
        return false;
    if (!is_passing(hand_over, link_refusal(*link)) ||
        (under_way && now_s - hand_over->began_s > GIVE_UP_S)) {
        hand_over->state = HAND_OVER_NONE;
        hand_over->nodes.count = 0;
        return false;
    }
    if (hand_over->retry_at_s == 0)
        plan_attempt(hand_over, now_s);
    if (now_s < hand_over->retry_at_s)
        return false;
    hand_over->retry_at_s = 0;
    hand_over->attempt_began_s = hand_over->heard_s = now_s;
    link_close(*link);
    *link = link_open(&hand_over->options, now_s);
    link_update(*link, now_s);
    return true;
}

HandOverState hand_over_state(const HandOver *hand_over)
{
    return hand_over->state;
}

const char *hand_over_address(const HandOver *hand_over)
{
    return hand_over->address;
}
