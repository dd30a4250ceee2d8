#include "server/core/chat.h"

#include <stdio.h>
#include <string.h>

#include "common/base/rate_limit.h"
#include "common/base/util.h"
#include "server/core/broadcast.h"
#include "server/core/mode.h"
#include "server/world/privacy.h"

static const RateLimit CHAT_RATE = {.per_s = 0.5, .burst = 5};

static bool on_one_side(const Player *a, const Player *b)
{
    return a->pilot && b->pilot && pilots_allied(a->pilot, b->pilot);
}

const char *chat_name_for(const Player *player, const Player *listener)
{
    return privacy_known_to(player->pilot, listener->pilot) ? player->name : "";
}

static bool is_registered_elsewhere(const Player *caller, const char *typed, Registration wanted)
{
    const RemotePilot *pilot =
        remote_find_named(caller->game->services.others, typed, caller->wing);
    return !caller->spectator && pilot && registration_equal(pilot->presence.registration, wanted);
}

Player *chat_find(const Player *caller, const char *typed)
{
    char name[NAME_SIZE], folded[FOLDED_NAME_SIZE];
    if (!name_clean(typed, name))
        return NULL;
    name_fold(name, folded);
    Registration registration;
    bool registered = registration_parse(name, &registration);

    /* Registrations win, so that nobody can get another's lines by taking theirs as a name. */
    Player *named = NULL;
    for (int i = 0; i < caller->game->player_count; i++) {
        Player *player = caller->game->players[i];
        if (!player_present(player) || player->spectator != caller->spectator ||
            !privacy_known_to(player->pilot, caller->pilot))
            continue;
        if (registered && player->pilot &&
            registration_equal(player->pilot->commander.registration, registration))
            return player;
        if (strcmp(player->folded_name, folded) == 0)
            named = player;
    }
    return registered && is_registered_elsewhere(caller, typed, registration) ? NULL : named;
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
    return rate_take(CHAT_RATE, &speaker->chat_full_at_s, game_time_s(speaker->game)) ||
           refuse(speaker, CHAT_TOO_FAST);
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

/* One line on its way to its listeners. */
typedef struct {
    const Player *speaker;
    const Player *recipient;             /* NULL unless it is for AUDIENCE_ONE */
    const RemotePilot *remote_recipient; /* in place of that, if they are on another node */
    Audience audience;
    Lane lane;
} Route;

/* A caster watches live, so what a caster says must still wait for the others' delay. */
static bool is_undelayed(const Player *speaker)
{
    return speaker->spectator && speaker->delay_ticks > 0;
}

static Lane lane_for(Audience audience, bool undelayed)
{
    if (undelayed)
        return LANE_UNDELAYED_CHAT;
    return audience_is_private(audience) ? LANE_PRIVATE_CHAT : LANE_PUBLIC_CHAT;
}

static bool reaches(const Route *route, const Player *listener)
{
    return player_listening(listener) &&
           (listener == route->speaker || listener == route->recipient ||
            hears(listener, route->speaker, route->audience));
}

/* A line goes to all of its listeners or to none, so that the speaker knows which. */
static bool route_has_room(const Route *route)
{
    const Game *game = route->speaker->game;
    for (int i = 0; i < game->player_count; i++)
        if (reaches(route, game->players[i]) && broadcast_lane_full(game->players[i], route->lane))
            return false;
    return true;
}

static EncodedMessage *encode_line(const Route *route, const char *text, const char *name, bool own)
{
    Message message = {MSG_CHAT, .chat = {.audience = route->audience, .own = own}};
    MsgChat *chat = &message.chat;
    snprintf(chat->name, sizeof chat->name, "%s", name);
    snprintf(chat->text, sizeof chat->text, "%s", text);
    snprintf(chat->to, sizeof chat->to, "%s",
             route->recipient          ? route->recipient->name
             : route->remote_recipient ? route->remote_recipient->presence.name
                                       : "");
    if (route->speaker->pilot)
        chat->registration = commander_shown_registration(&route->speaker->pilot->commander);
    return encoded_message_create(&message);
}

static ChatLine *new_line(const PublicKey *speaker, const char name[NAME_SIZE], bool scrambled,
                          Audience audience, const char *text)
{
    ChatLine *line = allocate(1, sizeof *line);
    *line = (ChatLine){
        .references = 1, .speaker = *speaker, .scrambled = scrambled, .audience = audience};
    memcpy(line->name, name, NAME_SIZE);
    snprintf(line->text, sizeof line->text, "%s", text);
    return line;
}

static void send_line(const Route *route, const char *text)
{
    const Player *speaker = route->speaker;
    EncodedMessage *echo = encode_line(route, text, speaker->name, true);
    EncodedMessage *named = encode_line(route, text, speaker->name, false);
    EncodedMessage *nameless = encode_line(route, text, "", false);
    ChatLine *line = new_line(&speaker->key, speaker->name, !privacy_is_public(speaker->pilot),
                              route->audience, text);
    for (int i = 0; i < speaker->game->player_count; i++) {
        Player *listener = speaker->game->players[i];
        if (!reaches(route, listener))
            continue;
        chat_history_add(&listener->heard, line);
        bool known = privacy_known_to(speaker->pilot, listener->pilot);
        broadcast_enqueue(listener, route->lane,
                          listener == speaker ? echo
                          : known             ? named
                                              : nameless);
    }
    chat_line_release(line);
    encoded_message_release(echo);
    encoded_message_release(named);
    encoded_message_release(nameless);
}

/* A system is all on one node, so local talk never needs to leave it. */
static void send_to_other_nodes(const Route *route, const char *text)
{
    const Player *speaker = route->speaker;
    const OtherNodes *others = speaker->game->services.others;
    if (!others || route->recipient || route->audience == AUDIENCE_LOCAL)
        return;
    NodeMessage message = {NODE_CHAT, .from.key = speaker->key, .audience = route->audience,
                           .is_undelayed = is_undelayed(speaker)};
    if (speaker->pilot)
        message.from = presence_of(&speaker->key, &speaker->pilot->commander, speaker->wing);
    if (route->remote_recipient)
        message.to = route->remote_recipient->presence.key;
    memcpy(message.from.name, speaker->name, NAME_SIZE);
    snprintf(message.text, sizeof message.text, "%s", text);
    remote_tell(others, &message);
}

static bool hears_remote(const Player *listener, const NodeMessage *message)
{
    switch (message->audience) {
    case AUDIENCE_SIDE:
        return listener->wing != 0 && listener->wing == message->from.wing;
    case AUDIENCE_ONE:
        return !listener->spectator && public_key_equal(&listener->key, &message->to);
    case AUDIENCE_SPECTATORS:
        return listener->spectator;
    default:
        return message->audience == AUDIENCE_EVERYONE;
    }
}

static EncodedMessage *encode_remote_line(const NodeMessage *message, const char *name,
                                          const char *to)
{
    Message line = {MSG_CHAT,
                    .chat = {.audience = message->audience,
                             .registration = presence_shown_registration(&message->from)}};
    snprintf(line.chat.name, sizeof line.chat.name, "%s", name);
    snprintf(line.chat.to, sizeof line.chat.to, "%s", to);
    memcpy(line.chat.text, message->text, sizeof line.chat.text);
    return encoded_message_create(&line);
}

void chat_hear_remote(Game *game, const NodeMessage *message)
{
    const Presence *speaker = &message->from;
    Lane lane = lane_for(message->audience, message->is_undelayed);
    ChatLine *line = new_line(&speaker->key, speaker->name, speaker->scrambled, message->audience,
                              message->text);
    EncodedMessage *encoded[2] = {0}; /* without the name, and with it */
    for (int i = 0; i < game->player_count; i++) {
        Player *listener = game->players[i];
        if (!player_listening(listener) || !hears_remote(listener, message))
            continue;
        bool known = remote_known_to(speaker, listener->wing);
        if (!encoded[known])
            encoded[known] =
                encode_remote_line(message, known ? speaker->name : "",
                                   message->audience == AUDIENCE_ONE ? listener->name : "");
        chat_history_add(&listener->heard, line);
        broadcast_enqueue(listener, lane, encoded[known]);
    }
    chat_line_release(line);
    for (int i = 0; i < COUNT_OF(encoded); i++)
        encoded_message_release(encoded[i]);
}

static void record_open_line(const Player *speaker, Audience audience, const char *text)
{
    static const char *const LOGGED_AS[AUDIENCE_COUNT] = {[AUDIENCE_LOCAL] = "local",
                                                          [AUDIENCE_EVERYONE] = "everyone",
                                                          [AUDIENCE_SPECTATORS] = "spectators"};
    Game *game = speaker->game;
    if (!LOGGED_AS[audience])
        return;
    game_log(game, "chat (%s) %s: %s", LOGGED_AS[audience], speaker->name, text);
    if (game->observer.said)
        game->observer.said(game->observer.context, speaker, text);
    /* The world outside hears from pilots just what a spectator does. */
    if (!speaker->spectator && privacy_is_public(speaker->pilot) &&
        hears(&(Player){.spectator = true}, speaker, audience))
        game_publish(game, FEED_CHAT, speaker->name, text);
}

void chat_say(Player *speaker, const MsgSay *say)
{
    const char *text = say->text + strspn(say->text, " ");
    if (!*text || !chat_rate_limit(speaker))
        return;
    Audience audience = audience_of(speaker, say->audience);
    Route route = {.speaker = speaker,
                   .recipient = audience == AUDIENCE_ONE ? chat_find(speaker, say->to) : NULL,
                   .audience = audience,
                   .lane = lane_for(audience, is_undelayed(speaker))};
    if (audience == AUDIENCE_ONE && !route.recipient && !speaker->spectator)
        route.remote_recipient =
            remote_find_named(speaker->game->services.others, say->to, speaker->wing);
    if (audience == AUDIENCE_ONE && !route.recipient && !route.remote_recipient) {
        refuse(speaker, CHAT_NOBODY_THERE);
    } else if (audience != AUDIENCE_ONE && !hears(speaker, speaker, audience)) {
        refuse(speaker, CHAT_NO_SIDE);
    } else if (!route_has_room(&route)) {
        refuse(speaker, CHAT_TOO_FAST);
    } else {
        send_line(&route, text);
        send_to_other_nodes(&route, text);
        record_open_line(speaker, audience, text);
    }
}
