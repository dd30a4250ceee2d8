/* Finds whom a command means, among those who are connected, those who lately were, and the store.
 * The search runs off the tick. */
#pragma once

#include "server/admin/request.h"
#include "server/admin/target.h"

typedef enum {
    SEARCH_ANYBODY,
    SEARCH_NEWCOMERS, /* anybody, those who have knocked, or a name that nobody has used yet */
    SEARCH_LIST,      /* only the entries of one access control list */
} SearchScope;

/* It must be the first member of the request's state. */
typedef struct {
    char **words; /* the caller fills in this group */
    TargetSyntax syntax;
    SearchScope scope;
    AclList list;

    TargetList candidates, departed;
    Target found;
    int words_taken;
} TargetSearch;

/* `next` runs only if there is one meaning. */
bool target_search(const Request *request, RequestStep *next);

/* For request_new_state. */
void target_search_release(void *search);

/* Adds those who are connected, as far as the actor may know of them. */
void target_list_add_connected(TargetList *list, const Request *request);
