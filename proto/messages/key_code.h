/* The one-time code by which a client adds its key to somebody's commander. One client is shown the
 * code, and the other gives it in its login, in place of a name. docs/protocol/keys.md has more. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/base/name.h"

enum {
    KEY_CODE_LENGTH = 10, /* of 5 bits each */
    KEY_CODE_SHOWN_SIZE = KEY_CODE_LENGTH + 2,
    KEY_CODE_MINUTES = 10,
    ADDED_KEYS_MAX = 8, /* for one commander */
};

/* Digits and capitals. Empty for no code. */
typedef struct {
    char text[KEY_CODE_LENGTH + 1];
} KeyCode;

/* The bits must be fit for a secret. */
KeyCode key_code_of(uint64_t random_bits);

/* Forgives small letters, spaces, hyphens, and the letters O, I and L for the digits 0 and 1. */
bool key_code_parse(KeyCode *code, const char *typed);

/* In two halves: "7G4KQ-M2XBD". Returns `text`. */
const char *key_code_show(const KeyCode *code, char text[KEY_CODE_SHOWN_SIZE]);

/* To and from the name in a login. */
const char *key_code_to_login(const KeyCode *code, char name[NAME_SIZE]);
bool key_code_from_login(KeyCode *code, const char *name);
