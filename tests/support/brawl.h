/* Bounty hunters and fugitives on real links to a real server. Each bout is a hunter on the tail of
 * a fugitive whose ship is all but finished, so a kill, a bounty and a death follow within a second
 * or so. A bout is fought once, and then has just two sound outcomes: all of that, or none. */
#pragma once

#include "client/net/session.h"
#include "tests/support/program.h"

enum { BRAWL_BOUTS_AT_ONCE = 4 };
enum { HUNTER, FUGITIVE, BOUT_SIDES };

typedef struct {
    Identity identity;
    char name[NAME_SIZE];
    Session *session;
    double fire_at_s;
} Brawler;

typedef struct {
    Brawler sides[BOUT_SIDES];
    bool told;  /* somebody, perhaps a bystander, has heard of the death or the bounty */
    bool found; /* it was there at the next login */
} Bout;

typedef struct {
    Bout *bouts;
    int fought, audited;
    int told, found_untold; /* deaths */
} Brawl;

/* Puts the commanders for that many rounds in the store of a server that has not started yet. */
Brawl brawl_prepare(const char *data, int rounds);

/* Logs in the next round's pilots, who open fire at random moments within `spread_s`. */
void brawl_open(Brawl *brawl, const TestServer *server, Rng *rng, double spread_s);

/* Flies, and hears what has come. */
void brawl_step(Brawl *brawl);

/* Hears what has come, and hangs up. */
void brawl_close(Brawl *brawl);

/* Logs in the last round's pilots, and fails the test unless each bout is whole and as told. */
void brawl_audit(Brawl *brawl, const TestServer *server);

/* With the server stopped: checks that no bout has changed since its audit, and frees them. */
void brawl_finish(Brawl *brawl, const char *data);
