/* Whoever gives a command, and what their role lets them see and act on. */
#pragma once

#include "server/instance/people.h"
#include "server/world/privacy.h"

/* A copy, because a player may leave before their command has finished. */
typedef struct {
    StaffRole role;
    bool is_host;      /* at witchspace-ctl, and so above every role */
    PilotId player_id; /* NO_PILOT unless they are in the game */
    PrivacyKey privacy;
    bool muted;
    char name[NAME_SIZE];
    int64_t wing;
} Actor;

#define ACTOR_HOST ((Actor){STAFF_OWNER, true, NO_PILOT, PRIVACY_PUBLIC, false, "the host", 0})

Actor actor_of_client(const Client *client);

static inline bool actor_is_owner(const Actor *actor)
{
    return actor->role == STAFF_OWNER;
}

/* For commands that put their own words before everybody. */
bool actor_may_speak(const Actor *actor, Error *error);

bool actor_sees(const Actor *actor, const PeopleCursor *person);

/* Staff act only on those below them, and only owners deal in addresses. */
bool actor_may_act_on(const Actor *actor, const Clients *clients, const Who *who, Error *error);
