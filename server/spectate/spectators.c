#include "server/spectate/spectators.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/base/rate.h"
#include "common/base/util.h"
#include "server/core/mode.h"

enum { ROLL_PERIOD_TICKS = TICKS_PER_SECOND / 4 };

static const Rate LISTS = {.per_s = 4, .burst = 8};

void spectators_add_scene(Game *game, const Scene *scene)
{
    Spectators *spectating = &game->spectating;
    SpectatorFrame *live = &spectating->live;
    live->scenes = (const Scene **)allocate_room((void *)live->scenes, live->scene_count,
                                                 &spectating->scene_capacity, sizeof(Scene *));
    live->scenes[live->scene_count++] = scene;
}

int spectators_delay_seconds(const Settings *settings)
{
    return settings->server.mode == MODE_UNIVERSE ? settings->watch.universe_delay_seconds
                                                  : settings->watch.match_delay_seconds;
}

static bool is_caster(const Player *player)
{
    char key[PUBLIC_KEY_TEXT_SIZE];
    public_key_to_text(&player->key, key);
    for (const char *at = player->game->settings->watch.casters; *at; at++)
        if (strncasecmp(at, key, PUBLIC_KEY_TEXT_SIZE - 1) == 0)
            return true;
    return false;
}

void spectators_set_watching(Player *player, bool seated)
{
    if (player->watcher.seated == seated)
        return;
    spectator_release(player, INT64_MAX);
    player->watcher = (Spectator){.seated = seated, .last_seen = POSE_ORIGIN};
    if (seated && !is_caster(player))
        player->watcher.delay_ticks =
            spectators_delay_seconds(player->game->settings) * TICKS_PER_SECOND;
}

void spectators_greet(Player *player)
{
    if (player->spectator)
        spectators_set_watching(player, true);
    player->watcher.ever_told = false;
}

static WatchEntry *add_to_roll(Spectators *spectating, PilotId id, const char name[NAME_SIZE])
{
    WatchList *list = &spectating->live.list;
    list->entries =
        allocate_room(list->entries, list->count, &spectating->roll_capacity, sizeof(WatchEntry));
    WatchEntry *entry = &list->entries[list->count++];
    *entry = (WatchEntry){.id = id};
    memcpy(entry->pilot.name, name, NAME_SIZE);
    return entry;
}

static void call_roll(Game *game)
{
    Spectators *spectating = &game->spectating;
    spectating->live.list.count = 0;
    for (int i = 0; i < game->player_count; i++) {
        const Pilot *pilot = game->players[i]->pilot;
        if (!pilot || pilot->commander.scrambled || game->players[i]->watcher.seated)
            continue;
        Watchable *row = &add_to_roll(spectating, pilot->id, game->players[i]->name)->pilot;
        bool docked = game->settings->server.mode == MODE_UNIVERSE && pilot->commander.docked;
        row->doing = pilot->bubble ? DOING_FLYING : docked ? DOING_DOCKED : DOING_WAITING;
        row->system = pilot->commander.system;
    }
    for (int i = 0; i < spectating->live.scene_count; i++) {
        const Scene *scene = spectating->live.scenes[i];
        for (int j = 0; j < scene->pilot_count; j++)
            if (scene->pilots[j].bot)
                add_to_roll(spectating, scene->pilots[j].id, scene->pilots[j].name)->pilot.bot =
                    true;
    }
}

/* Returns how many scenes are watched. A match's only scene is shown even with nobody in it. */
static int put_watched_first(Game *game)
{
    SpectatorFrame *live = &game->spectating.live;
    if (live->scene_count < 2)
        return live->scene_count;
    const Scene **ordered = (const Scene **)allocate(live->scene_count, sizeof(Scene *));
    int placed = 0;
    for (int i = 0; i < game->player_count; i++) {
        WatchedPilot seen = spectator_frame_find(live, game->players[i]->watcher.pilot);
        if (seen.scene && live->scenes[seen.place]) {
            ordered[placed++] = seen.scene;
            live->scenes[seen.place] = NULL;
        }
    }
    int watched_count = placed;
    for (int i = 0; i < live->scene_count; i++)
        if (live->scenes[i])
            ordered[placed++] = live->scenes[i];
    memcpy((void *)live->scenes, (void *)ordered, live->scene_count * sizeof(Scene *));
    free((void *)ordered);
    return watched_count;
}

