#include "server/game/chat.h"

#include <stdio.h>
#include <string.h>

#include "common/rate.h"
#include "server/game/mode.h"

static const Rate SPEECH = {.per_s = 0.5, .burst = 5};

static bool on_one_side(const Guest *a, const Guest *b)
{
    return a->pilot && b->pilot && pilots_allied(a->pilot, b->pilot);
}

static bool hidden_from(const Guest *guest, const Guest *listener)
{
    return guest->pilot && guest->pilot->commander.scrambled && guest != listener &&
           !on_one_side(guest, listener);
}

const char *chat_name_for(const Guest *guest, const Guest *listener)
{
    return hidden_from(guest, listener) ? "" : guest->name;
}

Guest *chat_find(const Guest *caller, const char *typed)
{
    char name[NAME_SIZE], folded[FOLDED_NAME_SIZE];
    if (!name_clean(typed, name))
        return NULL;
    name_fold(name, folded);
    Registration registration;
    bool registered = registration_parse(name, &registration);

    /* A registration comes first, so that nobody gets another's calls by taking it as a name. */
    Guest *named = NULL;
    for (int i = 0; i < caller->game->guest_count; i++) {
        Guest *guest = caller->game->guests[i];
        if (!guest_present(guest) || guest->spectator != caller->spectator ||
            hidden_from(guest, caller))
            continue;
        if (registered && guest->pilot &&
            registration_equal(guest->pilot->commander.registration, registration))
            return guest;
        if (strcmp(guest->folded_name, folded) == 0)
            named = guest;
    }
    return named;
}

static bool refuse(Guest *speaker, ChatRefusal why)
{
    guest_send_now(speaker, &(Message){MSG_CHAT_REFUSED, .chat_refused = {why}});
    return false;
}

bool chat_take_turn(Guest *speaker)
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

static bool hears(const Guest *listener, const Guest *speaker, Audience audience)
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

static Audience audience_of(const Guest *speaker, Audience asked)
{
    if (asked == AUDIENCE_ONE)
        return asked;
    if (speaker->spectator)
        return AUDIENCE_SPECTATORS;
    return asked == AUDIENCE_SPECTATORS ? AUDIENCE_EVERYONE : asked;
}

static void deliver(Guest *listener, const Guest *speaker, Message *message)
{
    MsgChat *chat = &message->chat;
    snprintf(chat->name, sizeof chat->name, "%s", chat_name_for(speaker, listener));
    chat->own = listener == speaker;
    /* A delayed spectator knows nothing that another may not; a caster does. */
    bool behind = speaker->spectator && speaker->onlooker.delay_ticks > 0;
    (behind ? guest_send_now : guest_send)(listener, message);
}

void chat_say(Guest *speaker, const MsgSay *say)
{
    static const char *const LOGGED_AS[AUDIENCE_COUNT] = {[AUDIENCE_LOCAL] = "local",
                                                          [AUDIENCE_EVERYONE] = "everyone",
                                                          [AUDIENCE_SPECTATORS] = "spectators"};
    const char *text = say->text + strspn(say->text, " ");
    if (!*text || !chat_take_turn(speaker))
        return;
    Audience audience = audience_of(speaker, say->audience);
    const Guest *called = audience == AUDIENCE_ONE ? chat_find(speaker, say->to) : NULL;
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
    for (int i = 0; i < game->guest_count; i++) {
        Guest *listener = game->guests[i];
        if (hears(listener, speaker, audience) || listener == speaker ||
            (called && listener == called))
            deliver(listener, speaker, &message);
    }
    if (LOGGED_AS[audience])
        game_log(game, "chat (%s) %s: %s", LOGGED_AS[audience], speaker->name, text);
}
