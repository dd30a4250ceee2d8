/* An intrusive doubly linked list. An item holds a ListNode, and is in at most one list for each
 * node that it holds. A zeroed List is empty, and a List may be moved in memory.
 *
 *     for (Job *job = LIST_ITEM(jobs.first, Job, node); job;
 *          job = LIST_ITEM(job->node.next, Job, node))
 */
#pragma once

#include <stddef.h>

typedef struct ListNode {
    struct ListNode *previous, *next;
} ListNode;

typedef struct {
    ListNode *first, *last; /* null if the list is empty */
} List;

static inline void *list_item_at(const ListNode *node, size_t offset)
{
    return node ? (char *)node - offset : NULL;
}

/* The item of this type whose `member` is `node`, or null if `node` is null. */
#define LIST_ITEM(node, Type, member) ((Type *)list_item_at(node, offsetof(Type, member)))

static inline void list_append(List *list, ListNode *node)
{
    *node = (ListNode){.previous = list->last};
    *(list->last ? &list->last->next : &list->first) = node;
    list->last = node;
}

static inline void list_remove(List *list, ListNode *node)
{
    *(node->previous ? &node->previous->next : &list->first) = node->next;
    *(node->next ? &node->next->previous : &list->last) = node->previous;
}

/* Removes and returns the first node, or null if the list is empty. */
static inline ListNode *list_pop(List *list)
{
    ListNode *node = list->first;
    if (!node)
        return NULL;
    list->first = node->next;
    *(node->next ? &node->next->previous : &list->last) = NULL;
    return node;
}

/* Moves every item of `from` to the end of `list`. */
static inline void list_append_all(List *list, List *from)
{
    if (!from->first)
        return;
    from->first->previous = list->last;
    *(list->last ? &list->last->next : &list->first) = from->first;
    list->last = from->last;
    *from = (List){0};
}
