#include "server/modes/match/mode_change.h"

#include "server/modes/match/cup.h"

static void plan(Match *match, ServerMode mode)
{
    match->next_mode = mode;
    match->standings_urgent = true;
}

bool mode_change_request(Match *match, ServerMode mode, Error *error)
{
    if (mode == MODE_UNIVERSE)
        return error_set(error, "a match cannot become a universe: set server.mode, and restart");
    if (mode != MODE_DUEL && cup_is_running(match->game))
        return error_set(error, "a cup is being played: wait for its end, or cancel it");
    bool changed = mode != match->next_mode;
    plan(match, mode);
    if (match->phase == PHASE_CLOSED)
        mode_change_apply(match);
    else if (changed && match->phase >= PHASE_LAUNCH)
        match_announce(match, "The next round is %s.", MODE_TITLES[mode]);
    return true;
}

void mode_change_rotate(Match *match)
{
    ServerMode modes[ROTATION_MAX];
    int count = mode_list_parse(match->game->settings->match.rotation, modes, &(Error){0});
    ServerMode present = game_mode(match->game);
    if (count <= 0 || match->next_mode != present || cup_is_running(match->game) ||
        match->verdict.ending == ENDING_VOID ||
        (match->rules->series_goes_on && match->rules->series_goes_on(match)))
        return;
    /* A server whose own mode heads the list has already played that entry. */
    if (match->rotation_place == 0 && modes[0] == present)
        match->rotation_place++;
    plan(match, modes[match->rotation_place++ % count]);
}

/* A client of version 1 keeps whatever it was last told, so the old mode's scores are blanked. */
static void blank_old_scores(Player *player, ServerMode old_mode)
{
    if (old_mode == MODE_DUEL && !player_has_extension(player, EXTENSION_OBJECTIVES))
        player_send(player, &(Message){MSG_DUEL, .duel.best_of = 1});
    else if (old_mode != MODE_DUEL)
        player_send(player, &(Message){.type = MSG_SCORES});
}

void mode_change_apply(Match *match)
{
    Game *game = match->game;
    ServerMode old_mode = game_mode(game);
    if (match->next_mode == old_mode)
        return;
    cup_unseat(match); /* a final stays seated through its ending */
    match_set_rules(match, match->next_mode);
    for (int i = 0; i < game->player_count; i++) {
        Player *player = game->players[i];
        blank_old_scores(player, old_mode);
        if (MODE_SHOWN_AS[old_mode] != MODE_SHOWN_AS[match->next_mode]) {
            Message welcome = game_welcome_message(game, player);
            player_send(player, &welcome);
        }
        if (!player->spectator)
            match->rules->join(match, player);
    }
    match_announce(match, "Now playing %s. %s", MODE_TITLES[match->next_mode],
                   MODE_SUMMARIES[match->next_mode]);
}
