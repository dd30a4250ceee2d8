#include "server/modes/match/cup_news.h"

#include <stdio.h>
#include <string.h>

#include "common/base/util.h"

enum { BROADCAST_GAP_TICKS = TICKS_PER_SECOND / 2 };

static void send_to(Player *const *players, int count, const Message *message)
{
    EncodedMessage *encoded = encoded_message_create(message);
    for (int i = 0; i < count; i++)
        player_send_encoded(players[i], encoded);
    encoded_message_release(encoded);
}

static void send_bracket(const Cup *cup, Player *const *players, int count)
{
    const Bracket *bracket = &cup->saved.bracket;
    for (int first = 0; first < bracket->entrant_count; first += ENTRANTS_PER_MESSAGE) {
        Message page = {MSG_ENTRANTS, .entrants = {first, min_int(bracket->entrant_count - first,
                                                                  ENTRANTS_PER_MESSAGE)}};
        for (int i = 0; i < page.entrants.count; i++)
            memcpy(page.entrants.names[i], cup->saved.entrants[first + i].name, NAME_SIZE);
        send_to(players, count, &page);
    }
    send_to(players, count, &(Message){MSG_CUP, .cup = {*bracket, cup->seated_tie}});
}

void cup_news_greet(const Match *match, Player *player)
{
    if (match->cup->saved.bracket.state != CUP_NONE)
        send_bracket(match->cup, &player, 1);
}

void cup_news_broadcast(Match *match)
{
    Cup *cup = match->cup;
    if (!cup->broadcast_due || match->game->tick < cup->broadcast_tick)
        return;
    cup->broadcast_due = false;
    cup->broadcast_tick = match->game->tick + BROADCAST_GAP_TICKS;
    send_bracket(cup, match->game->players, match->game->player_count);
}

static void announce_result(Game *game, const char *winner, const char *text)
{
    game_log(game, "cup: %s", text);
    game_announce(game, text, ANNOUNCE_IN_TURN);
    game_publish(game, FEED_RESULT, winner, text);
}

static void announce_tie(Match *match, const CupRecord *record, const Tie *tie)
{
    Team first = tie->winner == tie->entrants[TEAM_GOLD] ? TEAM_GOLD : TEAM_CYAN;
    Team second = team_opposite(first);
    const char *winner = record->entrants[tie->entrants[first]].name;
    const char *loser = record->entrants[tie->entrants[second]].name;
    char text[SETTING_TEXT_SIZE];
    if (tie->winner == NO_ENTRANT)
        snprintf(text, sizeof text, "Neither %s nor %s came.", winner, loser);
    else if (tie->outcome == TIE_WALKOVER)
        snprintf(text, sizeof text, "%s has a walkover against %s.", winner, loser);
    else if (tie->outcome == TIE_AWARDED)
        snprintf(text, sizeof text, "%s is awarded the tie against %s.", winner, loser);
    else
        snprintf(text, sizeof text, "%s beats %s %d-%d.", winner, loser, tie->wins[first],
                 tie->wins[second]);
    announce_result(match->game, tie->winner == NO_ENTRANT ? "" : winner, text);
}

static void announce_champion(Game *game, const char *name)
{
    char text[SETTING_TEXT_SIZE];
    snprintf(text, sizeof text, "%s is the champion!", name);
    announce_result(game, name, text);
}

void cup_news_announce(Match *match, const CupRecord *before, const CupRecord *after)
{
    const Bracket *was = &before->bracket, *now = &after->bracket;
    bool same_cup = was->state >= CUP_PLAYING && before->started_s == after->started_s;
    for (int i = 0; same_cup && i < now->tie_count; i++) {
        const Tie *tie = &now->ties[i];
        if (tie->outcome != TIE_OPEN && tie->outcome != TIE_BYE &&
            (tie->outcome != was->ties[i].outcome || tie->winner != was->ties[i].winner))
            announce_tie(match, after, tie);
    }
    int champion = bracket_champion(now);
    if (champion != NO_ENTRANT && champion != bracket_champion(was))
        announce_champion(match->game, after->entrants[champion].name);
    if (now->state == was->state)
        return;
    if (now->state == CUP_SIGNING_UP)
        match_announce(match, "A cup starts in %d s. To enter, open the menu and choose Cup.",
                       match->game->settings->cup.sign_up_seconds);
    else if (now->state == CUP_PLAYING && !same_cup)
        match_announce(match, "The cup has been drawn: %d entrants, best of %d.",
                       now->entrant_count, now->best_of);
    else if (now->state == CUP_NONE && was->state != CUP_FINISHED)
        match_announce(match, "The cup is off.");
}
