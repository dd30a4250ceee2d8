#include "server/modes/universe/kill_feed.h"

#include <string.h>

#include "server/core/broadcast.h"
#include "server/world/privacy.h"

static void write_name(char name[NAME_SIZE], const Career *career, const Career *reader)
{
    if (privacy_known_to(&career->pilot, reader ? &reader->pilot : NULL))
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

void kill_feed_publish(const Career *victim)
{
    const Universe *universe = victim->universe;
    const Game *game = universe->game;
    const Career *killer = killer_of(victim);
    const Scene *scene = career_scene(victim);
    /* Bystanders' entries differ only in whether they may read the killer's name. */
    EncodedMessage *by_killer_known[2] = {NULL, NULL};
    for (int i = 0; i < game->player_count; i++) {
        Player *player = game->players[i];
        const Career *reader = career_of(player);
        bool told = reader && (reader == victim || reader == killer);
        bool in_earshot = universe->career_count <= FULL_FEED_PILOTS_MAX ||
                          (scene && player->viewpoint.scene == scene);
        if (told || !in_earshot || !privacy_known_to(&victim->pilot, player->pilot))
            continue;
        EncodedMessage **entry =
            &by_killer_known[killer && privacy_known_to(&killer->pilot, player->pilot)];
        if (!*entry) {
            Message message = kill_feed_entry_for(reader, victim, killer);
            *entry = encoded_message_create(&message);
        }
        broadcast_enqueue(player, LANE_KILL_FEED, *entry);
    }
    encoded_message_release(by_killer_known[false]);
    encoded_message_release(by_killer_known[true]);
}
