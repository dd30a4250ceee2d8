/* Works out whom a command means. A name may contain spaces or look like an address, so the same
 * words can have several meanings. Every meaning is considered, and more than one is an error. */
#pragma once

#include "common/base/text.h"
#include "server/instance/who.h"

/* A key or an address, and the name that goes with it. */
typedef struct {
    Who who;
    char name[NAME_SIZE]; /* empty if none is known */
} Target;

/* Those whom a command can find by name. It starts as all zeros; free `items` afterwards. */
typedef struct {
    Target *items;
    int count, capacity;
} TargetList;

void target_list_add(TargetList *list, const char *who, const char *name);

typedef enum {
    /* All the words are the target, which must be in the list. */
    TARGET_LISTED,
    /* Any key or address will do too. */
    TARGET_ANY,
    /* The same two, with the words after the target left for the caller. */
    TARGET_LISTED_THEN_TEXT,
    TARGET_ANY_THEN_TEXT,
} TargetSyntax;

/* `words` ends with null, and may start with --name or --address. Returns how many words the target
 * took, or 0 with an error. `not_found` completes the sentence "'Bob' is ...". */
int target_find(Target *target, char *const *words, TargetSyntax syntax, const TargetList *list,
                const char *not_found, Error *error);

typedef struct {
    char text[NAME_SIZE + PUBLIC_KEY_TEXT_SIZE + sizeof "the address "];
} TargetText;

/* "NAME (KEY)", "the key KEY" "the address ADDRESS" or "the name NAME". */
TargetText target_describe(const Target *target);
