/* The additions to the classic game that a host may switch off, one by one. With all of them off,
 * no rule reads or draws anything that it did not before they were added. */
#pragma once

#include <stdbool.h>

typedef struct {
    bool jobs;          /* stations have a board of them */
    bool places;        /* systems have the sites of site.h */
    bool beginners;     /* trips are eventful, and gentle at a low rating */
    bool named_pirates; /* turn up by chance; those of jobs and events come regardless */
    bool pack_tactics;  /* packs do more than charge */
    bool wing_pay;      /* a kill pays each wingmate who fought in full, rather than a share */
    bool refits;        /* stations sell them */
} PlayRules;

static inline bool play_rules_equal(const PlayRules *a, const PlayRules *b)
{
    return a->jobs == b->jobs && a->places == b->places && a->beginners == b->beginners &&
           a->named_pirates == b->named_pirates && a->pack_tactics == b->pack_tactics &&
           a->wing_pay == b->wing_pay && a->refits == b->refits;
}
