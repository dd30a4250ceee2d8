/* Which node has which system. A commander is always served by the node that holds the system that
 * they are in, so everybody in one system shares one sky. */
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "server/cluster/node_internal.h"
#include "server/modes/universe/save_queue.h"
#include "server/spectate/spectator.h"

enum {
    /* A node is over its budget with this many more pilots than the quietest, and a quarter more.
     * A few friends are therefore never moved just to even things out. */
    BUDGET_SLACK_PILOTS = 8,
    SURVEY_GAP_TICKS = TICKS_PER_SECOND / 2,
    EMPTY_SYSTEM_TICKS = 2 * TICKS_PER_SECOND,
    CHANGES_MAX = 256, /* of each kind, in one request */
};

static const double RETRY_GAP_S = 0.2;

typedef struct {
    SystemId system;
    bool can_move;
    NodeRow holder; /* its epoch is 0 if it cannot be used just now */
} Claim;

typedef struct {
    StoreRequest request;
    NodeRow self;
    Claim claims[CHANGES_MAX];
    SystemId empty[CHANGES_MAX];
    PublicKey leavers[CHANGES_MAX];
    int claim_count, empty_count, leaver_count;
    bool release_all;
} Placing;

const NodeRow *placement_choose(const NodeRow *nodes, int count, const NodeRow *self)
{
    const NodeRow *quietest = NULL;
    for (const NodeRow *other = nodes; other < nodes + count; other++)
        if (other->epoch != self->epoch && !other->draining && !node_is_silent(other) &&
            (!quietest || other->pilots < quietest->pilots))
            quietest = other;
    if (self->draining)
        return quietest;
    bool over_budget = quietest && self->pilots > quietest->pilots + max_int(BUDGET_SLACK_PILOTS,
                                                                             quietest->pilots / 4);
    return over_budget ? quietest : self;
}

bool placement_claim(Database *database, const NodeRow *nodes, int count, const NodeRow *self,
                     SystemId system, bool can_move, const NodeRow **holder, Error *error)
{
    NodeEpoch epoch;
    if (!lease_find_system(database, system, &epoch, error))
        return false;
    if (epoch) {
        *holder = epoch == self->epoch ? self : membership_find(nodes, count, epoch);
        if (*holder && (*holder)->draining)
            *holder = NULL;
        return true;
    }
    *holder = can_move || self->draining ? placement_choose(nodes, count, self) : self;
    return !*holder || lease_take_system(database, system, (*holder)->epoch, error);
}

/* A system that is being released is not held, whatever an earlier request found. */
void placement_note_held(Node *node, SystemId system)
{
    node->others.holds[system.galaxy][system.index] = !node->releasing[system.galaxy][system.index];
    node->occupied[system.galaxy][system.index] = node->game->tick;
    node->is_drained = false;
}

void placement_add_leaver(Node *node, const PublicKey *key)
{
    node->leavers =
        array_reserve(node->leavers, node->leaver_count, &node->leaver_capacity, sizeof *key);
    node->leavers[node->leaver_count++] = *key;
}

void placement_send_on(Node *node, Player *player, const NodeRow *to)
{
    bool can_follow = player_has_extension(player, EXTENSION_CLUSTER);
    Message order = {.type = MSG_HAND_OVER};
    if (to)
        strcpy(order.hand_over.address, to->address);
    if (player->watcher)
        memcpy(order.hand_over.watch, spectator_wanted_name(player->watcher), NAME_SIZE);
    if (to && can_follow && career_of(player) && player_present(player))
        presence_pass_on(node, career_of(player), to->epoch);
    if (player_present(player) && !player->welcomed)
        game_welcome(node->game, player);
    player_send_now(player, &order);
    if (to && !can_follow && player_present(player))
        node_direct_by_hand(node, player->peer, to->address);
    game_dismiss(node->game, player, can_follow ? REFUSAL_HANDED_OVER : REFUSAL_SHUTDOWN);
}

/* Their arrival has been committed and they have been told of it. The dead may finish watching
 * their wreck first. */
