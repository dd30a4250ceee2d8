/* One player who is watching: which pilot they follow, and what they have been told about it. */
#pragma once

#include "server/core/player.h"
#include "server/spectate/delay_buffer.h"

typedef struct Spectator {

    PilotId pilot, second; /* the second is for the split-screen camera */
    bool chosen;           /* the spectator picked this pilot, rather than the server */
    Tick with_pilot_since;
    int unseen_ticks;
    Pose last_seen; /* their pilot's ship, relative to the anchor */
    MsgWatching last_sent;
    bool state_sent, second_shown;
    char elsewhere[NAME_SIZE]; /* their pilot's name, if that pilot is on another node */
    char awaited[NAME_SIZE];   /* whom they asked for before there was a picture */

} Spectator;

/* Whom to ask for after being handed over to another node. */
static inline const char *spectator_wanted_name(const Spectator *spectator)
{
    return spectator->elsewhere[0] ? spectator->elsewhere : spectator->last_sent.pilot.name;
}

/* Sends a countdown until the delay buffer has its first frame. Meanwhile a pilot is picked from
 * the live list, without telling the spectator, so that the buffer keeps that pilot's scene. */
void spectator_wait(Player *player, const WatchList *live, int wait_ticks);

/* Sets the player's viewpoint within the frame, and tells them of any change. `delay_buffer` is
 * where the frame came from, or NULL if it is live. */
void spectator_set_viewpoint(Player *player, const SpectatorFrame *frame,
                             const DelayBuffer *delay_buffer);

/* Moves to the next pilot (1) or the previous one (-1). */
void spectator_step(Player *player, const SpectatorFrame *frame, int step);
void spectator_choose(Player *player, const SpectatorFrame *frame, const MsgWatchPilot *request);
void spectator_send_list(Player *player, const SpectatorFrame *frame, int first);
