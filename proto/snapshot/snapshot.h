/* A snapshot: one unreliable datagram that tells one viewer about one tick.
 *
 * It holds only the few objects that matter most, already in the viewer's frame, and the client
 * predicts the rest. In a crowd, blips keep those roughly right. No record depends on an earlier
 * one, so any snapshot may be lost. Departures are the exception, and are repeated until the
 * client acknowledges a snapshot that held them. */
#pragma once

#include "common/base/name.h"
#include "common/rules/flight/cockpit.h"
#include "common/rules/flight/mover.h"
#include "proto/codec/envelope.h"
#include "proto/codec/limits.h"

enum {
    SNAPSHOT_RECORDS_MAX = 24,
    PLAIN_BLIPS_MAX = 48,
    COMPACT_BLIPS_MAX = 72,
    RECORDS_WITH_COMPACT_BLIPS_MAX = 10, /* so that any snapshot fits in a datagram */
    VERSION_1_FUSE_TICKS_MAX = 24,       /* a longer fuse is only for EXTENSION_TRACKING */
    SNAPSHOT_DEPARTURES_MAX = 63,
    INPUT_PACKET_WAIT_MAX = 15,
};

/* How finely a record is coded. Finer ones are for objects that look larger. */
typedef enum {
    DETAIL_FAR,
    DETAIL_NEAR,
    DETAIL_HUGE,
    DETAIL_COUNT,
} Detail;

typedef struct {
    Slot slot;
    ObjectType type;
    uint8_t marks;
    Detail detail;
    Mover mover;        /* in the viewer's frame */
    uint8_t fuse_ticks; /* it blows up at the end of the tick this far ahead; 0 unless doomed */
} ObjectRecord;

/* The marks that every blip carries. Blips may come nearly a second apart, which is too seldom to
 * show who is being hit. A fine one also has MARK_FIRING. */
enum { LASTING_MARKS = MARK_PILOT | MARK_HOSTILE | MARK_FRIEND | MARK_PROTECTED };

/* A rough record, a third of the size: enough for the scanner and for a distant ship.
 *
 * Version 1 codes every blip in one plain way. EXTENSION_TRACKING has two compact ways instead: a
 * fine blip is for what is in view, and a coarse one, which has no velocity, for the scanner. */
typedef struct {
    Slot slot;
    ObjectType type;
    uint8_t marks;
    int16_t speed;          /* as in a Motion; at 0 the heading is not sent */
    Vec3 position, heading; /* in the frame of the window `blip_view` */
} BlipRecord;

typedef struct {
    Slot slot;
    bool exploded;
} Departure;

typedef enum {
    SEAT_CAMERA,    /* the viewer is aboard no ship */
    SEAT_WATCHER,   /* aboard another pilot's ship */
    SEAT_PASSENGER, /* aboard their own ship, but not steering it */
    SEAT_PILOT,
    SEAT_COUNT,
} Seat;

/* The ship that the viewer is aboard. */
typedef struct {
    Slot slot;
    ObjectType type;
    bool firing; /* for watchers; a pilot predicts their own beam */
    Cockpit cockpit;
    uint8_t fuse_ticks;
} ViewerShip;

typedef struct {
    uint16_t tick;        /* low bits; the state is that at the end of this tick */
    uint8_t epoch;        /* when it changes, the client forgets every object */
    bool paused;          /* ticks pass, but nothing moves */
    uint8_t input_packet; /* the number of the newest one that has arrived */
    uint8_t waited;       /* ticks since then; INPUT_PACKET_WAIT_MAX stands for "too many to say" */

    Seat seat;
    Mover viewer; /* in the anchor's frame */
    ViewerShip ship;

    Slot named; /* the pilot whose name was asked for, or SLOT_NONE */
    char name[NAME_SIZE];

    int departure_count;
    Departure departures[SNAPSHOT_DEPARTURES_MAX];
    int record_count, blip_count;
    bool compact_blips;
    View blip_view;      /* VIEW_FRONT unless the blips are compact */
    int fine_blip_count; /* these come first, and are within 45 degrees of that window's centre */
    ObjectRecord records[SNAPSHOT_RECORDS_MAX];
    BlipRecord blips[COMPACT_BLIPS_MAX];
} Snapshot;

/* Empties a snapshot without clearing its large arrays. */
void snapshot_clear(Snapshot *snapshot);

/* Returns the size. It may round the snapshot's values, which is why they are not const. */
size_t snapshot_encode(Snapshot *snapshot, uint8_t *out, size_t capacity);
bool snapshot_decode(Snapshot *snapshot, const uint8_t *in, size_t size);
