/* What a Career keeps for jobs.h and markers.h: what was last sent, so that only changes are. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t record_digest, board_digest, markers_digest;
    uint64_t board_signature; /* of the commander as last committed */
    bool board_stale;
} WorkState;
