/* The result of a handshake: the key that the client has proved, and what it asks for. */
#pragma once

#include "common/base/name.h"
#include "proto/link/identity.h"
#include "proto/messages/extension.h"

typedef struct {
    PublicKey key;
    char name[NAME_SIZE]; /* clean: see name_clean */
    bool spectate;
    Extensions extensions;
} Login;
