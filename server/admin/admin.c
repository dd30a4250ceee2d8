#include "server/admin/admin.h"

#include <stdlib.h>

#include "common/base/util.h"
#include "server/admin/game_commands.h"
#include "server/admin/request.h"
#include "server/admin/vote.h"

static bool on_request(void *admin, Player *player, const Message *message)
{
    return game_commands_receive(admin, peer_user(player->peer), message);
}

static void on_said(void *context, const Player *speaker, const char *text)
{
    const Admin *admin = context;
    journal_add(admin->journal, JOURNAL_CHAT, !privacy_is_public(speaker->pilot), "<%s> %s",
                speaker->name, text);
}

static void on_publish(void *context, FeedKind kind, const char *name, const char *text)
{
    const Admin *admin = context;
    feed_publish(admin->feed, kind, name, text);
    if (!node_is_member(admin->instance->node))
        return;
    NodeMessage message = {NODE_FEED, .feed = kind};
    text_make_plain(name, message.from.name, sizeof message.from.name);
    text_make_plain(text, message.text, sizeof message.text);
    node_tell(admin->instance->node, &message);
}

static void on_node_message(void *context, const NodeMessage *message)
{
    Admin *admin = context;
    if (message->kind == NODE_FEED)
        feed_publish(admin->feed, message->feed, message->from.name, message->text);
    else if (message->kind == NODE_STAFF_NOTICE)
        game_commands_tell_staff(&admin->instance->clients, message->role, message->text);
    else
        vote_receive(admin, message);
}

static bool update(void *context)
{
    Admin *admin = context;
    requests_resume(&admin->waiting);
    vote_update(admin);
    feed_update(admin->feed);
    journal_update(admin->journal);
    return admin_is_busy(admin);
}

Admin *admin_open(Instance *instance, ProcessControl process, Webhook *webhook)
{
    Admin *admin = allocate(1, sizeof *admin);
    admin->instance = instance;
    admin->process = process;
    admin->journal = journal_open(instance->store, &instance->options.settings->moderation);
    admin->feed = feed_open(instance, webhook);
    game_set_observer(instance->game, (GameObserver){on_request, on_said, on_publish, admin});
    instance->after_ticks = (InstanceTask){update, admin};
    instance->admin.receive = on_node_message;
    instance->admin.context = admin;
    return admin;
}

void admin_close(Admin *admin)
{
    if (!admin)
        return;
    Instance *instance = admin->instance;
    store_poll(instance->store, true);
    requests_abandon(&admin->waiting);
    game_set_observer(instance->game, (GameObserver){0});
    instance->after_ticks = (InstanceTask){0};
    instance->admin.receive = NULL;
    feed_close(admin->feed);
    journal_close(admin->journal);
    free(admin);
}

bool admin_is_busy(const Admin *admin)
{
    return admin->waiting.first || admin->vote.is_open || feed_is_busy(admin->feed) ||
           journal_is_busy(admin->journal);
}
