#include "server/modes/universe/kill_feed.h"

#include <string.h>

#include "server/core/broadcast.h"
#include "server/modes/universe/wing.h"
#include "server/world/privacy.h"

static void write_name(char name[NAME_SIZE], const Career *career, const Career *reader)
{
    if (privacy_known_to(&career->pilot, &reader->pilot))
        memcpy(name, career->pilot.commander.name, NAME_SIZE);
    else
        registration_print(REGISTRATION_HIDDEN, name);
}

static Career *killer_of(const Career *victim)
{
    PilotId by = victim->last_blow.by;
    return by == victim->pilot.id ? NULL : career_find(victim->universe, by);
}

static Message kill_feed_entry_for(const Career *reader, const Career *victim, const Career *killer)
{
    Message message = {MSG_KILL, .kill = {.killer_type = victim->last_blow.by_type,
                                          .cause = victim->last_blow.cause,
                                          .you_died = reader == victim,
                                          .you_killed = killer && reader == killer}};
    write_name(message.kill.victim, victim, reader);
    if (killer)
        write_name(message.kill.killer, killer, reader);
    return message;
}

void kill_feed_write(Career *victim, const Blow *blow)
{
    victim->last_blow = *blow;
    Career *killer = killer_of(victim);
    Message message = kill_feed_entry_for(victim, victim, killer);
    career_send_after_commit(victim, &message);
    if (killer) {
        message = kill_feed_entry_for(killer, victim, killer);
        career_send_after_commit(killer, &message);
    }
}

/* A death as any node can tell it. */
static NodeMessage describe_death(const Career *victim, const Career *killer)
{
    NodeMessage death = {
        NODE_KILL, .from = presence_of(&victim->key, &victim->pilot.commander, wing_id(victim)),
        .killer_type = victim->last_blow.by_type, .cause = victim->last_blow.cause};
    if (killer)
        death.killer = presence_of(&killer->key, &killer->pilot.commander, wing_id(killer));
    return death;
}

static EncodedMessage *encode_for_bystander(const NodeMessage *death, bool knows_killer)
{
    Message message = {MSG_KILL,
                       .kill = {.killer_type = death->killer_type, .cause = death->cause}};
    memcpy(message.kill.victim, death->from.name, NAME_SIZE);
    if (knows_killer)
        memcpy(message.kill.killer, death->killer.name, NAME_SIZE);
    else if (death->killer.online)
        registration_print(REGISTRATION_HIDDEN, message.kill.killer);
    return encoded_message_create(&message);
}

static bool everybody_hears(const Universe *universe)
{
    return universe->career_count + remote_count(universe->game->services.others) <=
           FULL_FEED_PILOTS_MAX;
}

static bool took_part(const Player *player, const NodeMessage *death)
{
    return !player->spectator &&
           (public_key_equal(&player->key, &death->from.key) ||
            (death->killer.online && public_key_equal(&player->key, &death->killer.key)));
}

/* `scene` is where it happened, or NULL if that is not on this node. */
static void tell_bystanders(const Universe *universe, const NodeMessage *death, const Scene *scene)
{
    const Game *game = universe->game;
    /* Their entries differ only in whether they may read the killer's name. */
    EncodedMessage *by_killer_known[2] = {NULL, NULL};
    for (int i = 0; i < game->player_count; i++) {
        Player *player = game->players[i];
        int64_t wing = career_of(player) ? wing_id(career_of(player)) : 0;
        bool in_earshot = everybody_hears(universe) || (scene && player->viewpoint.scene == scene);
        if (!in_earshot || took_part(player, death) || !remote_known_to(&death->from, wing))
            continue;
        bool knows_killer = death->killer.online && remote_known_to(&death->killer, wing);
        if (!by_killer_known[knows_killer])
            by_killer_known[knows_killer] = encode_for_bystander(death, knows_killer);
        broadcast_enqueue(player, LANE_KILL_FEED, by_killer_known[knows_killer]);
    }
    encoded_message_release(by_killer_known[false]);
    encoded_message_release(by_killer_known[true]);
}

void kill_feed_publish(const Career *victim)
{
    const Universe *universe = victim->universe;
    NodeMessage death = describe_death(victim, killer_of(victim));
    tell_bystanders(universe, &death, career_scene(victim));
    if (everybody_hears(universe))
        remote_tell(universe->game->services.others, &death);
}

void kill_feed_hear_remote(const Universe *universe, const NodeMessage *death)
{
    tell_bystanders(universe, death, NULL);
}
