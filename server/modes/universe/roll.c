#include "server/modes/universe/roll.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"

enum { BEST_ROWS_MAX = 1000 }; /* a page costs the tick as much as all the rows before it */

/* Returns how many rows come before the page. */
static int turn_to_page(MsgRoll *roll, int page, int total)
{
    roll->total = (uint32_t)total;
    roll->page = (uint16_t)min_int(page, max_int(total - 1, 0) / ROLL_PAGE_ROWS);
    return roll->page * ROLL_PAGE_ROWS;
}

static int by_name(const void *a, const void *b)
{
    const Career *const *first = a, *const *second = b;
    return strcmp((*first)->player->folded_name, (*second)->player->folded_name);
}

static RollRow online_row(const Commander *commander, bool you)
{
    RollRow row = {.registration = commander_shown_registration(commander),
                   .points = (uint32_t)commander_points(commander),
                   .you = you,
                   .system = commander->system,
                   .docked = commander->docked,
                   .in_witchspace = commander->in_witchspace,
                   .legal = legal_status(commander->record)};
    memcpy(row.name, commander->name, sizeof row.name);
    return row;
}

static void list_online(MsgRoll *roll, const Career *asker, int page)
{
    const Universe *universe = asker->universe;
    const Career **known = allocate(universe->career_count, sizeof(Career *));
    int count = 0;
    for (int i = 0; i < universe->career_count; i++) {
        const Career *career = universe->careers[i];
        if (career->player && player_present(career->player) && career_known_to(career, asker))
            known[count++] = career;
    }
    qsort(known, count, sizeof(Career *), by_name);
    int skip = turn_to_page(roll, page, count);
    for (int i = skip; i < min_int(count, skip + ROLL_PAGE_ROWS); i++)
        roll->rows[roll->row_count++] = online_row(&known[i]->committed, known[i] == asker);
    free(known);
}

/* Straight from the archive, so that it says nothing of who is online. */
static void list_best(MsgRoll *roll, const Career *asker, int page)
{
    const CommanderStore *commander_store = &asker->universe->game->services.commander_store;
    BestOrder order = roll->kind == ROLL_BY_RANK ? BEST_BY_POINTS : BEST_BY_WEALTH;
    int skip = turn_to_page(
        roll, page, min_int(commander_store->count(commander_store->context), BEST_ROWS_MAX));
    BestRow best[ROLL_PAGE_ROWS];
    roll->row_count =
        commander_store->best(commander_store->context, order, skip, best, ROLL_PAGE_ROWS);
    for (int i = 0; i < roll->row_count; i++) {
        const LeaderboardRow *leaderboard_row = &best[i].leaderboard_row;
        RollRow *row = &roll->rows[i];
        memcpy(row->name, best[i].name, sizeof row->name);
        row->registration = leaderboard_row->registration;
        row->points = leaderboard_row->points;
        row->wealth_tenths = leaderboard_row->wealth_tenths;
        row->you = strcmp(row->name, asker->committed.name) == 0;
    }
}

void roll_send(const Career *asker, MsgAskRoll ask)
{
    Message message = {MSG_ROLL, .roll = {.kind = ask.kind}};
    if (ask.kind == ROLL_ONLINE)
        list_online(&message.roll, asker, ask.page);
    else
        list_best(&message.roll, asker, ask.page);
    career_send(asker, &message);
}