static void advance_delay_buffer(Game *game, int delay_ticks, bool roll_fresh)
{
    Spectators *spectating = &game->spectating;
    if (delay_ticks == 0) {
        if (spectating->delay_buffer)
            delay_buffer_destroy(spectating->delay_buffer);
        spectating->delay_buffer = NULL;
        return;
    }
    if (!spectating->delay_buffer)
        spectating->delay_buffer = delay_buffer_create(delay_ticks);
    int watched_count = put_watched_first(game);
    delay_buffer_advance(spectating->delay_buffer, game->tick, &spectating->live, watched_count,
                         roll_fresh);
}

static const SpectatorFrame *spectator_frame_for(const Player *player)
{
    static const SpectatorFrame nothing = {0};
    const Spectators *spectating = &player->game->spectating;
    if (player->watcher.delay_ticks == 0)
        return &spectating->live;
    return spectating->delay_buffer ? delay_buffer_frame(spectating->delay_buffer) : &nothing;
}

void spectators_tick(Game *game)
{
    Spectators *spectating = &game->spectating;
    bool anybody = false;
    int delay_ticks = 0;
    for (int i = 0; i < game->player_count; i++) {
        anybody |= game->players[i]->watcher.seated;
        delay_ticks = max_int(delay_ticks, game->players[i]->watcher.delay_ticks);
    }
    bool roll_due = game->tick % ROLL_PERIOD_TICKS == 0 || spectating->live.list.count == 0;
    if (!anybody)
        spectating->live.list.count = 0;
    else if (roll_due)
        call_roll(game);
    if (anybody)
        spectator_frame_index(&spectating->live);
    advance_delay_buffer(game, delay_ticks, roll_due);

    for (int i = 0; anybody && i < game->player_count; i++) {
        Player *player = game->players[i];
        int behind = player->watcher.delay_ticks;
        if (!player->watcher.seated)
            continue;
        spectator_release(player, game->tick - behind);
        if (behind > 0 && delay_buffer_wait_ticks(spectating->delay_buffer) > 0)
            spectator_wait(player, &spectating->live.list,
                           delay_buffer_wait_ticks(spectating->delay_buffer));
        else
            spectator_aim(player, spectator_frame_for(player),
                          behind > 0 ? spectating->delay_buffer : NULL);
    }
    spectating->live.scene_count = 0;
}

void spectators_free(Spectators *spectating)
{
    if (spectating->delay_buffer)
        delay_buffer_destroy(spectating->delay_buffer);
    free((void *)spectating->live.scenes);
    free(spectating->live.list.entries);
    free(spectating->live.index);
}

static bool may_list(Player *player)
{
    return rate_take(LISTS, &player->watcher.requests_full_at_s,
                     (double)player->game->tick / TICKS_PER_SECOND);
}

bool spectators_request(Player *player, const Message *message)
{
    const RecordingStore *recording_store = &player->game->services.recording_store;
    bool seated = player->watcher.seated;
    switch (message->type) {
    case MSG_WATCH:
        if (seated)
            spectator_step(player, spectator_frame_for(player), message->watch.step);
        return true;
    case MSG_WATCH_PILOT:
        if (seated)
            spectator_choose(player, spectator_frame_for(player), &message->watch_pilot);
        return true;
    case MSG_ASK_WATCH_LIST:
        if (seated && may_list(player))
            spectator_send_list(player, spectator_frame_for(player), message->ask_watch_list.first);
        return true;
    case MSG_ASK_RECORDINGS:
    case MSG_FETCH_RECORDING:
        if (recording_store->lend && (message->type == MSG_FETCH_RECORDING || may_list(player)))
            recording_store->lend(recording_store->context, player->id, message);
        return true;
    default:
        return false;
    }
}
