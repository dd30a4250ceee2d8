/* What the law remembers of one flight. */
#pragma once

#include "server/world/object.h"

enum { FEUDS_MAX = 8 };

/* A running fight with one other pilot. Each of the two keeps their own note of it. */
typedef struct {
    ObjectRef ship;
    bool aggressor;       /* the keeper of this note fired first */
    int16_t beats;        /* until it is forgotten; 0 for an unused note */
    int16_t minute_beats; /* until `damage` starts again from nothing */
    int damage;           /* done by the keeper */
} Feud;

typedef struct {
    Feud feuds[FEUDS_MAX];
    bool station_hostile; /* until the ship leaves the safe zone */
} LawState;
