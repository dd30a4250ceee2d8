/* What the law tracks about a pilot during one flight. */
#pragma once

#include "server/world/object.h"

enum { FEUDS_MAX = 8 };

/* A fight with one other pilot. Each of the two has their own Feud for it. */
typedef struct {
    ObjectRef ship;
    bool aggressor;       /* this pilot fired first */
    int16_t beats;        /* until it expires; 0 for an unused entry */
    int16_t minute_beats; /* until `damage` is reset */
    int damage;           /* done by this pilot */
} Feud;

typedef struct {
    Feud feuds[FEUDS_MAX];
    bool station_hostile; /* until the ship leaves the safe zone */
} LawState;
