/* What the games on different nodes tell each other. Each node announces its own pilots when they
 * change, and again now and then, so a list that has missed something mends itself. */
#include <string.h>

#include "server/cluster/node_internal.h"
#include "server/core/chat.h"
#include "server/modes/universe/kill_feed.h"
#include "server/modes/universe/rescue.h"
#include "server/modes/universe/save_queue.h"
#include "server/modes/universe/wing_remote.h"

enum {
    PRESENCE_GAP_TICKS = TICKS_PER_SECOND / 4,
    REPEAT_TURNS = 80, /* so each pilot is repeated every 20 s */
    REMEMBERED_TICKS = 5 * REPEAT_TURNS * PRESENCE_GAP_TICKS / 2,
    BETWEEN_NODES_TICKS = 10 * TICKS_PER_SECOND,
    REFRESH_TURNS = 20,
};

static void remember(Node *node, const Presence *presence, NodeEpoch holder, Tick ticks)
{
    RemotePilot *pilot = remote_put(&node->others, &presence->key);
    if (!pilot->id)
        pilot->id = game_new_id(node->game);
    if (strcmp(pilot->presence.name, presence->name) != 0)
        name_fold(presence->name, pilot->folded_name);
    pilot->presence = *presence;
    pilot->node = holder;
    pilot->expires = node->game->tick + ticks;
}

static void forget(Node *node, const RemotePilot *pilot)
{
    Presence last = pilot->presence;
    remote_remove(&node->others, pilot);
    wing_remote_signed(node_universe(node), &last, false);
}

static void take_presence(Node *node, const NodeMessage *message)
{
    const RemotePilot *known = remote_find(&node->others, &message->from.key);
    if (!message->from.online) {
        if (known && known->node == message->sender)
            forget(node, known);
        return;
    }
    /* The last word from the node that a pilot has left may come after the pilot. */
    const Career *here = known ? NULL : career_find_key(node_universe(node), &message->from.key);
    if (here && here->player)
        return;
    remember(node, &message->from, message->sender, REMEMBERED_TICKS);
    if (!known)
        wing_remote_signed(node_universe(node), &message->from, true);
}

void presence_pass_on(Node *node, Career *career, NodeEpoch to)
{
    Presence presence = presence_of(&career->key, &career->committed, career->player->wing);
    remember(node, &presence, to, BETWEEN_NODES_TICKS);
    career->handed_over = true;
}

bool presence_receive(Node *node, const NodeMessage *message)
{
    switch (message->kind) {
    case NODE_HELLO:
        node->repeat_presence = true;
        break;
    case NODE_PRESENCE:
        take_presence(node, message);
        break;
    case NODE_SHARED_CHANGED:
        node->refresh_due = true;
        break;
    case NODE_CHAT:
        chat_hear_remote(node->game, message);
        break;
    case NODE_KILL:
        kill_feed_hear_remote(node_universe(node), message);
        break;
    case NODE_WING_INVITE:
    case NODE_WING_ACCEPT:
    case NODE_WING_NEWS:
    case NODE_WING_ROSTER:
        wing_remote_receive(node_universe(node), message);
        break;
    default:
        return false;
    }
    return true;
}

static void announce(Node *node, Career *career, bool repeat)
{
    if (career->handed_over)
        return;
    const RemotePilot *stale = career->player ? remote_find(&node->others, &career->key) : NULL;
    if (stale)
        remote_remove(&node->others, stale);
    bool online = career->player && player_present(career->player);
    Presence now = presence_of(&career->key, &career->committed, online ? career->player->wing : 0);
    now.online = online;
    rescue_describe_call(career, &now);
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c) */
    bool changed = memcmp(&now, &career->announced, sizeof now) != 0;
    if (online ? changed || repeat : career->announced.online)
        node_tell(node, &(NodeMessage){NODE_PRESENCE, .from = now});
    memcpy(&career->announced, &now, sizeof now);
}

void presence_update(Node *node)
{
    Tick now = node->game->tick;
    if (now < node->next_presence)
        return;
    node->next_presence = now + PRESENCE_GAP_TICKS;
    Universe *universe = node_universe(node);
    Tick turn = ++node->presence_turns;
    for (int i = 0; i < universe->career_count; i++) {
        Career *career = universe->careers[i];
        announce(node, career,
                 node->repeat_presence || (career->pilot.id + turn) % REPEAT_TURNS == 0);
    }
    for (int i = node->others.pilot_count - 1; i >= 0; i--) {
        const RemotePilot *pilot = &node->others.pilots[i];
        if (now > pilot->expires || !node_is_alive(node, pilot->node))
            forget(node, pilot);
    }
    if (node->shared_changed)
        node_tell(node, &(NodeMessage){.kind = NODE_SHARED_CHANGED});
    if (node->refresh_due || turn % REFRESH_TURNS == 0)
        save_queue_refresh(universe);
    node->repeats += node->repeat_presence;
    node->repeat_presence = node->shared_changed = node->refresh_due = false;
}
