/* One headless client of the load program: a real session, perhaps behind a bad link. */
#pragma once

#include "client/net/session.h"
#include "tests/load/lossy_proxy.h"
#include "tests/load/merchant.h"
#include "tests/load/snapshot_thinner.h"

typedef struct {
    const char *address; /* or an invitation */
    TransportChoice transport;
    const char *host; /* the server's IPv4 address and port, which only a bad link needs */
    uint16_t port;
    const char *password;
    ProxyFaults faults;
    uint64_t seed;
    bool regulars; /* each has the same key on every run */
    bool crowd;    /* saves CPU: each runs 30 frames a second and has its snapshots thinned */
} BotOptions;

typedef enum {
    COUNT_SNAPSHOTS,
    COUNT_BYTES_DOWN,
    COUNT_BYTES_UP,
    COUNT_SHOTS_IN_SIGHTS,
    COUNT_SHOTS_CONFIRMED,
    COUNT_KILLS,
    COUNT_DEALS,
    COUNT_DOCKINGS,
    COUNT_KINDS,
} Count;

/* Running totals. */
typedef struct {
    uint64_t of[COUNT_KINDS];
} BotCounts;

typedef struct {
    bool spectator;
    Session *session;
    LossyProxy *proxy; /* NULL on a perfect link */
    SnapshotThinner thinner;
    Fighter fighter;
    Merchant merchant;
    bool joined; /* it has been logged in, though it may have left since */
    uint64_t kills;
    /* Optional. Is shown each message that the bot receives or sends. */
    void (*observe)(void *observer, const Message *message);
    void *observer;
    double frame_s, due_s; /* the time between frames, and when the next is due */
} Bot;

/* The key for --regulars. It is not secret: anybody can derive it from the number. */
Identity bot_regular_identity(int number);

/* Returns false when there are no sockets left. */
bool bot_start(Bot *bot, const BotOptions *options, int number, bool spectator, double now_s);
void bot_stop(Bot *bot);

/* Ask every millisecond or so. A bot behind a relay is always due, to move its datagrams. */
static inline bool bot_is_due(const Bot *bot, double now_s)
{
    return bot->proxy || now_s >= bot->due_s;
}

void bot_update(Bot *bot, double now_s);

bool bot_ended(const Bot *bot);
BotCounts bot_counts(const Bot *bot);
