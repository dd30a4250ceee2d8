/* The known-servers file: the key that each server had when the player first joined it.
 *
 * Its first line is "witchspace-servers 1", and each other is "host:port key". Addresses are given
 * as typed, so "Example.org" and "witchspace://example.org:19840" share a pin. */
#pragma once

#include "proto/link/identity.h"

typedef enum { PIN_NONE, PIN_FOUND, PIN_ERROR } PinResult;

/* A missing file has no pins. One that cannot be read or understood is an error. */
PinResult pins_find(const char *path, const char *address, PublicKey *key, Error *error);

/* Adds a pin, or replaces one: only do that once the player has accepted the new key. */
bool pins_store(const char *path, const char *address, const PublicKey *key, Error *error);
