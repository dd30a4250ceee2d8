/* What happened in a bubble during one tick. The world only reports; a game mode turns events into
 * scores, saves and messages. */
#pragma once

#include "common/rules/career/radio.h"
#include "common/rules/career/voyage.h"
#include "server/world/navigation_state.h"
#include "server/world/object.h"

typedef enum {
    EVENT_NOTICE,            /* `pilot` is to be shown `notice` */
    EVENT_HIT,               /* `blow` landed on `object` */
    EVENT_DESTROYED,         /* `blow` finished `object` */
    EVENT_MISSILE_LAUNCHED,  /* by `object` */
    EVENT_RADIO,             /* `pilot` hears `call` */
    EVENT_REWARDED,          /* `pilot` has been given `reward` for a kill */
    EVENT_SCOOPED,           /* `pilot` has taken one unit of `good` aboard */
    EVENT_BROKEN,            /* a hit has cost `pilot` what `breakage` names */
    EVENT_IDENTIFIED,        /* the I.F.F. unit of `pilot` has made `reading` */
    EVENT_COMMANDER_CHANGED, /* the world has changed the commander of `pilot` */
    EVENT_DOCKED,            /* `pilot` has flown into the station */
    EVENT_ESCAPED,           /* `pilot` has left in the escape pod */
    EVENT_COUNTDOWN_OVER,    /* `pilot` is due to make the jump that `countdown` names */
    EVENT_JUMPED,            /* `pilot` has made an in-system jump */
    EVENT_WORK_NEWS,         /* `pilot` is to be told `work_news` */
} EventKind;

typedef struct {
    EventKind kind;
    ObjectRef object;
    ObjectType type; /* the object's */
    PilotId pilot;   /* the object's, or NO_PILOT */
    Blow blow;
    Notice notice;
    RadioCall call;
    KillReward reward;
    Good good;
    Breakage breakage;
    IffReading reading;
    Countdown countdown;
    WorkNews work_news;
} Event;
