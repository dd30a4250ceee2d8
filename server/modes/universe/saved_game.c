#include "server/modes/universe/saved_game.h"

#include <string.h>

#include "server/modes/universe/preset.h"

void saved_game_write(SavedGame *saved, const Commander *commander)
{
    *saved = (SavedGame){0};
    saved->size = (uint16_t)message_encode(&(Message){MSG_COMMANDER, .commander = *commander},
                                           saved->bytes, sizeof saved->bytes);
}

static bool read_save(const SavedGame *saved, Commander *commander)
{
    Message message;
    if (saved->size == 0 || saved->size > sizeof saved->bytes ||
        !message_decode(&message, saved->bytes, saved->size) || message.type != MSG_COMMANDER)
        return false;
    *commander = message.commander;
    return commander->docked && commander_valid(commander, NULL);
}

static bool rule_is_on(const Career *career)
{
    return preset_hard_rules(career->universe->game->settings).saved_games;
}

/* With anybody else in the game, going back would let a pilot drop a cargo and still have it. */
static bool read_usable_save(const Career *career, Commander *commander)
{
    return rule_is_on(career) && career->universe->career_count == 1 &&
           read_save(&career->saved_game, commander);
}

static void send_summary(Career *career, const Commander *saved, bool requested)
{
    career_send_after_commit(
        career,
        &(Message){MSG_SAVED_GAME, .saved_game = {saved->station, saved->cash_tenths, requested}});
}

void saved_game_begin(Career *career)
{
    career->saved_game = (SavedGame){0};
    if (rule_is_on(career))
        saved_game_write(&career->saved_game, &career->pilot.commander);
}

void saved_game_serve(Career *career)
{
    const Commander *commander = &career->pilot.commander;
    if (!commander->docked) {
        career_notify(career, NOTICE_NOT_DOCKED);
    } else if (read_usable_save(career, &(Commander){0})) {
        saved_game_write(&career->saved_game, commander);
        send_summary(career, commander, true);
    }
}

void saved_game_announce(Career *career)
{
    Commander saved;
    if (read_usable_save(career, &saved))
        send_summary(career, &saved, false);
}

bool saved_game_restore(Career *career)
{
    Commander *commander = &career->pilot.commander, saved;
    if (!read_usable_save(career, &saved))
        return false;
    memcpy(saved.name, commander->name, sizeof saved.name); /* a host may have changed it */
    saved.work = commander->work;
    saved.earnings = commander->earnings;
    *commander = saved;
    return true;
}
