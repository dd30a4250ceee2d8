/* The access control lists, indexed in memory so that a login is checked without the store.
 *
 * This is only a cache of server/store/acl_table.h. Change it after the same change has been
 * committed there, or read it all again with acl_read. It starts as all zeros. */
#pragma once

#include <limits.h>

#include "server/instance/who.h"
#include "server/store/acl_table.h"

typedef struct {
    AclEntry **entries; /* in order of list, and then of `who` */
    int count, capacity;
    /* The sizes of range that each list has used, for IPv6 and for IPv4. */
    bool has_prefix[ACL_LIST_COUNT][2][IP_BYTES * CHAR_BIT + 1];
    int64_t next_end_s; /* 0 if no entry has an end */
} Acl;

/* A DatabaseWork that fills an empty Acl. */
bool acl_read(Database *database, void *acl, Error *error);
void acl_free(Acl *acl);

/* Each returns NULL if there is none. The second also finds a range that holds the address. */
const AclEntry *acl_find(const Acl *acl, AclList list, const Who *who);
const AclEntry *acl_find_address(const Acl *acl, AclList list, IpAddress ip);

void acl_put(Acl *acl, const AclEntry *entry);
void acl_remove(Acl *acl, AclList list, const Who *who);

/* Drops the entries that have ended, and returns whether it had to look for any. */
bool acl_expire(Acl *acl, int64_t now_s);

Who acl_entry_who(const AclEntry *entry);

/* An entry that begins now, and has no reason or end. */
AclEntry acl_entry_new(AclList list, const Who *who, const char *name, const char *author);
