#include "server/core/chat.h"

#include <stdio.h>
#include <string.h>

#include "common/base/rate.h"
#include "server/core/mode.h"

static const Rate SPEECH = {.per_s = 0.5, .burst = 5};

static bool on_one_side(const Player *a, const Player *b)
{
    return a->pilot && b->pilot && pilots_allied(a->pilot, b->pilot);
}

static bool hidden_from(const Player *player, const Player *listener)
{
    return player->pilot && player->pilot->commander.scrambled && player != listener &&
           !on_one_side(player, listener);
}

const char *chat_name_for(const Player *player, const Player *listener)
{
    return hidden_from(player, listener) ? "" : player->name;
}

Player *chat_find(const Player *caller, const char *typed)
{
    char name[NAME_SIZE], folded[FOLDED_NAME_SIZE];
    if (!name_clean(typed, name))
        return NULL;
    name_fold(name, folded);
    Registration registration;
    bool registered = registration_parse(name, &registration);

    /* A registration comes first, so that nobody gets another's calls by taking it as a name. */
    Player *named = NULL;
    for (int i = 0; i < caller->game->player_count; i++) {
        Player *player = caller->game->players[i];
        if (!player_present(player) || player->spectator != caller->spectator ||
            hidden_from(player, caller))
            continue;
        if (registered && player->pilot &&
            registration_equal(player->pilot->commander.registration, registration))
            return player;
        if (strcmp(player->folded_name, folded) == 0)
            named = player;
    }
    return named;
}

static bool refuse(Player *speaker, ChatRefusal why)
{
    player_send_now(speaker, &(Message){MSG_CHAT_REFUSED, .chat_refused = {why}});
    return false;
}

bool chat_rate_limit(Player *speaker)
{
    if (speaker->muted)
        return refuse(speaker, CHAT_MUTED);
    double now_s = (double)speaker->game->tick / TICKS_PER_SECOND;
    return rate_take(SPEECH, &speaker->speech_full_at_s, now_s) || refuse(speaker, CHAT_TOO_FAST);
}

static bool in_one_system(const Pilot *a, const Pilot *b)
{
    return system_id_equal(a->commander.system, b->commander.system) &&
           a->commander.in_witchspace == b->commander.in_witchspace;
}

static bool hears(const Player *listener, const Player *speaker, Audience audience)
{
    switch (audience) {
    case AUDIENCE_LOCAL:
        return speaker->game->settings->server.mode != MODE_UNIVERSE ||
               (listener->pilot && in_one_system(listener->pilot, speaker->pilot));
    case AUDIENCE_SIDE:
        return on_one_side(listener, speaker);
    case AUDIENCE_SPECTATORS:
        return listener->spectator;
    default:
        return audience == AUDIENCE_EVERYONE;
    }
}

static Audience audience_of(const Player *speaker, Audience asked)
{
    if (asked == AUDIENCE_ONE)
        return asked;
    if (speaker->spectator)
        return AUDIENCE_SPECTATORS;
    return asked == AUDIENCE_SPECTATORS ? AUDIENCE_EVERYONE : asked;
}

static void deliver(Player *listener, const Player *speaker, Message *message)
{
    MsgChat *chat = &message->chat;
    snprintf(chat->name, sizeof chat->name, "%s", chat_name_for(speaker, listener));
    chat->own = listener == speaker;
    /* A delayed spectator knows nothing that another may not; a caster does. */
    bool behind = speaker->spectator && speaker->watcher.delay_ticks > 0;
    (behind ? player_send_now : player_send)(listener, message);
}

void chat_say(Player *speaker, const MsgSay *say)
{
    static const char *const LOGGED_AS[AUDIENCE_COUNT] = {[AUDIENCE_LOCAL] = "local",
                                                          [AUDIENCE_EVERYONE] = "everyone",
                                                          [AUDIENCE_SPECTATORS] = "spectators"};
    const char *text = say->text + strspn(say->text, " ");
    if (!*text || !chat_rate_limit(speaker))
        return;
    Audience audience = audience_of(speaker, say->audience);
    const Player *called = audience == AUDIENCE_ONE ? chat_find(speaker, say->to) : NULL;
    if (audience == AUDIENCE_ONE ? !called : !hears(speaker, speaker, audience)) {
        refuse(speaker, audience == AUDIENCE_ONE ? CHAT_NOBODY_THERE : CHAT_NO_SIDE);
        return;
    }

    Message message = {MSG_CHAT, .chat = {.audience = audience}};
    MsgChat *chat = &message.chat;
    snprintf(chat->text, sizeof chat->text, "%s", text);
    snprintf(chat->to, sizeof chat->to, "%s", called ? called->name : "");
    if (speaker->pilot)
        chat->registration = commander_shown_registration(&speaker->pilot->commander);

    Game *game = speaker->game;
    for (int i = 0; i < game->player_count; i++) {
        Player *listener = game->players[i];
        if (hears(listener, speaker, audience) || listener == speaker ||
            (called && listener == called))
            deliver(listener, speaker, &message);
    }
    if (LOGGED_AS[audience])
        game_log(game, "chat (%s) %s: %s", LOGGED_AS[audience], speaker->name, text);
}