static bool awaits_place(const Node *node, const Career *career)
{
    SystemId system = career->committed.system;
    return !node->others.holds[system.galaxy][system.index] && career->player && !career->region &&
           system_id_equal(system, career->pilot.commander.system) &&
           !save_queue_is_pending(career);
}

static bool place(Database *database, void *argument, Error *error)
{
    Placing *placing = argument;
    NodeEpoch self = placing->self.epoch;
    bool ok = node_tables_check(database, self, error) &&
              (!placing->release_all || lease_release_all(database, self, error));
    for (int i = 0; ok && i < placing->leaver_count; i++)
        ok = lease_release_commander(database, &placing->leavers[i], self, error);
    for (int i = 0; ok && i < placing->empty_count; i++)
        ok = lease_release_system(database, placing->empty[i], self, error);
    NodeRow nodes[NODES_MAX];
    int count = ok && placing->claim_count > 0 ? node_tables_read(database, nodes, error) : 0;
    ok = ok && count >= 0;
    for (int i = 0; ok && i < placing->claim_count; i++) {
        const NodeRow *holder = NULL;
        ok = placement_claim(database, nodes, count, &placing->self, placing->claims[i].system,
                             placing->claims[i].can_move, &holder, error);
        if (holder)
            placing->claims[i].holder = *holder;
    }
    return ok;
}

static void apply_claim(Node *node, const Claim *claim)
{
    if (!claim->holder.epoch) {
        node->next_placing_s = monotonic_s() + RETRY_GAP_S;
        return;
    }
    if (claim->holder.epoch == node->self.epoch) {
        placement_note_held(node, claim->system);
        return;
    }
    const Universe *universe = node_universe(node);
    for (int i = 0; i < universe->career_count; i++) {
        Career *career = universe->careers[i];
        if (awaits_place(node, career) && system_id_equal(career->committed.system, claim->system))
            placement_send_on(node, career->player, &claim->holder);
    }
}

static void on_placed(StoreRequest *request)
{
    Placing *placing = (Placing *)request;
    Node *node = request->owner;
    node->placing = false;
    memset(node->releasing, 0, sizeof node->releasing);
    if (request->in_doubt && placing->self.epoch == node->self.epoch && !node->stopping)
        membership_lapse(node, "the outcome of a commit is unknown");
    if (placing->self.epoch != node->self.epoch || node->stopping) {
        free(placing);
        return;
    }
    if (request->ok) {
        node->is_drained |= placing->release_all && node->self.draining;
        for (int i = 0; i < placing->claim_count; i++)
            apply_claim(node, &placing->claims[i]);
    } else {
        node->next_placing_s = monotonic_s() + RETRY_GAP_S;
        for (int i = 0; i < placing->empty_count; i++)
            placement_note_held(node, placing->empty[i]);
        for (int i = 0; i < placing->leaver_count; i++)
            placement_add_leaver(node, &placing->leavers[i]);
    }
    free(placing);
}

static void gather_claims(const Node *node, Placing *placing)
{
    const Universe *universe = node_universe(node);
    for (int i = 0; i < universe->career_count && placing->claim_count < CHANGES_MAX; i++)
        if (awaits_place(node, universe->careers[i]))
            placing->claims[placing->claim_count++] = (Claim){
                .system = universe->careers[i]->committed.system,
                .can_move = player_has_extension(universe->careers[i]->player, EXTENSION_CLUSTER)};
}

/* A login that is being looked up has found the lease to be ours, so it must stay ours. */
static void gather_leavers(Node *node, Placing *placing)
{
    int kept = 0;
    for (int i = 0; i < node->leaver_count; i++) {
        const PublicKey *key = &node->leavers[i];
        if (career_find_key(node_universe(node), key))
            continue; /* the end of their career will bring them here again */
        if (logins_pending_for(node, key) || placing->leaver_count == CHANGES_MAX)
            node->leavers[kept++] = *key;
        else
            placing->leavers[placing->leaver_count++] = *key;
    }
    node->leaver_count = kept;
}

