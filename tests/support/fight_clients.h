/* Bounty hunters and fugitives on real links to a real server, for tests of durability. Each fight
 * is a hunter behind a fugitive whose ship is almost destroyed, so a kill, a bounty and a death
 * follow within about a second. A fight happens once. Afterwards the store must hold all three, or
 * none. */
#pragma once

#include "client/net/session.h"
#include "tests/support/program.h"

enum { FIGHTS_AT_ONCE = 4 };
enum { HUNTER, FUGITIVE, FIGHT_SIDES };

typedef struct {
    Identity identity;
    char name[NAME_SIZE];
    Session *session;
    double fire_at_s;
} FightClient;

typedef struct {
    FightClient sides[FIGHT_SIDES];
    bool reported; /* some client was sent news of the death or the bounty */
    bool found;    /* the death was in the store at the next login */
} StagedFight;

typedef struct {
    StagedFight *fights;
    int fought, audited;
    int reported, found_unreported; /* deaths */
} FightClients;

/* Puts the commanders for that many rounds in the store of a server that has not started yet. */
FightClients fight_clients_prepare(const char *data, int rounds);

/* Logs in the next round's pilots, who open fire at random moments within `spread_s`. */
void fight_clients_open(FightClients *fights, const TestServer *server, Rng *rng, double spread_s);

/* Updates every client and reads its messages. */
void fight_clients_step(FightClients *fights);

/* Reads the remaining messages, and disconnects. */
void fight_clients_close(FightClients *fights);

/* Logs in the last round's pilots. Fails the test if a fight was only partly saved, or was reported
 * but not saved. */
void fight_clients_audit(FightClients *fights, const TestServer *server);

/* Call it with the server stopped. Checks that no fight has changed since its audit, and frees
 * them. */
void fight_clients_finish(FightClients *fights, const char *data);
