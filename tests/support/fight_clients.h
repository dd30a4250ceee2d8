/* Bounty hunters and fugitives on real links to a real server. Each bout is a hunter on the tail of
 * a fugitive whose ship is all but finished, so a kill, a bounty and a death follow within a second
 * or so. A bout is fought once, and then has just two sound outcomes: all of that, or none. */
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
    bool reported; /* somebody, perhaps a bystander, has heard of the death or the bounty */
    bool found;    /* it was there at the next login */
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

/* Flies, and hears what has come. */
void fight_clients_step(FightClients *fights);

/* Hears what has come, and hangs up. */
void fight_clients_close(FightClients *fights);

/* Logs in the last round's pilots, and fails the test unless each bout is whole and as told. */
void fight_clients_audit(FightClients *fights, const TestServer *server);

/* With the server stopped: checks that no bout has changed since its audit, and frees them. */
void fight_clients_finish(FightClients *fights, const char *data);
