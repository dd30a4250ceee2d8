/* The limits on an address, and the decision whether it may open another connection. Limits go by
 * subscriber (see ip_subscriber), whichever transport the connections use. */
#include "common/base/util.h"
#include "server/net/gateway_internal.h"

enum {
    SLOTS_FOR_REFUSALS = 4,  /* beyond an address's share, so that it can be told why not */
    EVICTIONS_PER_POLL = 16, /* each one looks at every peer */
};

static const RateLimit CONNECT_RATE = {.per_s = 2, .burst = 20};

static bool is_exempt(const Gateway *gateway, Address address, Via via)
{
    return via_is_this_machine(via, address.ip) && !gateway->limit_loopback;
}

static int origin_of(const Gateway *gateway, Address address, Via via)
{
    if (is_exempt(gateway, address, via))
        return 0;
    IpAddress subscriber = ip_subscriber(address.ip);
    uint64_t hash;
    crypto_shorthash((uint8_t *)&hash, subscriber.bytes, IP_BYTES, gateway->hash_key);
    return 1 + (int)(hash % (ORIGIN_COUNT - 1));
}

int peer_origin(Gateway *gateway, const Peer *peer)
{
    return origin_of(gateway, peer_address(peer), peer_via(peer));
}

AddressLimits *gateway_limits(Gateway *gateway, Address address, Via via)
{
    int origin = origin_of(gateway, address, via);
    return origin != 0 ? &gateway->limits[origin] : NULL;
}

/* The peers at this address whose stage is from `first` to `last`, or 0 if it has no limit. */
static int count_limited_peers(const Gateway *gateway, Address address, Via via, Stage first,
                               Stage last)
{
    if (gateway->peers_per_address == 0 || is_exempt(gateway, address, via))
        return 0;
    IpAddress subscriber = ip_subscriber(address.ip);
    int count = 0;
    for (const Peer *peer = gateway->peers; peer < gateway->peers + gateway->peers_used; peer++)
        count += peer->stage >= first && peer->stage <= last &&
                 !is_exempt(gateway, peer_address(peer), peer_via(peer)) &&
                 ip_equal(ip_subscriber(peer_address(peer).ip), subscriber);
    return count;
}

bool gateway_address_is_crowded(Gateway *gateway, const Peer *peer)
{
    return count_limited_peers(gateway, peer_address(peer), peer_via(peer), STAGE_HELLO,
                               STAGE_ADMITTED) > gateway->peers_per_address;
}

static bool within_connect_rate(Gateway *gateway, Address from, Via via)
{
    /* If the host lets many players share one address, they must be able to arrive together. */
    RateLimit rate = {CONNECT_RATE.per_s,
                      max_int(CONNECT_RATE.burst, 2 * gateway->peers_per_address)};
    AddressLimits *limits = gateway_limits(gateway, from, via);
    return !limits || rate_take(rate, &limits->connects_full_at_s, gateway->now_s);
}

/* Peers count in every stage. Otherwise a few addresses could hold all the slots half open. */
static bool within_share(const Gateway *gateway, Address from, Via via)
{
    return count_limited_peers(gateway, from, via, STAGE_HALF_OPEN, STAGE_CLOSING) <
           gateway->peers_per_address + SLOTS_FOR_REFUSALS;
}

/* Finds the origin with the most peers that are not admitted, and returns the one of them that is
 * nearest to its deadline. Returns NULL unless that origin has more of them than the newcomer's.
 * No peer may be free. */
static Peer *choose_to_evict(Gateway *gateway, int newcomer_origin)
{
    uint16_t held[ORIGIN_COUNT] = {0};
    Peer *end = gateway->peers + gateway->capacity, *chosen = NULL;
    for (Peer *peer = gateway->peers; peer < end; peer++)
        if (peer->stage != STAGE_ADMITTED)
            held[peer_origin(gateway, peer)]++;
    int most = held[newcomer_origin];
    for (Peer *peer = gateway->peers; peer < end; peer++) {
        int count = peer->stage == STAGE_ADMITTED ? 0 : held[peer_origin(gateway, peer)];
        if (count > most || (chosen && count == most && peer->deadline_s < chosen->deadline_s)) {
            chosen = peer;
            most = count;
        }
    }
    return chosen;
}

/* Without eviction, a few addresses that never finish logging in could keep everybody out. */
static bool make_room(Gateway *gateway, int newcomer_origin)
{
    if (gateway_find_free_peer(gateway))
        return true;
    Peer *evicted = gateway->evictions++ < EVICTIONS_PER_POLL
                        ? choose_to_evict(gateway, newcomer_origin)
                        : NULL;
    if (!evicted)
        return false;
    gateway->counters.half_open_resets++;
    gateway_abort(gateway, evicted, REFUSAL_NONE);
    return true;
}

bool gateway_admit(Gateway *gateway, Address from, Via via)
{
    bool admitted = within_connect_rate(gateway, from, via) && within_share(gateway, from, via) &&
                    make_room(gateway, origin_of(gateway, from, via));
    gateway->counters.rate_limited += !admitted;
    return admitted;
}
