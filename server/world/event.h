/* What happened in a bubble during one tick. The world only reports; a game mode turns events into
 * scores, saves and messages. */
#pragma once

#include "server/world/object.h"

typedef enum {
    EVENT_NOTICE,           /* `pilot` is to be shown `notice` */
    EVENT_HIT,              /* `blow` landed on `object` */
    EVENT_DESTROYED,        /* `blow` finished `object` */
    EVENT_MISSILE_LAUNCHED, /* by `object` */
} EventKind;

typedef struct {
    EventKind kind;
    Ref object;
    ObjectType type; /* the object's */
    PilotId pilot;   /* the object's, or NO_PILOT */
    Blow blow;
    Notice notice;
} Event;
