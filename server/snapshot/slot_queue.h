/* The slots that are waiting for room in a snapshot. Their blocks are served round robin, so none
 * waits for more than one lap. */
#pragma once

#include "server/snapshot/scene.h"

enum { BLOCKS_PER_WORD = 64, QUEUE_WORDS = BLOCKS_MAX / BLOCKS_PER_WORD };

/* Starts as all zeros. */
typedef struct {
    uint64_t waiting[QUEUE_WORDS]; /* a bit for each block whose set is not empty */
    int next;                      /* the block at which the search for the head begins */
    SlotSet sets[BLOCKS_MAX];
} SlotQueue;

static inline void slot_queue_add(SlotQueue *queue, unsigned block, SlotSet set)
{
    queue->sets[block] |= set;
    queue->waiting[block / BLOCKS_PER_WORD] |= (uint64_t)(set != 0) << block % BLOCKS_PER_WORD;
}

static inline void slot_queue_remove(SlotQueue *queue, unsigned block, SlotSet set)
{
    queue->sets[block] &= ~set;
    queue->waiting[block / BLOCKS_PER_WORD] &=
        ~((uint64_t)(queue->sets[block] == 0) << block % BLOCKS_PER_WORD);
}

/* The block whose turn it is, or -1. It stays at the head until its set is empty. */
static inline int slot_queue_head(SlotQueue *queue)
{
    unsigned word = (unsigned)queue->next / BLOCKS_PER_WORD;
    uint64_t waiting = queue->waiting[word] & UINT64_MAX << queue->next % BLOCKS_PER_WORD;
    for (int i = 0; waiting == 0 && i < QUEUE_WORDS; i++) {
        word = (word + 1) % QUEUE_WORDS;
        waiting = queue->waiting[word];
    }
    if (waiting == 0)
        return -1;
    queue->next = (int)word * BLOCKS_PER_WORD + __builtin_ctzll(waiting);
    return queue->next;
}
