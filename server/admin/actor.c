#include "server/admin/actor.h"

#include <string.h>

#include "server/instance/client_access.h"

Actor actor_of_client(const Client *client)
{
    const Player *player = client->player;
    Actor actor = {.role = player->role,
                   .player_id = player->id,
                   .privacy = privacy_key(player->pilot),
                   .wing = player->wing,
                   .muted = player->muted};
    memcpy(actor.name, player->name, NAME_SIZE);
    return actor;
}

bool actor_may_speak(const Actor *actor, Error *error)
{
    return !actor->muted || error_set(error, "you are muted");
}

bool actor_sees(const Actor *actor, const PeopleCursor *person)
{
    const ClientSummary *summary = &person->summary;
    if (person->client)
        return privacy_reveals_to_staff(privacy_key(person->client->player->pilot), actor->privacy,
                                        actor_is_owner(actor));
    return actor_is_owner(actor) ||
           privacy_reveals_across_nodes(summary->scrambled, summary->wing, actor->wing);
}

bool actor_may_act_on(const Actor *actor, const Clients *clients, const Who *who, Error *error)
{
    if (actor->is_host)
        return true;
    if (who_is_address(who))
        return actor_is_owner(actor) || error_set(error, "only an owner may act on an address");
    StaffRole role = clients_role_of(clients, who);
    return role < actor->role ||
           error_set(error, "you cannot do that to %s %s", role == STAFF_OWNER ? "an" : "a",
                     STAFF_ROLE_NAMES[role]);
}
