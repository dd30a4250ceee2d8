#include "server/career/obituary.h"

#include <string.h>

static void write_name(char name[NAME_SIZE], const Career *career, const Career *reader)
{
    if (career_known_to(career, reader))
        memcpy(name, career->pilot.commander.name, NAME_SIZE);
    else
        registration_print(REGISTRATION_HIDDEN, name);
}

static Career *killer_of(const Career *victim)
{
    PilotId by = victim->last_blow.by;
    return by == victim->pilot.id ? NULL : career_find(victim->universe, by);
}

static Message obituary_for(const Career *reader, const Career *victim, const Career *killer)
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

void obituary_write(Career *victim, const Blow *blow)
{
    victim->last_blow = *blow;
    Career *killer = killer_of(victim);
    Message message = obituary_for(victim, victim, killer);
    career_tell(victim, &message);
    if (killer) {
        message = obituary_for(killer, victim, killer);
        career_tell(killer, &message);
    }
}

void obituary_publish(const Career *victim)
{
    const Universe *universe = victim->universe;
    const Game *game = universe->game;
    const Career *killer = killer_of(victim);
    const Scene *scene = career_scene(victim);
    for (int i = 0; i < game->guest_count; i++) {
        Guest *guest = game->guests[i];
        const Career *reader = career_of(guest);
        bool told = reader && (reader == victim || reader == killer);
        bool in_earshot = universe->career_count <= FULL_FEED_PILOTS_MAX ||
                          (scene && guest->viewpoint.scene == scene);
        if (!told && in_earshot && career_known_to(victim, reader)) {
            Message message = obituary_for(reader, victim, killer);
            guest_send(guest, &message);
        }
    }
}
