/* Who has proved themselves at the end of a handshake, and what they ask for. */
#pragma once

#include "common/base/name.h"
#include "proto/link/identity.h"

typedef struct {
    PublicKey key;
    char name[NAME_SIZE]; /* clean: see name_clean */
    bool spectate;
} Login;
