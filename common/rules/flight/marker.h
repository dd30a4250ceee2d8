/* A marker singles out an object that has a part in a story. The cockpit brackets and names it. */
#pragma once

/* These go on the wire, so new ones go at the end. */
typedef enum {
    MARKER_NONE,
    MARKER_PIRATE,   /* a named pirate */
    MARKER_WARD,     /* a ship to be protected */
    MARKER_CASTAWAY, /* an escape pod to be picked up */
    MARKER_HERMIT,
    MARKER_COUNT,
} MarkerKind;

enum { MARKERS_MAX = 6 }; /* that one pilot is shown at once */
