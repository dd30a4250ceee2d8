/* The messages of spectators, and of fetching recordings. Numbers 72 to 87 and 192 to 207. */
#pragma once

#include "common/base/name.h"
#include "common/rules/flight/cockpit.h"
#include "common/rules/galaxy/galaxy.h"
#include "proto/codec/wire.h"

#define WATCH_MESSAGES(X)                                    \
    X(72, WATCHING, watching, MsgWatching)                   \
    X(73, WATCH_LIST, watch_list, MsgWatchList)              \
    X(74, SECOND_SHIP, second_ship, MsgSecondShip)           \
    X(75, RECORDINGS, recordings, MsgRecordings)             \
    X(76, RECORDING_PART, recording_part, MsgRecordingPart)  \
    X(192, WATCH_PILOT, watch_pilot, MsgWatchPilot)          \
    X(193, ASK_WATCH_LIST, ask_watch_list, MsgAskWatchList)  \
    X(194, ASK_RECORDINGS, ask_recordings, MsgAskRecordings) \
    X(195, FETCH_RECORDING, fetch_recording, MsgFetchRecording)

enum {
    WATCH_DELAY_SECONDS_MAX = 540, /* within half the span of a 16-bit tick */
    WATCH_LIST_ROWS = 12,
    RECORDING_NAME_SIZE = 64,
    RECORDINGS_LISTED_MAX = 12,
    RECORDING_PART_BYTES = 1024,
    RECORDING_BATCH_BYTES = 16 * RECORDING_PART_BYTES, /* sent for each request */
};

typedef enum { ACTIVITY_FLYING, ACTIVITY_DOCKED, ACTIVITY_WAITING, ACTIVITY_COUNT } PilotActivity;

/* A pilot who can be watched. */
typedef struct {
    char name[NAME_SIZE];
    bool bot;
    PilotActivity doing;
    SystemId system; /* means nothing in a match */
} WatchablePilot;

/* The pilot whom the spectator is watching. Sent whenever it changes. */
typedef struct {
    WatchablePilot pilot; /* its name is empty if there is nobody */
    uint16_t delay_s;
    /* Until the delayed picture starts. With a pilot: until the first one that shows them. */
    uint16_t wait_s;
} MsgWatching;

/* One page of the pilots who can be watched. */
typedef struct {
    uint16_t first, total;
    int row_count;
    WatchablePilot rows[WATCH_LIST_ROWS];
} MsgWatchList;

/* For a split view: the dials of a second pilot, whose pose comes in snapshots like any other. */
typedef struct {
    Slot slot; /* SLOT_NONE when they have no ship in this bubble */
    Handling handling;
    Motion motion;
    Cockpit cockpit;
} MsgSecondShip;

typedef struct {
    char name[RECORDING_NAME_SIZE];
    uint32_t bytes;
} RecordingFile;

/* The server's last finished matches, newest first. */
typedef struct {
    int count;
    RecordingFile files[RECORDINGS_LISTED_MAX];
} MsgRecordings;

typedef struct {
    char name[RECORDING_NAME_SIZE];
    uint32_t offset;
    size_t size; /* 0 if the file cannot be read */
    uint8_t bytes[RECORDING_PART_BYTES];
} MsgRecordingPart;

typedef struct {
    char name[NAME_SIZE];   /* empty: stay with the present pilot */
    char second[NAME_SIZE]; /* empty: no split view */
} MsgWatchPilot;

typedef struct {
    uint16_t first;
} MsgAskWatchList;

typedef struct {
    bool unused; /* C has no empty struct; it is not sent */
} MsgAskRecordings;

typedef struct {
    char name[RECORDING_NAME_SIZE];
    uint32_t offset;
} MsgFetchRecording;

#define RECORDING_SUFFIX ".wsr"

/* Letters, digits and hyphens, then the suffix: such a name cannot lead out of a folder. A message
 * with any other name does not decode. */
bool recording_name_is_safe(const char *name);
