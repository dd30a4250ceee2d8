/* Chat and wings in the simulated game. Each call waits for the server's answer. */
#pragma once

#include "tests/support/sim.h"

/* `to` matters only for AUDIENCE_ONE. */
void sim_say(SimClient *client, Audience audience, const char *to, const char *text);

/* The latest chat with this text that the client was sent, or NULL. */
const MsgChat *sim_heard(const SimClient *client, const char *text);

/* Returns the latest news that the client then has. */
MsgWingNews sim_wing_order(SimClient *client, WingVerb verb, const char *name);

void sim_recruit(SimClient *inviter, SimClient *recruit);

static inline Pilot *sim_pilot(const SimClient *client)
{
    return client->player->pilot;
}

/* Puts a ship at rest at a place in another's frame, facing the same way. */
void ship_place(Object *ship, const Pose *frame, Vec3 place);
