#include "server/instance/node_messages.h"

#include "server/instance/client_access.h"
#include "server/instance/people.h"
#include "server/modes/universe/universe.h"
#include "server/modes/universe/wing_roster.h"

static void kick(Clients *clients, const NodeMessage *message)
{
    Who who = who_of_key(&message->to);
    for (Client *client = clients_first(clients), *next = NULL; client; client = next) {
        next = client_next(client);
        if (!client_matches(client, &who))
            continue;
        client_explain_dismissal(client, message->text, 0);
        clients_kick(clients, client, REFUSAL_KICKED);
    }
}

static void note_knock(Clients *clients, const ClientSummary *visitor)
{
    Who key = who_of_key(&visitor->key), address = who_of_address(visitor->ip);
    visitors_add(&clients->knocks, &key, &address, visitor->name);
}

void instance_receive_node_message(void *context, const NodeMessage *message)
{
    Instance *instance = context;
    switch (message->kind) {
    case NODE_ACCESS_CHANGED:
        clients_reload_acl(&instance->clients);
        break;
    case NODE_EVICT:
        universe_evict(instance->game, &message->to, 1, "");
        break;
    case NODE_COMMANDER_GIVEN:
        wing_change_key(instance->game->state, &message->from.key, &message->to);
        break;
    case NODE_COMMANDER_DELETED:
        wing_change_key(instance->game->state, &message->from.key, NULL);
        break;
    case NODE_ANNOUNCEMENT:
        instance_announce(instance, message->text, ANNOUNCE_IN_TURN);
        break;
    case NODE_KICK:
        kick(&instance->clients, message);
        break;
    case NODE_KNOCK:
        note_knock(&instance->clients, &message->client);
        break;
    case NODE_CLIENT:
        people_receive(&instance->clients, message);
        break;
    default:
        if (instance->admin.receive)
            instance->admin.receive(instance->admin.context, message);
    }
}

void instance_announce_everywhere(Instance *instance, const char *text)
{
    instance_announce(instance, text, ANNOUNCE_IN_TURN);
    NodeMessage message = {.kind = NODE_ANNOUNCEMENT};
    text_make_plain(text, message.text, sizeof message.text);
    node_tell(instance->node, &message);
}
