#include "server/modes/universe/commander_lists.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "server/modes/universe/wing.h"
#include "server/world/privacy.h"

typedef struct {
    LeaderboardQuery query;
    LeaderboardEntry entries[COMMANDER_LIST_ROWS];
    Career *asker;
} PendingLeaderboard;

/* A pilot who is online, here or on another node. */
typedef struct {
    const char *folded_name;
    const Career *career;
    const Presence *remote; /* if `career` is NULL */
} Listed;

static int by_name(const void *a, const void *b)
{
    return strcmp(((const Listed *)a)->folded_name, ((const Listed *)b)->folded_name);
}

static CommanderListRow online_row(const Listed *listed, const Career *asker)
{
    const Career *career = listed->career;
    Presence pilot = career ? presence_of(&career->key, &career->committed, 0) : *listed->remote;
    CommanderListRow row = {.registration = presence_shown_registration(&pilot),
                            .points = pilot.points,
                            .you = career == asker,
                            .system = pilot.system,
                            .docked = pilot.docked,
                            .in_witchspace = pilot.in_witchspace,
                            .legal = pilot.legal};
    memcpy(row.name, pilot.name, sizeof row.name);
    return row;
}

static void list_online(MsgCommanderList *commander_list, const Career *asker, int page)
{
    const Universe *universe = asker->universe;
    const OtherNodes *others = universe->game->services.others;
    Listed *known = allocate(universe->career_count + remote_count(others), sizeof *known);
    int count = 0;
    for (int i = 0; i < universe->career_count; i++) {
        const Career *career = universe->careers[i];
        if (career->player && player_present(career->player) &&
            !remote_find(others, &career->key) && privacy_known_to(&career->pilot, &asker->pilot))
            known[count++] = (Listed){career->player->folded_name, career, NULL};
    }
    for (int i = 0; i < remote_count(others); i++)
        if (remote_known_to(&others->pilots[i].presence, wing_id(asker)))
            known[count++] =
                (Listed){others->pilots[i].folded_name, NULL, &others->pilots[i].presence};
    qsort(known, count, sizeof *known, by_name);
    commander_list->total = (uint32_t)count;
    commander_list->page = (uint16_t)page_within(page, COMMANDER_LIST_ROWS, count);
    int skip = commander_list->page * COMMANDER_LIST_ROWS;
    for (int i = skip; i < min_int(count, skip + COMMANDER_LIST_ROWS); i++)
        commander_list->rows[commander_list->row_count++] = online_row(&known[i], asker);
    free(known);
}

static void list_leaders(MsgCommanderList *commander_list, const Career *asker,
                         const LeaderboardQuery *query)
{
    commander_list->total = (uint32_t)query->total;
    commander_list->page = (uint16_t)query->page;
    commander_list->row_count = query->entry_count;
    for (int i = 0; i < commander_list->row_count; i++) {
        const LeaderboardEntry *entry = &query->entries[i];
        CommanderListRow *row = &commander_list->rows[i];
        memcpy(row->name, entry->name, sizeof row->name);
        row->registration = entry->row.registration;
        row->points = entry->row.points;
        row->wealth_tenths = entry->row.wealth_tenths;
        row->you = strcmp(row->name, asker->committed.name) == 0;
    }
}

static void on_leaderboard_read(StoreRequest *request)
{
    PendingLeaderboard *pending = request->owner;
    Career *asker = pending->asker;
    bool by_points = pending->query.order == LEADERBOARD_BY_POINTS;
    Message message = {
        MSG_COMMANDER_LIST,
        .commander_list = {.kind = by_points ? COMMANDERS_BY_RANK : COMMANDERS_BY_WEALTH}};
    if (request->ok)
        list_leaders(&message.commander_list, asker, &pending->query);
    else
        game_log(asker->universe->game, "cannot read a leaderboard: %s", request->error.text);
    career_send(asker, &message);
    asker->awaits_leaderboard = false;
    free(pending);
}

/* It is read from the store alone, so that it gives no hint of who is online. */
static void read_leaderboard(Career *asker, MsgAskCommanderList ask)
{
    PendingLeaderboard *pending = allocate(1, sizeof *pending);
    pending->asker = asker;
    pending->query = (LeaderboardQuery){
        .request = {.on_done = on_leaderboard_read, .owner = pending},
        .order = ask.kind == COMMANDERS_BY_RANK ? LEADERBOARD_BY_POINTS : LEADERBOARD_BY_WEALTH,
        .page = ask.page,
        .page_size = COMMANDER_LIST_ROWS,
        .entries = pending->entries,
    };
    asker->awaits_leaderboard = true;
    const CommanderStore *store = &asker->universe->game->services.commander_store;
    store->read_leaderboard(store->context, &pending->query);
}

void commander_lists_send(Career *asker, MsgAskCommanderList ask)
{
    if (ask.kind != COMMANDERS_ONLINE) {
        read_leaderboard(asker, ask);
        return;
    }
    Message message = {MSG_COMMANDER_LIST, .commander_list = {.kind = COMMANDERS_ONLINE}};
    list_online(&message.commander_list, asker, ask.page);
    career_send(asker, &message);
}
