/* What one server tells all the others that share its store. server/cluster/bus.h carries it. */
#pragma once

#include "proto/link/address.h"
#include "proto/messages/message.h"
#include "server/core/feed_kind.h"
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
    bool calls_for_fuel;
    uint32_t reward_tenths; /* for one light year of it */
} Presence;

/* A client's part in a vote. */
typedef struct {
    uint32_t vote; /* the number of the last one that they took part in, or 0 */
    bool yes;
} Ballot;

/* Somebody who is connected, flying or watching, as staff on any node know them. */
typedef struct {
    PublicKey key;
    char name[NAME_SIZE];
    bool spectator, scrambled, muted;
    IpAddress ip;
    int64_t wing;
    Ballot ballot;
    uint32_t ping_ms, snapshot_rate;
    int64_t connected_ms;
} ClientSummary;

typedef enum {
    CLIENT_HERE,
    CLIENT_MOVING,
    CLIENT_GONE,
    CLIENT_WHEREABOUTS_COUNT
} ClientWhereabouts;

/* The numbers are sent between versions, so a new kind goes at the end. */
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
    NODE_KILL,
    NODE_EVICT, /* the commander `to` is about to be edited */
    NODE_CLIENT,
    NODE_KNOCK,
    NODE_FEED,
    NODE_STAFF_NOTICE,
    NODE_VOTE_CALLED, /* to kick `to`, whose name is the text */
    NODE_VOTE_CLOSED,
    NODE_COMMANDER_GIVEN, /* from one key to another */
    NODE_COMMANDER_DELETED,
    NODE_MESSAGE_KINDS,
} NodeMessageKind;

/* Each kind uses only the fields that it needs. */
typedef struct {
    NodeMessageKind kind;
    int64_t sender; /* its epoch, or 0 for a match server */
    Presence from;  /* for a spectator or the feed, only the name and perhaps the key */
    PublicKey to;
    char text[LINE_SIZE];

    Audience audience;
    bool is_undelayed; /* a line from a spectator who is behind the game */

    WingNews news;
    int64_t wing;
    WingRoster roster;

    Presence killer; /* of `from`; not online unless it was a pilot */
    ObjectType killer_type;
    Cause cause;

    ClientSummary client;
    ClientWhereabouts whereabouts;

    FeedKind feed;
    StaffRole role; /* the least that is given a notice */
    uint32_t vote;
} NodeMessage;
