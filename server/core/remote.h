/* The rest of a universe that runs on several nodes, as the rules on one of them see it.
 * server/cluster keeps it up to date. A game that is one process has none of this. */
#pragma once

#include "common/base/text.h"
#include "server/core/node_message.h"

typedef struct {
    Presence presence;
    char folded_name[FOLDED_NAME_SIZE];
    int64_t node; /* its epoch */
    PilotId id;   /* means something only on this node */
    Tick expires;
} RemotePilot;

typedef struct {
    RemotePilot *pilots; /* in order of key */
    int pilot_count, pilot_capacity;
    int places;                               /* the other nodes' server.max_pilots, added up */
    int spare_places;                         /* how many more pilots they would admit */
    bool holds[GALAXY_COUNT][GALAXY_SYSTEMS]; /* this node may simulate that system */
    Message nodes;                            /* the MSG_NODES that every client is sent */

    /* A message may be lost while the database is away. */
    void (*tell)(void *context, const NodeMessage *message);
    /* A commander is no longer in memory. `last` is what the others were last told of them, or
     * null if another node is taking them. */
    void (*release)(void *context, const PublicKey *key, const Presence *last);
    void *context;
} OtherNodes;

/* Each of these takes a null `others`, and then does nothing or finds nobody. */

void remote_tell(const OtherNodes *others, const NodeMessage *message);

/* The result is valid until the pilots next change, which is never during a tick. */
const RemotePilot *remote_find(const OtherNodes *others, const PublicKey *key);

/* Whom a member of `wing` (0 for none) reaches by typing this name or registration. */
const RemotePilot *remote_find_named(const OtherNodes *others, const char *typed, int64_t wing);

static inline int remote_count(const OtherNodes *others)
{
    return others ? others->pilot_count : 0;
}

/* Whether a member of `wing` (0 for the public) may know of this pilot. */
bool remote_known_to(const Presence *pilot, int64_t wing);

Presence presence_of(const PublicKey *key, const Commander *commander, int64_t wing);

static inline Registration presence_shown_registration(const Presence *pilot)
{
    return pilot->scrambled ? REGISTRATION_HIDDEN : pilot->registration;
}

/* For server/cluster. The first adds a zeroed pilot if the key is new. */
RemotePilot *remote_put(OtherNodes *others, const PublicKey *key);
void remote_remove(OtherNodes *others, const RemotePilot *pilot);
