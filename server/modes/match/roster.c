#include "server/modes/match/roster.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"

RosterEntry *roster_add(Roster *roster, PilotId id)
{
    roster->entries =
        array_reserve(roster->entries, roster->count, &roster->capacity, sizeof(RosterEntry *));
    RosterEntry *entry = allocate(1, sizeof *entry);
    entry->team = entry->picked.team = NO_TEAM;
    entry->pilot.id = id;
    entry->pilot.bot = true;
    roster->entries[roster->count++] = entry;
    entry->place = roster->count;
    return entry;
}

void roster_remove(Roster *roster, RosterEntry *entry)
{
    int kept = 0;
    for (int i = 0; i < roster->count; i++)
        if (roster->entries[i] != entry)
            roster->entries[kept++] = roster->entries[i];
    roster->count = kept;
    roster_entry_detach(entry);
    bubble_withdraw(&entry->pilot);
    free(entry);
}

void roster_free(Roster *roster)
{
    while (roster->count > 0)
        roster_remove(roster, roster->entries[roster->count - 1]);
    free(roster->entries);
    *roster = (Roster){0};
}

RosterEntry *roster_find(const Roster *roster, PilotId id)
{
    for (int i = 0; i < roster->count; i++)
        if (roster->entries[i]->pilot.id == id)
            return roster->entries[i];
    return NULL;
}

static int compare_standing(const void *first, const void *second)
{
    const RosterEntry *a = *(RosterEntry *const *)first, *b = *(RosterEntry *const *)second;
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
        qsort(roster->entries, roster->count, sizeof(RosterEntry *), compare_standing);
    for (int i = 0; i < roster->count; i++)
        roster->entries[i]->place = i + 1;
}

static ScoreRow row_of(const RosterEntry *entry, const RosterEntry *viewer)
{
    ScoreRow row = {.place = (uint16_t)entry->place,
                    .kills = entry->tally.kills,
                    .deaths = entry->tally.deaths,
                    .team = entry->team,
                    .bot = entry->pilot.bot,
                    .you = entry == viewer};
    memcpy(row.name, entry->pilot.commander.name, sizeof row.name);
    return row;
}

void roster_scores(const Roster *roster, const RosterEntry *viewer, MsgScores *scores)
{
    scores->pilot_count = (uint16_t)roster->count;
    scores->row_count = min_int(roster->count, SCORE_ROWS_MAX);
    for (int i = 0; i < scores->row_count; i++)
        scores->rows[i] = row_of(roster->entries[i], viewer);
    if (viewer && viewer->place > SCORE_ROWS_MAX && scores->row_count == SCORE_ROWS_MAX)
        scores->rows[SCORE_ROWS_MAX - 1] = row_of(viewer, viewer);
}

Readiness roster_readiness(const Roster *roster)
{
    Readiness readiness = {0};
    for (int i = 0; i < roster->count; i++) {
        const RosterEntry *entry = roster->entries[i];
        readiness.people += entry->player != NULL;
        readiness.ready += entry->player && entry->ready;
    }
    return readiness;
}

void roster_entry_attach(RosterEntry *entry, Player *player)
{
    entry->player = player;
    entry->key = player->key;
    entry->pilot.id = player->id;
    entry->pilot.bot = false;
    memcpy(entry->pilot.commander.name, player->name, NAME_SIZE);
    player->mode_data = entry;
    player->pilot = &entry->pilot;
}

void roster_entry_detach(RosterEntry *entry)
{
    if (entry->player) {
        entry->player->mode_data = NULL;
        entry->player->pilot = NULL;
    }
    entry->player = NULL;
    entry->ready = false;
    entry->pilot.input = (Input){0};
}

Object *roster_entry_ship(const RosterEntry *entry)
{
    Object *ship = pilot_ship(&entry->pilot);
    return ship && object_present(ship) ? ship : NULL;
}
