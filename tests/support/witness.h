/* A trading bot that checks all that it is told against what it was told before, from node to node.
 * It fails the test if anything is lost or doubled, or changes without a cause. */
#pragma once

#include "tests/load/bot.h"

typedef struct {
    Deal deal;
    char node[NODE_ADDRESS_SIZE]; /* where it was sent */
    bool is_made;
    int64_t cost_tenths; /* if it is */
} SentDeal;

typedef struct {
    Bot bot;
    const char *first_address;
    DealRules rules;
    MsgFinances finances;
    Commander told;     /* its name is empty at first */
    SentDeal deals[64]; /* not yet answered */
    int deal_count;
    bool is_greeted; /* the next commander is the first from a node */
    bool is_welcomed, may_jump;
    bool may_be_wreck;   /* docked by a death, so a victim may yet burn out and pay a bounty */
    int64_t owed_tenths; /* such a rise in cash, until the news of it comes */

    bool answered, is_back; /* these two, and the time, are for whoever asks it for a list */
    double probed_s;
    int logins, jumps, kills, refusals, late_bounties;
} Witness;

/* The witness must not move afterwards, and the options' address must outlast it. */
void witness_start(Witness *pilot, const BotOptions *options, int number);

/* The node that it is on, or is trying. */
const char *witness_node_address(const Witness *pilot);
