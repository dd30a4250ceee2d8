/* Rollback. A snapshot describes the past. The client goes back to it and replays up to the
 * present: its own ship on its logged inputs, and everything else on its last known controls.
 * So a pilot aims at the very tick in which the server will judge the shot. */
#pragma once

#include "client/net/input_log.h"
#include "client/net/remote_objects.h"
#include "client/state/view_state.h"
#include "proto/snapshot/snapshot.h"

typedef struct {
    Blast blast; /* its pose is in the anchor's frame */
    Tick started;
} Explosion;

enum { EXPLOSIONS_MAX = 32 };

/* Starts as all zeros. */
typedef struct {
    Tick tick; /* the present */
    bool paused;

    Seat seat;
    Track own;
    ViewerShip ship;
    NameLabel own_label;
    Tick last_shot;
    Tick last_tick; /* on which the own ship blows up; 0 unless it is doomed */

    RemoteObjects others;
    Explosion explosions[EXPLOSIONS_MAX]; /* a ring buffer */
    uint32_t explosion_count;

    ViewState view_state;
    Contact *contacts;
    int contact_capacity;
    Blast blasts[EXPLOSIONS_MAX];
} Rollback;

/* How far a snapshot showed the prediction to be off, in units. */
typedef struct {
    double own, others;
} PredictionErrors;

/* Forgets every object, and sets the present. */
void rollback_restart(Rollback *rollback, Tick tick);
void rollback_free(Rollback *rollback);

/* `tick` is the snapshot's, and is no later than the present. */
PredictionErrors rollback_apply(Rollback *rollback, const Snapshot *snapshot, Tick tick,
                                const InputLog *log);

/* Runs the next tick. Returns whether the own laser fired. */
bool rollback_step(Rollback *rollback, const Input *input);

/* Whether a ship that could be hurt is in the sights, as they are shown on this tick. */
bool rollback_has_ship_in_sights(const Rollback *rollback);

/* The pilot whose name to ask for next, or SLOT_NONE. */
Slot rollback_next_name_request(Rollback *rollback);

/* The view `share` of the way from the last tick to the present. Valid until the next call. */
ViewState *rollback_view_state(Rollback *rollback, double share);
