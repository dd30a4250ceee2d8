#include "server/modes/match/spectator_feed.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "server/modes/match/cup.h"
#include "server/modes/match/standings.h"
#include "server/spectate/spectators.h"

void spectator_feed_begin_round(Match *match)
{
    match->recording_due = true;
}

void spectator_feed_end_round(Match *match)
{
    match->recording_due = false;
    recorder_end(&match->recorder, match->game);
}

/* A pilot who waits in a queue counts as a spectator, or queueing would be a way round the delay.
 */
static void update_watching(Player *player)
{
    spectators_set_watching(player, !player->mode_data);
}

/* Copies the letters and digits of ASCII, which are safe in any file's name. */
static void make_safe(const char *name, char safe[NAME_CHARACTERS_MAX + 1])
{
    char *end = safe;
    for (; *name && end < safe + NAME_CHARACTERS_MAX; name++)
        if ((unsigned char)*name < 0x80 && isalnum((unsigned char)*name))
            *end++ = *name;
    *end = '\0';
}

/* Such as "Ada-v-Ben-duel", or "Ada-Ben-Cy-convoy" with as many people as fit. */
static void begin_recording(Match *match)
{
    const char *mode = MODE_KEYS[game_mode(match->game)];
    bool pair = !match->rules->drop_in;
    char label[RECORDING_LABEL_SIZE] = "";
    for (int i = 0; i < match->roster.count; i++) {
        const Pilot *pilot = &match->roster.entries[i]->pilot;
        char name[NAME_CHARACTERS_MAX + 1];
        make_safe(pilot->commander.name, name);
        const char *joint = pair && i == 0 ? "-v-" : "-";
        size_t length = strlen(label);
        if ((pair || !pilot->bot) &&
            length + NAME_CHARACTERS_MAX + strlen(joint) + strlen(mode) < sizeof label)
            snprintf(label + length, sizeof label - length, "%s%s", name[0] ? name : "pilot",
                     joint);
    }
    snprintf(label + strlen(label), sizeof label - strlen(label), "%s", mode);
    recorder_begin(&match->recorder, match->game, label);
}

void spectator_feed_tick(Match *match)
{
    for (int i = 0; i < match->game->player_count; i++)
        update_watching(match->game->players[i]);
    if (!match->arena)
        return;
    /* A recording must open with the new round's standings, which have only now been sent. */
    if (match->recording_due &&
        (match->game->settings->match.record || cup_is_running(match->game)))
        begin_recording(match);
    match->recording_due = false;
    recorder_add_scene(&match->recorder, match->game, &match->scene);
    spectators_add_scene(match->game, &match->scene);
}

void spectator_feed_send(Match *match, const Message *message)
{
    recorder_add_message(&match->recorder, match->game, message);
    EncodedMessage *encoded = encoded_message_create(message);
    for (int i = 0; i < match->game->player_count; i++)
        if (match->game->players[i]->spectator)
            player_send_encoded(match->game->players[i], encoded);
    encoded_message_release(encoded);
}

void spectator_feed_greet(Match *match, Player *player)
{
    update_watching(player);
    standings_send(match, player);
}

/* They watch from a team-mate's ship, or from anybody's if there are no teams. Where spectators are
 * delayed they get a fixed camera instead of a rival's ship, so that dying shows them nothing live.
 */
void spectator_feed_set_viewpoint(const Match *match, Player *player)
{
    player->viewpoint = (Viewpoint){0};
    if (!match->arena)
        return;
    const Scene *scene = &match->scene;
    player->viewpoint = (Viewpoint){scene, SLOT_NONE, false, POSE_ORIGIN};
    Side side = player->pilot->side;
    if (side == NO_SIDE && spectators_delay_seconds(match->game->settings) > 0)
        return;
    for (int i = scene->pilot_count - 1; i >= 0; i--)
        if (scene->pilots[i].side == side)
            player->viewpoint.ship = scene->pilots[i].slot;
}
