/* The reel keeps copies of the live programme until the spectators' delay has passed.
 *
 * Its room is shared evenly among the snapshots of one delay. Scenes that are being watched are
 * always kept: if they take three shares, the next two frames are not made, and the picture comes a
 * third as often. Other scenes get what is left of a frame's last share, so that a move to another
 * pilot need not usually wait. */
#pragma once

#include "server/watch/programme.h"

enum { REEL_BYTES = 256 << 20 };

typedef struct Reel Reel;

Reel *reel_create(int delay_ticks);
void reel_destroy(Reel *reel);

/* Called on every tick. The first `watched_count` scenes are being watched. The roll is copied only
 * if it is fresh. */
void reel_turn(Reel *reel, Tick tick, const Programme *live, int watched_count, bool roll_fresh);

/* At least the delay old. It is empty until the reel has turned for that long. */
const Programme *reel_programme(const Reel *reel);

/* Until the first programme; 0 from then on. */
int reel_wait_ticks(const Reel *reel);

/* Until the programme is sure to have a scene that has been watched after tick `since`. It is 0 if
 * the programme is that new already, or has every scene. */
int reel_scene_wait_ticks(const Reel *reel, Tick since);

size_t reel_bytes(const Reel *reel);
