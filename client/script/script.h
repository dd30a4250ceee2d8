/* A script works the client as a player would, one step a line. It comes from a file, or from
 * standard input as it is written, so that a test can look at the game and then steer. */
#pragma once

#include <cJSON.h>

#include "client/input/control.h"
#include "common/base/error.h"

enum { SCRIPT_LINE_SIZE = 1024 };

typedef enum {
    STEP_NOTHING, /* a blank line or a # comment */
    STEP_DOWN,
    STEP_UP,
    STEP_PRESS,
    STEP_PLUG,
    STEP_CLICK,
    STEP_TYPE,
    STEP_DROP,
    STEP_WAIT,
    STEP_IDLE,
    STEP_UNTIL,
    STEP_SHOT,
    STEP_TIME,
    STEP_STATE,
    STEP_QUIT,
} StepKind;

typedef struct {
    StepKind kind;
    Control control;
    double seconds;
    double across, down;          /* where to click, as shares of the window's size */
    char text[SCRIPT_LINE_SIZE];  /* what to type, a file, or the value to wait for */
    char field[SCRIPT_LINE_SIZE]; /* a dotted path into the state, such as contacts.0.name */
} Step;

bool script_parse(const char *line, Step *step, Error *error);

/* The field at a dotted path, or NULL. A number in the path picks an item of an array. */
const cJSON *script_field(const cJSON *state, const char *path);

/* Whether a field has the value of an `until` step. Text is compared without regard to case. */
bool script_matches(const cJSON *field, const char *value);

typedef struct Script Script;

typedef enum { SCRIPT_STEP, SCRIPT_WAITING, SCRIPT_ENDED, SCRIPT_FAILED } ScriptStatus;

/* "-" is standard input. NULL on failure. */
Script *script_open(const char *path, Error *error);
void script_close(Script *script);

/* Reads the next step without ever blocking. */
ScriptStatus script_next(Script *script, Step *step, Error *error);

/* The number of the line that was read last. */
int script_line(const Script *script);
