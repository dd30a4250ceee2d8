/* A client's whole session with one server: the link, the clock, the inputs and the rollback.
 * It knows nothing of SDL. Split screen runs two; the load program runs a thousand. */
#pragma once

#include "client/net/link.h"
#include "client/net/timeline.h"
#include "proto/messages/message.h"

typedef struct Session Session;

typedef struct {
    double ping_ms;
    double loss_percent;                     /* of snapshots, lately */
    double down_bytes_per_s, up_bytes_per_s; /* over the last second */
    double ahead_ms;         /* how far the present lies beyond the newest snapshot */
    double own_correction;   /* the largest recent correction to the own ship, in units */
    double other_correction; /* and to any near ship */
    double silence_s;        /* since the last snapshot */
    uint64_t snapshots;
    uint64_t corrections;     /* snapshots that showed the own ship's prediction to be wrong */
    uint64_t shots_in_sights; /* fired with a vulnerable ship in the sights, as predicted */
    uint64_t shots_confirmed; /* those of them that the server scored */
} SessionStats;

/* Starts connecting. Times are seconds on any monotonic clock. */
Session *session_open(const LinkOptions *options, InputSource source, double now_s);
void session_close(Session *session);

/* Reads the network, runs the ticks that are due and sends their inputs. Call it every frame. */
void session_update(Session *session, double now_s);

typedef enum {
    SESSION_CONNECTING,
    SESSION_JOINED,   /* which it stays during a hand-over to another node */
    SESSION_RESUMING, /* its node has gone, and it is looking for another */
    SESSION_ENDED,
} SessionState;

SessionState session_state(const Session *session);

/* The node of a shared universe that it has been handed over to, or "". */
const char *session_node_address(const Session *session);

/* The totals of all its links. */
LinkCounters session_counters(const Session *session);

/* The present link, which says why the session ended. It is valid until the next update. */
const Link *session_link(const Session *session);

/* The next reliable message, if any. Drain these after each update. */
bool session_receive(Session *session, Message *message);
void session_send(Session *session, const Message *message);

/* What the viewer sees as of the last update, between ticks; valid until the next update.
 * NULL when there is nothing to see: before the first snapshot, or in a station. */
const ViewState *session_view_state(Session *session);

/* Lets the caller change each snapshot between its decoding and its use. */
typedef void SnapshotFilter(void *context, Snapshot *snapshot);
void session_set_snapshot_filter(Session *session, SnapshotFilter *filter, void *context);

SessionStats session_stats(const Session *session);
