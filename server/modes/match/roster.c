#include "server/modes/match/roster.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"

Entrant *roster_add(Roster *roster, PilotId id)
{
    roster->entrants =
        allocate_room(roster->entrants, roster->count, &roster->capacity, sizeof(Entrant *));
    Entrant *entrant = allocate(1, sizeof *entrant);
    entrant->team = NO_TEAM;
    entrant->pilot.id = id;
    entrant->pilot.bot = true;
    roster->entrants[roster->count++] = entrant;
    entrant->place = roster->count;
    return entrant;
}

void roster_remove(Roster *roster, Entrant *entrant)
{
    int kept = 0;
    for (int i = 0; i < roster->count; i++)
        if (roster->entrants[i] != entrant)
            roster->entrants[kept++] = roster->entrants[i];
    roster->count = kept;
    entrant_release(entrant);
    bubble_withdraw(&entrant->pilot);
    free(entrant);
}

void roster_free(Roster *roster)
{
    while (roster->count > 0)
        roster_remove(roster, roster->entrants[roster->count - 1]);
    free(roster->entrants);
    *roster = (Roster){0};
}

Entrant *roster_find(const Roster *roster, PilotId id)
{
    for (int i = 0; i < roster->count; i++)
        if (roster->entrants[i]->pilot.id == id)
            return roster->entrants[i];
    return NULL;
}

static int compare_standing(const void *first, const void *second)
{
    const Entrant *a = *(Entrant *const *)first, *b = *(Entrant *const *)second;
    if (a->tally.won != b->tally.won)
        return a->tally.won ? -1 : 1;
    if (a->tally.kills != b->tally.kills)
        return a->tally.kills > b->tally.kills ? -1 : 1;
    if (a->tally.deaths != b->tally.deaths)
        return a->tally.deaths < b->tally.deaths ? -1 : 1;
    return a->pilot.id < b->pilot.id ? -1 : 1;
}

void roster_rank(Roster *roster)
{
    if (roster->count > 1)
        qsort(roster->entrants, roster->count, sizeof(Entrant *), compare_standing);
    for (int i = 0; i < roster->count; i++)
        roster->entrants[i]->place = i + 1;
}

static ScoreRow row_of(const Entrant *entrant, const Entrant *viewer)
{
    ScoreRow row = {.place = (uint16_t)entrant->place,
                    .kills = entrant->tally.kills,
                    .deaths = entrant->tally.deaths,
                    .team = entrant->team,
                    .bot = entrant->pilot.bot,
                    .you = entrant == viewer};
    memcpy(row.name, entrant->pilot.commander.name, sizeof row.name);
    return row;
}

void roster_scores(const Roster *roster, const Entrant *viewer, MsgScores *scores)
{
    scores->pilot_count = (uint16_t)roster->count;
    scores->row_count = min_int(roster->count, SCORE_ROWS_MAX);
    for (int i = 0; i < scores->row_count; i++)
        scores->rows[i] = row_of(roster->entrants[i], viewer);
    if (viewer && viewer->place > SCORE_ROWS_MAX && scores->row_count == SCORE_ROWS_MAX)
        scores->rows[SCORE_ROWS_MAX - 1] = row_of(viewer, viewer);
}

Readiness roster_readiness(const Roster *roster)
{
    Readiness readiness = {0};
    for (int i = 0; i < roster->count; i++) {
        const Entrant *entrant = roster->entrants[i];
        readiness.people += entrant->player != NULL;
        readiness.ready += entrant->player && entrant->ready;
    }
    return readiness;
}

void entrant_take(Entrant *entrant, Player *player)
{
    entrant->player = player;
    entrant->key = player->key;
    entrant->pilot.id = player->id;
    entrant->pilot.bot = false;
    memcpy(entrant->pilot.commander.name, player->name, NAME_SIZE);
    player->place = entrant;
    player->pilot = &entrant->pilot;
}

void entrant_release(Entrant *entrant)
{
    if (entrant->player) {
        entrant->player->place = NULL;
        entrant->player->pilot = NULL;
    }
    entrant->player = NULL;
    entrant->ready = false;
    entrant->pilot.input = (Input){0};
}

Object *entrant_ship(const Entrant *entrant)
{
    Object *ship = pilot_ship(&entrant->pilot);
    return ship && object_present(ship) ? ship : NULL;
}
