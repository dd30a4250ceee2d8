/* The moderation extension: roles, commands typed in the game, the list of who is connected, and
 * the reason for a kick or a ban. Numbers 96 to 107 and 216 to 227. */
#pragma once

#include "proto/messages/flight.h"

#define MODERATION_MESSAGES(X)                           \
    X(96, ROLE, role, MsgRole)                           \
    X(97, COMMAND_REPLY, command_reply, MsgCommandReply) \
    X(98, DISMISSAL, dismissal, MsgDismissal)            \
    X(99, PEOPLE, people, MsgPeople)                     \
    X(216, COMMAND_ON, command_on, MsgCommandOn)         \
    X(217, ASK_PEOPLE, ask_people, MsgAskPeople)

#define COMMAND_PREFIX '/'

/* If a line of chat is a command, the text after its prefix, and otherwise NULL. */
const char *command_in(const char *line);

enum { REPLY_LINE_SIZE = 256, PEOPLE_ROWS = 10, PEOPLE_PAGE_MAX = 999 };

/* Each may do all that the one before may. Roles are stored by number. */
typedef enum { STAFF_NONE, STAFF_MODERATOR, STAFF_OWNER, STAFF_ROLE_COUNT } StaffRole;

extern const char *const STAFF_ROLE_NAMES[STAFF_ROLE_COUNT];

/* Sent when a player is given a role or loses it, and to staff when they join. */
typedef struct {
    StaffRole role;
} MsgRole;

/* One line of the answer to a command. */
typedef struct {
    bool succeeded;
    char text[REPLY_LINE_SIZE];
} MsgCommandReply;

/* Comes just before a kick or a ban ends the link. It may be the only message of a refused login.
 */
typedef struct {
    char reason[LINE_SIZE];
    uint32_t seconds_left; /* of a ban; 0 if it has no end */
} MsgDismissal;

typedef struct {
    uint32_t id;
    char name[NAME_SIZE];
    StaffRole role;
    bool spectator, you;
    bool muted; /* told only to staff */
} Person;

/* One page of those who are connected, and whom the asker may know about. */
typedef struct {
    uint16_t page, total;
    uint8_t row_count;
    Person rows[PEOPLE_ROWS];
} MsgPeople;

/* A command about somebody who was chosen from that list, so that no name has to be spelt. */
typedef struct {
    uint32_t id;
    char command[LINE_SIZE]; /* the words that go before the person, such as "ban --for 1h" */
    char text[LINE_SIZE];    /* goes after them, such as a reason */
} MsgCommandOn;

typedef struct {
    uint16_t page;
} MsgAskPeople;
