/* The access control lists: who is banned, muted, allowed in or on the staff. One table holds all
 * four, and a change touches only its own row, so several servers can share it. */
#pragma once

#include "common/base/name.h"
#include "proto/link/identity.h"
#include "proto/messages/moderation.h"
#include "server/store/table.h"

enum { ACL_ENTRIES_MAX = 100000 }; /* in each list */

typedef enum { ACL_BANS, ACL_MUTES, ACL_ALLOWED, ACL_STAFF, ACL_LIST_COUNT } AclList;

typedef struct {
    AclList list;
    char who[PUBLIC_KEY_TEXT_SIZE]; /* as server/instance/who.h spells it */
    char name[NAME_SIZE];           /* empty if none is known */
    char reason[LINE_SIZE];
    char author[NAME_SIZE];
    int64_t since_s;
    int64_t until_s; /* 0 if it has no end */
    StaffRole role;  /* for ACL_STAFF */
} AclEntry;

/* `entry` gives the list and `who`. One that has ended by `now_s` is absent. */
LoadResult acl_table_find(Database *database, AclEntry *entry, int64_t now_s, Error *error);

/* These return a new array of the entries that have not ended, or NULL on failure. */
AclEntry *acl_table_read_list(Database *database, AclList list, int64_t now_s, int *count,
                              Error *error); /* oldest first */
AclEntry *acl_table_read_all(Database *database, int64_t now_s, int *count, Error *error);

/* Deletes the entries that have ended, and then fails if the list is full. */
bool acl_table_make_room(Database *database, AclList list, int64_t now_s, Error *error);

bool acl_table_put(Database *database, const AclEntry *entry, Error *error);
bool acl_table_delete(Database *database, const AclEntry *entry, Error *error);

/* Moves a key's entry to another key, unless that has one already. */
bool acl_table_change_key(Database *database, AclList list, const PublicKey *from,
                          const PublicKey *to, Error *error);
