/* Why a link was refused or ended. The numbers are sent in a disconnect, so never reorder them. */
#pragma once

#include <stdint.h>

typedef enum {
    REFUSAL_NONE, /* admitted, or still connected */
    REFUSAL_VERSION,
    REFUSAL_PASSWORD,
    REFUSAL_FULL,
    REFUSAL_BANNED,
    REFUSAL_NOT_ALLOWED,
    REFUSAL_BAD_NAME,
    REFUSAL_NAME_TAKEN,
    REFUSAL_NO_SPECTATORS,
    REFUSAL_REPLACED,
    REFUSAL_KICKED,
    REFUSAL_IDLE,
    REFUSAL_SHUTDOWN,
    REFUSAL_CANNOT_SAVE,
    REFUSAL_BAD_MESSAGE,
    REFUSAL_TOO_MANY_ATTEMPTS,
    REFUSAL_FLOOD,
    REFUSAL_TOO_SLOW,
    REFUSAL_QUIT,
    REFUSAL_COMMANDER_EDITED,
    REFUSAL_TOO_MANY_COMMANDERS,
    REFUSAL_BAD_CODE,    /* only for a login that gave one: see key_code.h */
    REFUSAL_HANDED_OVER, /* only after a MSG_HAND_OVER */
    /* The rest are never sent: each end detects them for itself. */
    REFUSAL_LINK_LOST,
    REFUSAL_NO_ANSWER,
    REFUSAL_SERVER_KEY_CHANGED,
    REFUSAL_BAD_ADDRESS,
    REFUSAL_WRONG_KEY, /* not the one in the invitation */
    REFUSAL_COUNT,
} Refusal;

/* For logs and metrics: "name_taken". */
const char *refusal_name(Refusal refusal);

/* For the player: what happened, and what to try. */
const char *refusal_message(Refusal refusal);

/* The reason that a disconnect's number stands for. 0 or an unknown number is a lost link. */
Refusal refusal_from_wire(uint32_t number);
