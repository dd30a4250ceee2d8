/* A host's commands to a real server, where the test knows how they should turn out. */
#pragma once

#include "client/net/link.h"
#include "tests/support/program.h"

/* Asserts that witchspace-ctl succeeds without complaint, and returns its output. */
const char *ctl(const TestServer *server, const char *const *words);

/* Asserts that it refuses, and returns the reason. */
const char *ctl_refusal(const TestServer *server, const char *const *words);

/* A player's public key, as a host types it. */
const char *key_of(const Identity *identity);