static void note_occupied(Node *node, SystemId system)
{
    node->occupied[system.galaxy][system.index] = node->game->tick;
}

static void gather_empty_systems(Node *node, Placing *placing)
{
    const Universe *universe = node_universe(node);
    node->next_survey = node->game->tick + SURVEY_GAP_TICKS;
    for (int i = 0; i < universe->career_count; i++) {
        note_occupied(node, universe->careers[i]->committed.system);
        note_occupied(node, universe->careers[i]->pilot.commander.system);
    }
    for (int i = 0; i < universe->region_count; i++)
        note_occupied(node, universe->regions[i]->system);
    for (int i = 0; i < GALAXY_COUNT * GALAXY_SYSTEMS && placing->empty_count < CHANGES_MAX; i++) {
        int galaxy = i / GALAXY_SYSTEMS, index = i % GALAXY_SYSTEMS;
        if (!node->others.holds[galaxy][index] ||
            node->game->tick - node->occupied[galaxy][index] < EMPTY_SYSTEM_TICKS)
            continue;
        node->others.holds[galaxy][index] = false;
        node->releasing[galaxy][index] = true;
        placing->empty[placing->empty_count++] = (SystemId){(uint8_t)galaxy, (uint8_t)index};
    }
}

/* Pilots who share a system are sent to the same node, so that they need not move twice. */
static void send_everybody_away(Node *node)
{
    const NodeRow *takers[NODES_MAX];
    int count = 0;
    for (int i = 0; i < node->node_count; i++)
        if (!node->nodes[i].draining && !node_is_silent(&node->nodes[i]))
            takers[count++] = &node->nodes[i];
    while (count > 0 && node->game->player_count > 0) {
        Player *player = node->game->players[node->game->player_count - 1];
        int system = player->pilot ? player->pilot->commander.system.index : 0;
        placement_send_on(node, player, takers[system % count]);
    }
}

static void move_spectators(Node *node)
{
    for (int i = node->game->player_count - 1; i >= 0; i--) {
        Player *player = node->game->players[i];
        if (!player->watcher || !player->watcher->elsewhere[0] ||
            !player_has_extension(player, EXTENSION_CLUSTER))
            continue;
        const RemotePilot *pilot = remote_find_named(&node->others, player->watcher->elsewhere, 0);
        const NodeRow *to =
            pilot ? membership_find(node->nodes, node->node_count, pilot->node) : NULL;
        if (to && !to->draining)
            placement_send_on(node, player, to);
    }
}

void placement_update(Node *node)
{
    bool leaving = node->self.draining && node->drain_is_known;
    if (leaving)
        send_everybody_away(node);
    if (node->placing || monotonic_s() < node->next_placing_s)
        return;
    Placing draft; /* too big to zero on every tick */
    draft.claim_count = draft.empty_count = draft.leaver_count = 0;
    draft.release_all = leaving && !node->is_drained && !node->logins && game_at_rest(node->game);
    if (draft.release_all) {
        memset(node->others.holds, 0, sizeof node->others.holds);
        node->leaver_count = 0;
    }
    gather_claims(node, &draft);
    gather_leavers(node, &draft);
    if (node->game->tick >= node->next_survey) {
        gather_empty_systems(node, &draft);
        move_spectators(node);
    }
    if (!draft.release_all && draft.claim_count + draft.empty_count + draft.leaver_count == 0)
        return;
    draft.request = (StoreRequest){.on_done = on_placed, .owner = node};
    draft.self = node->self;
    Placing *placing = memcpy(allocate(1, sizeof draft), &draft, sizeof draft);
    node->placing = true;
    /* Releases need no turn, except a drained node's last: it may be being given a system. */
    bool takes_turn = draft.claim_count > 0 || draft.release_all;
    store_submit(node->options.store, takes_turn ? ACCESS_WRITE : ACCESS_WRITE_CONCURRENT, place,
                 &placing->request);
}
