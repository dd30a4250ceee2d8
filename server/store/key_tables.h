/* The tables of added keys and of one-time codes. Everything else in the store is kept under an
 * account's first key, here called its owner, and an added key only stands for that one. */
#pragma once

#include "proto/link/identity.h"
#include "proto/messages/keys.h"
#include "server/core/store_request.h"
#include "server/store/database.h"

/* Finds whom a key stands for. With a code, it first adds the key, and so needs to write. */
typedef struct {
    StoreRequest request;
    PublicKey key;
    KeyCode code;
    int64_t now_s;

    PublicKey owner;      /* the key itself, unless it has been added to another */
    bool code_accepted;   /* and so used up */
    char name[NAME_SIZE]; /* of whoever made that code */
} KeyLookup;

bool key_tables_look_up(Database *database, void *key_lookup, Error *error);

/* Does what a player asked. */
typedef struct {
    StoreRequest request;
    PublicKey key, owner;
    char name[NAME_SIZE];
    int64_t now_s;
    MsgKeys answer; /* its action and any new code are filled in beforehand */
} KeyAction;

bool key_tables_act(Database *database, void *key_action, Error *error);

/* Leaves a key standing for itself alone, with no added keys and no code. */
bool key_tables_forget(Database *database, const PublicKey *key, Error *error);
