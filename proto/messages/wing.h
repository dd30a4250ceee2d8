/* Wings: pilots who fly together in a universe. Numbers 48 to 55 and 168 to 175. */
#pragma once

#include "common/base/name.h"
#include "common/rules/galaxy/galaxy.h"
#include "proto/codec/wire.h"

#define WING_MESSAGES(X)                     \
    X(48, WING, wing, MsgWing)               \
    X(49, WING_NEWS, wing_news, MsgWingNews) \
    X(168, WING_ORDER, wing_order, MsgWingOrder)

enum { WING_SIZE_MAX = 6 };

typedef enum { MATE_FLYING, MATE_DOCKED, MATE_IN_WITCHSPACE, MATE_STATE_COUNT } MateState;

typedef struct {
    char name[NAME_SIZE];
    bool you;
    SystemId system; /* in witchspace, the one that was left */
    MateState state;
    uint8_t fuel_tenths;
    bool located;        /* in the player's bubble, so `position` is set */
    int32_t position[3]; /* in the anchor's frame */
} WingMate;

/* What the key for following the leader would do. */
typedef enum {
    FOLLOW_NOTHING,
    FOLLOW_JUMP,       /* an in-system jump */
    FOLLOW_HYPERSPACE, /* to `follow_system` */
    FOLLOW_LOCKED_ON,  /* it has been pressed, and the drive is counting down */
    FOLLOW_COUNT,
} Follow;

/* The player's whole wing, whenever it changes. */
typedef struct {
    int mate_count;                /* 0 outside a wing */
    WingMate mates[WING_SIZE_MAX]; /* the leader first, and the player among them */
    Follow follow;
    SystemId follow_system;
    bool invited;
    char inviter[NAME_SIZE]; /* empty if they are scrambled */
} MsgWing;

/* Codes go on the wire, so new ones go at the end. */
typedef enum {
    WING_INVITED_BY,
    WING_INVITATION_SENT,
    WING_DECLINED,
    WING_JOINED,
    WING_YOU_JOINED,
    WING_LEFT,
    WING_YOU_LEFT,
    WING_NEW_LEADER,
    WING_FUEL_GIVEN,
    WING_FUEL_RECEIVED,
    WING_FUEL_BILLED, /* received from a novice, at a station's price */
    /* Refusals. */
    WING_NOBODY_THERE,
    WING_NOBODY_IN_SIGHTS,
    WING_ALREADY_IN_ONE,
    WING_FULL,
    WING_NO_INVITATION,
    WING_TOO_FAR,
    WING_NO_FUEL,
    WING_TANK_FULL,
    WING_BUSY,
    WING_CANNOT_PAY,
    WING_NEWS_COUNT,
} WingNews;

typedef struct {
    WingNews news;
    char name[NAME_SIZE]; /* whom it concerns; empty if nobody, or if they are scrambled */
    uint8_t fuel_tenths;
} MsgWingNews;

typedef enum {
    WING_INVITE,
    WING_INVITE_SIGHTED, /* the pilot in the sights */
    WING_ACCEPT,
    WING_DECLINE,
    WING_LEAVE,
    WING_PASS_FUEL,
    WING_VERB_COUNT,
} WingVerb;

typedef struct {
    WingVerb verb;
    char name[NAME_SIZE]; /* whom to invite or to fuel, or the `inviter` who is answered */
    uint8_t fuel_tenths;  /* at most this much */
} MsgWingOrder;
