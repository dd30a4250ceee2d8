/* One running game: it joins the gateway, the game and the store, and runs the ticks.
 *
 * It has no event loop, signals or listeners. Its owner gives the gateway a listener and then calls
 * instance_update() often, from a timer or from a frame loop. */
#pragma once

#include "server/instance/clients.h"
#include "server/instance/pace.h"
#include "server/store/store.h"

typedef struct {
    const char *folder;       /* the data folder, which nothing else may be using */
    const Settings *settings; /* must outlive the instance */
    /* Optional. Receives the discovery packets that come to the game's port. */
    void (*out_of_band)(void *context, Address from, const uint8_t *bytes, size_t size);
    void *context;
    StoreMode store_mode; /* if it is pumped, the ticks do the store's work */
} InstanceOptions;

typedef enum {
    INSTANCE_BUSY,
    INSTANCE_IDLE,    /* it needs no update until a packet arrives or its owner changes something */
    INSTANCE_STOPPED, /* after instance_stop(), once everybody has been told */
} InstanceState;

/* Work for after each run of ticks. It returns whether it needs more, even with nobody there. */
typedef struct {
    bool (*run)(void *context);
    void *context;
} InstanceTask;

/* Its owner may use the parts directly, between updates. */
typedef struct {
    InstanceOptions options;
    int seed;
    Identity identity;
    Store *store;
    Node *node; /* null unless the store is shared; its owner must call node_start() */
    Gateway *gateway;
    Recordings *recordings;
    Game *game;
    Clients clients;
    InstanceTask after_ticks; /* optional */
    struct { /* optional; is given the other nodes' messages that are for the administration */
        void (*receive)(void *context, const NodeMessage *message);
        void *context;
    } admin;
    bool task_is_busy;
    Pace pace;
    InstanceState state;
    uint64_t started_ns, stop_deadline_ns;
} Instance;

/* All times are from monotonic_ns(). Returns null on failure. */
Instance *instance_open(const InstanceOptions *options, uint64_t now_ns, Error *error);

/* Makes the last save, and waits for it. Takes null too. */
void instance_close(Instance *instance);

/* Reads the network, runs the ticks that are due and sends the results. It never waits. */
InstanceState instance_update(Instance *instance, uint64_t now_ns);

/* Acts on what the store has read, and sends the results. Updates do so too, but an owner that
 * calls this when the store wakes it (see store_set_wake) lets people in a tick sooner. */
void instance_poll_store(Instance *instance);

/* How long a busy instance is best left before its next update. */
uint64_t instance_wait_ms(const Instance *instance, uint64_t now_ns);

/* Call it after changing the settings. */
void instance_apply_settings(Instance *instance);

/* Logs a line from the host, and shows it to everybody who is connected. */
void instance_announce(Instance *instance, const char *text, Urgency urgency);

/* Disconnects everybody, and refuses new logins. Go on updating until it has stopped. */
void instance_stop(Instance *instance, uint64_t now_ns);

static inline bool instance_is_stopping(const Instance *instance)
{
    return instance->clients.closing;
}
