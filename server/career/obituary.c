#include "server/career/obituary.h"

#include <string.h>

static void write_name(char name[NAME_SIZE], const Career *career, const Career *reader)
{
    if (career_known_to(career, reader))
        memcpy(name, career->pilot.commander.name, NAME_SIZE);
    else
        registration_print(REGISTRATION_HIDDEN, name);
}

void obituary_publish(Career *victim, const Blow *blow)
{
    const Universe *universe = victim->universe;
    const Game *game = universe->game;
    const Career *killer = blow->by == victim->pilot.id ? NULL : career_find(universe, blow->by);
    for (int i = 0; i < game->guest_count; i++) {
        Guest *guest = game->guests[i];
        Career *reader = career_of(guest);
        Message message = {MSG_KILL, .kill = {.killer_type = blow->by_type,
                                              .cause = blow->cause,
                                              .you_died = reader == victim,
                                              .you_killed = killer && reader == killer}};
        write_name(message.kill.victim, victim, reader);
        if (killer)
            write_name(message.kill.killer, killer, reader);

        bool in_earshot = universe->career_count <= FULL_FEED_PILOTS_MAX ||
                          guest->viewpoint.scene == career_scene(victim);
        if (message.kill.you_died || message.kill.you_killed)
            career_tell(reader, &message);
        else if (in_earshot && career_known_to(victim, reader))
            guest_send(guest, &message);
    }
}
