#include "server/modes/universe/wing_remote.h"

#include "server/modes/universe/wing_news.h"
#include "server/modes/universe/wing_roster.h"

static void tell(const Career *from, NodeMessageKind kind, const PublicKey *to, WingNews news)
{
    remote_tell(from->universe->game->services.others,
                &(NodeMessage){kind,
                               .from = presence_of(&from->key, &from->committed, wing_id(from)),
                               .to = *to, .news = news});
}

const char *wing_remote_name(const Presence *pilot, const Career *career)
{
    return remote_known_to(pilot, wing_id(career)) ? pilot->name : "";
}

static bool is_wingmate(const Presence *pilot, const Career *career)
{
    return career->wing.wing && wing_find_row(career->wing.wing, &pilot->key);
}

bool wing_remote_invite(Career *inviter, const char *name)
{
    const RemotePilot *found =
        remote_find_named(inviter->universe->game->services.others, name, wing_id(inviter));
    if (!found)
        return false;
    const Presence *invitee = &found->presence;
    WingNews news = is_wingmate(invitee, inviter) ? WING_ALREADY_IN_ONE
                    : wing_is_full(inviter)       ? WING_FULL
                                                  : WING_INVITATION_SENT;
    wing_send_named_news(inviter, news, news == WING_FULL ? "" : invitee->name);
    if (news == WING_INVITATION_SENT)
        tell(inviter, NODE_WING_INVITE, &invitee->key, WING_INVITED_BY);
    return true;
}

const Presence *wing_remote_inviter(const Career *career)
{
    const RemotePilot *inviter =
        remote_find(career->universe->game->services.others, &career->wing.inviter_key);
    return inviter && wing_invitation_stands(career, inviter->presence.scrambled)
               ? &inviter->presence
               : NULL;
}

void wing_remote_answer(Career *career, const Presence *inviter, bool accepted)
{
    career->wing.awaits_roster = accepted;
    tell(career, accepted ? NODE_WING_ACCEPT : NODE_WING_NEWS, &inviter->key, WING_DECLINED);
}

void wing_remote_signed(Universe *universe, const Presence *pilot, bool on)
{
    const Wing *wing = pilot->wing ? wing_find_in_memory(universe, pilot->wing) : NULL;
    for (int i = 0; wing && i < wing->count; i++)
        if (!public_key_equal(&wing->members[i]->key, &pilot->key))
            friend_send_news(wing->members[i], on ? FRIEND_SIGNED_ON : FRIEND_SIGNED_OFF,
                             pilot->name);
}

void wing_remote_receive(Universe *universe, const NodeMessage *message)
{
    if (message->kind == NODE_WING_ROSTER) {
        wing_adopt_roster(universe, message->wing, &message->roster);
        return;
    }
    Career *career = career_find_key(universe, &message->to);
    const Presence *from = &message->from;
    if (!career || !career->player)
        return;
    if (message->kind == NODE_WING_INVITE)
        wing_note_invitation(career, &from->key, from->scrambled);
    if (message->kind != NODE_WING_ACCEPT)
        wing_send_named_news(career, message->news,
                             message->news == WING_FULL ? "" : wing_remote_name(from, career));
    else if (wing_is_full(career))
        tell(career, NODE_WING_NEWS, &from->key, WING_FULL);
    else if (!is_wingmate(from, career))
        wing_add_remote(career, from);
}
