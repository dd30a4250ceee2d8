/* Who belongs to a wing. With `rules.friends` a commander stays a member while they are away, and
 * the roster is kept in the store. Without it, leaving the server leaves the wing.
 *
 * A Wing is in memory for as long as any member's Career is. It is then preferred to what a login
 * read from the store, which may be older. */
#pragma once

#include "server/modes/universe/wing.h"

/* Call it at each login. `stored` is used only if their career was not in memory. */
void wing_sign_on(Career *career, const WingRoster *stored);

/* Call it when their player leaves, and wing_release() before their career is freed. */
void wing_sign_off(Career *career);
void wing_release(Career *career);

/* Puts them in the wing of `inviter`, which is formed if there is none. It must have room. */
void wing_join(Career *career, Career *inviter);

/* Takes them out of their wing for good, if they have one. A wing of one is disbanded. */
void wing_leave(Career *career);

/* These two are for whoever leads the wing at the time. */
void wing_rename(Career *leader, const char *typed);
void wing_dismiss_absent(Career *leader, const char *name);

/* The host has given an absent member to another key, or deleted them if `to` is NULL. */
void wing_change_key(Universe *universe, const PublicKey *from, const PublicKey *to);

/* For wing_remote.c. The first puts a pilot on another node in the wing of `inviter`, which must
 * have room. The second takes a roster that another node has changed. */
void wing_add_remote(Career *inviter, const Presence *pilot);
void wing_adopt_roster(Universe *universe, int64_t id, const WingRoster *roster);

/* A member who is online, here or on another node. */
typedef struct {
    const WingMemberRow *row;
    Career *career;
    const RemotePilot *remote; /* if `career` is NULL */
} WingSeat;

/* The leader comes first. Returns how many there are. */
int wing_list_seats(const Wing *wing, WingSeat seats[WING_SIZE_MAX]);

/* If somebody else has become the leader, tells the members. */
void wing_note_leader(Wing *wing);

bool wing_is_absent(const Wing *wing, const WingMemberRow *row);

/* Each is NULL if there is none. */
Wing *wing_find_in_memory(const Universe *universe, int64_t id);
WingMemberRow *wing_find_row(Wing *wing, const PublicKey *key);
