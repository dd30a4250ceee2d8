/* The latest few people to have done something, such as being turned away. It starts as all zeros.
 * It is only in memory, so that a stranger cannot make the server write to its disk. */
#pragma once

#include "common/base/name.h"
#include "server/instance/who.h"

enum { VISITORS_MAX = 250 };

typedef struct {
    Who key, address;
    char name[NAME_SIZE];
    int64_t time_s;
} Visitor;

typedef struct {
    Visitor items[VISITORS_MAX]; /* oldest first */
    int count;
} Visitors;

/* Each key is listed once. When the list is full, the oldest gives way. */
void visitors_add(Visitors *visitors, const Who *key, const Who *address, const char *name);
void visitors_remove(Visitors *visitors, const Who *key);
