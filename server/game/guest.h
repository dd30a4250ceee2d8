/* A guest is one logged-in pilot or spectator, as a game mode sees them. */
#pragma once

#include "common/problem.h"
#include "proto/messages/message.h"
#include "proto/text.h"
#include "server/game/game.h"
#include "server/game/input_queue.h"
#include "server/game/throttle.h"
#include "server/view/viewer.h"
#include "server/watch/onlooker.h"

struct Guest {
    Game *game;
    PilotId id;
    PublicKey key;
    char name[NAME_SIZE];
    bool spectator;
    bool muted;
    int origin; /* of their first Arrival */

    Input input;         /* for this tick */
    Viewpoint viewpoint; /* the mode sets it each tick, and their snapshots are built from it */
    Tick idle_ticks;     /* the mode counts them while a pilot is docked; any request ends them */
    void *place;         /* the mode's own record of them */
    Pilot *pilot;        /* the mode sets it when they join; NULL for a spectator */

    /* The rest belongs to the game. */
    void *peer; /* NULL while their link is down */
    bool welcomed;
    int absent_ticks;
    double speech_full_at_s; /* the state of their rate limit on the radio */
    char folded_name[FOLDED_NAME_SIZE];
    InputQueue inputs;
    uint8_t report; /* the number of the newest, which came in time for this tick: */
    Tick report_tick;
    Throttle throttle;
    Viewer viewer;
    Onlooker onlooker;
};

/* Whether they are connected. An absent pilot's ship flies on for a while. */
static inline bool guest_present(const Guest *guest)
{
    return guest->peer != NULL;
}

/* Reliably and in order, but only after any delay on their watching. Does nothing while they are
 * absent. */
void guest_send(Guest *guest, const Message *message);

/* With no delay: only for what tells them nothing newer of the game than they may know. */
void guest_send_now(Guest *guest, const Message *message);
void guest_send_bytes(Guest *guest, const uint8_t *bytes, size_t size);

void guest_set_name(Guest *guest, const char *name);
