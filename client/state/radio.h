/* The player's radio. It keeps a log of chat and notices. It also holds the latest call from a ship
 * or station, until a view of space has shown it. */
#pragma once

#include <cJSON.h>

#include "client/state/timed_text.h"
#include "common/rules/flight/tick.h"
#include "proto/messages/message.h"

enum { RADIO_LOG_LINES = 200, RADIO_LINE_SECONDS = 12 };

#define RADIO_CALL_SECONDS (100.0 / BEATS_PER_SECOND)

typedef enum {
    RADIO_ENTRY_HOST,
    RADIO_ENTRY_NEWS,
    RADIO_ENTRY_REFUSAL,
    RADIO_ENTRY_SENT,     /* said by the player */
    RADIO_ENTRY_RECEIVED, /* said by somebody else */
} RadioEntryKind;

typedef struct {
    TimedText line;
    RadioEntryKind kind;
    Audience audience;
    char name[NAME_SIZE]; /* the speaker's; empty if they are scrambled */
} RadioEntry;

typedef struct {
    ServerMode mode;
    bool spectator;

    TimedText call;
    bool call_waiting; /* no space view has shown it yet */
    bool beep;         /* something new has arrived; cleared when the sound is played */

    RadioEntry log[RADIO_LOG_LINES]; /* a ring */
    int logged;                      /* how many entries have ever been added */

    MsgSay draft;        /* what is being typed, and to whom the player last spoke */
    double feed_shown_s; /* when a screen last showed the newest lines */
} Radio;

void radio_apply(Radio *radio, const Message *message, double now_s);

/* Adds a line to the log, and returns it. */
RadioEntry *radio_add_entry(Radio *radio, RadioEntryKind kind, double now_s, const char *format,
                            ...) PRINTF_LIKE(4);

int radio_log_count(const Radio *radio);

/* The line that is `age` lines older than the newest. */
const RadioEntry *radio_log_line(const Radio *radio, int age);

/* For a view of space. Starts the timer of a call that was waiting, and returns its opacity. */
double radio_show_call(Radio *radio, double now_s);

/* The newest line of the log until it has faded, and then NULL. */
const RadioEntry *radio_fresh_line(const Radio *radio, double now_s);

/* "System", "Team" and so on, as suits this game. */
const char *radio_audience_name(const Radio *radio, Audience audience);

/* The name, or "??-???" for the empty one. */
const char *radio_display_name(const char *name);

/* Adds fields to a script's `state`. */
void radio_describe(const Radio *radio, double now_s, cJSON *json);
