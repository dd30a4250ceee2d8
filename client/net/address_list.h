/* A few servers' addresses, separated by spaces, as the settings file keeps them. */
#pragma once

#include <stddef.h>

#include "common/base/error.h"

enum { ADDRESS_LIST_SIZE = 2048 };

/* Whether every word is an address. */
bool address_list_check(const char *list, Error *error);

/* Different spellings of one address are the same. */
bool address_list_has(const char *list, const char *address);

/* These return whether the list changed. A new address goes first, and one that does not fit is
 * not added. */
bool address_list_add(char list[ADDRESS_LIST_SIZE], const char *address);
bool address_list_remove(char list[ADDRESS_LIST_SIZE], const char *address);

/* Puts the address first, and keeps only the first `count`. */
void address_list_promote(char list[ADDRESS_LIST_SIZE], const char *address, int count);
