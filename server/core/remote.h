/* The rest of a universe that runs on several nodes, as the rules on one of them see it.
 * server/cluster keeps it up to date. A game that is one process has none of this. */
#pragma once

#include "common/base/text.h"
#include "proto/messages/message.h"
#include "server/core/shared_state.h"
#include "server/world/pilot.h"

/* A pilot as other nodes know them. Scrambled ones are included: see privacy.h. */
typedef struct {
    PublicKey key;
    char name[NAME_SIZE];
    bool online;
    Registration registration;
    bool scrambled, docked, in_witchspace;
    SystemId system, station;
    uint8_t fuel_tenths;
    LegalStatus legal;
    uint32_t points;
    int64_t wing; /* 0 if they are in none */
} Presence;

typedef struct {
    Presence presence;
    char folded_name[FOLDED_NAME_SIZE];
    int64_t node; /* its epoch */
    PilotId id;   /* means something only on this node */
    Tick expires;
} RemotePilot;

typedef enum {
    NODE_HELLO, /* the sender may have missed something, so everybody repeats their pilots */
    NODE_PRESENCE,
    NODE_SHARED_CHANGED, /* markets, events, news or letters */
    NODE_ACCESS_CHANGED, /* bans, mutes, roles or the allow-list */
    NODE_CHAT,
    NODE_ANNOUNCEMENT,
    NODE_KICK,
    NODE_WING_INVITE,
    NODE_WING_ACCEPT,
    NODE_WING_NEWS,
    NODE_WING_ROSTER,
    NODE_MESSAGE_KINDS,
} NodeMessageKind;

/* What one node tells all the others. Each kind uses only the fields that it needs. */
typedef struct {
    NodeMessageKind kind;
    int64_t sender; /* its epoch, or 0 for a match server */
    Presence from;  /* for a spectator, only the key and the name */
    PublicKey to;
    Audience audience;
    bool is_undelayed; /* a line from a spectator who is behind the game */
    char text[LINE_SIZE];
    WingNews news;
    int64_t wing;
    WingRoster roster;
} NodeMessage;

typedef struct {
    RemotePilot *pilots; /* in order of key */
    int pilot_count, pilot_capacity;
    int spare_places;                         /* how many more pilots the other nodes would admit */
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
