#include "server/spectate/spectators.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/rate_limit.h"
#include "common/base/util.h"
#include "common/base/whitespace.h"
#include "server/spectate/spectator.h"

enum { LIST_PERIOD_TICKS = TICKS_PER_SECOND / 4 };

static const RateLimit LIST_REQUESTS = {.per_s = 4, .burst = 8};

typedef struct Spectators {
    SpectatorFrame live;
    int scene_capacity, list_capacity;
    DelayBuffer *delay_buffer; /* NULL unless somebody is watching with a delay */
} Spectators;

void spectators_add_scene(Game *game, const Scene *scene)
{
    Spectators *spectators = game->spectators;
    SpectatorFrame *live = &spectators->live;
    live->scenes = (const Scene **)array_reserve((void *)live->scenes, live->scene_count,
                                                 &spectators->scene_capacity, sizeof(Scene *));
    live->scenes[live->scene_count++] = scene;
}

int spectators_delay_seconds(const Settings *settings)
{
    return settings->server.mode == MODE_UNIVERSE ? settings->watch.universe_delay_seconds
                                                  : settings->watch.match_delay_seconds;
}

static bool is_caster(const Player *player)
{
    const char *list = player->game->settings->watch.casters;
    PublicKey key;
    for (char word[PUBLIC_KEY_TEXT_SIZE]; word_list_next(&list, word, sizeof word);)
        if (public_key_from_text(&key, word) && public_key_equal(&key, &player->key))
            return true;
    return false;
}

static void stop_watching(Player *player)
{
    player_set_delay(player, 0);
    free(player->watcher);
    player->watcher = NULL;
}

static void start_watching(Player *player)
{
    player->watcher = allocate(1, sizeof(Spectator));
    player->watcher->last_seen = POSE_ORIGIN;
    if (!is_caster(player))
        player_set_delay(player,
                         spectators_delay_seconds(player->game->settings) * TICKS_PER_SECOND);
}

void spectators_set_watching(Player *player, bool watching)
{
    if (watching && !player->watcher)
        start_watching(player);
    else if (!watching && player->watcher)
        stop_watching(player);
}

static void greet(Player *player)
{
    if (player->spectator)
        spectators_set_watching(player, true);
    if (player->watcher)
        player->watcher->state_sent = false;
}

static WatchEntry *add_to_list(Spectators *spectators, PilotId id, const char name[NAME_SIZE])
{
    WatchList *list = &spectators->live.list;
    list->entries =
        array_reserve(list->entries, list->count, &spectators->list_capacity, sizeof(WatchEntry));
    WatchEntry *entry = &list->entries[list->count++];
    *entry = (WatchEntry){.id = id};
    memcpy(entry->pilot.name, name, NAME_SIZE);
    return entry;
}

WatchablePilot spectators_describe(const Player *player)
{
    WatchablePilot row = {.doing = ACTIVITY_WAITING};
    memcpy(row.name, player->name, NAME_SIZE);
    const Pilot *pilot = player->pilot;
    if (!pilot)
        return row;
    bool docked = player->game->settings->server.mode == MODE_UNIVERSE && pilot->commander.docked;
    row.doing = pilot->bubble ? ACTIVITY_FLYING : docked ? ACTIVITY_DOCKED : ACTIVITY_WAITING;
    row.system = pilot->commander.system;
    return row;
}

WatchablePilot spectators_describe_remote(const Presence *pilot)
{
    WatchablePilot row = {.doing = pilot->docked ? ACTIVITY_DOCKED : ACTIVITY_FLYING,
                          .system = pilot->system};
    memcpy(row.name, pilot->name, NAME_SIZE);
    return row;
}

static void list_remote_pilots(Spectators *spectators, const OtherNodes *others)
{
    for (int i = 0; i < remote_count(others) && spectators->live.list.count < PILOTS_MAX; i++) {
        const RemotePilot *pilot = &others->pilots[i];
        if (remote_known_to(&pilot->presence, 0))
            *add_to_list(spectators, pilot->id, pilot->presence.name) =
                (WatchEntry){pilot->id, spectators_describe_remote(&pilot->presence), true};
    }
}

static void rebuild_list(Game *game)
{
    Spectators *spectators = game->spectators;
    spectators->live.list.count = 0;
    for (int i = 0; i < game->player_count; i++) {
        const Pilot *pilot = game->players[i]->pilot;
        if (!pilot || !privacy_is_public(pilot) || game->players[i]->watcher)
            continue;
        add_to_list(spectators, pilot->id, game->players[i]->name)->pilot =
            spectators_describe(game->players[i]);
    }
    list_remote_pilots(spectators, game->services.others);
    for (int i = 0; i < spectators->live.scene_count; i++) {
        const Scene *scene = spectators->live.scenes[i];
        for (int j = 0; j < scene->pilot_count; j++)
            if (scene->pilots[j].bot)
                add_to_list(spectators, scene->pilots[j].id, scene->pilots[j].name)->pilot.bot =
                    true;
    }
}

/* Moves the scenes that somebody is watching to the front, and returns how many they are. A lone
 * scene always counts, because a match's arena is shown even when it is empty. */
static int put_watched_first(Game *game)
{
    SpectatorFrame *live = &game->spectators->live;
    if (live->scene_count < 2)
        return live->scene_count;
    const Scene **ordered = (const Scene **)allocate(live->scene_count, sizeof(Scene *));
    int placed = 0;
    for (int i = 0; i < game->player_count; i++) {
        const Spectator *spectator = game->players[i]->watcher;
        WatchedPilot seen = spectator_frame_find(live, spectator ? spectator->pilot : NO_PILOT);
        if (seen.scene && live->scenes[seen.scene_index]) {
            ordered[placed++] = seen.scene;
            live->scenes[seen.scene_index] = NULL;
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

static void advance_delay_buffer(Game *game, int delay_ticks, bool list_fresh)
{
    Spectators *spectators = game->spectators;
    if (delay_ticks == 0) {
        if (spectators->delay_buffer)
            delay_buffer_destroy(spectators->delay_buffer);
        spectators->delay_buffer = NULL;
        return;
    }
    if (!spectators->delay_buffer)
        spectators->delay_buffer = delay_buffer_create(delay_ticks);
    int watched_count = put_watched_first(game);
    delay_buffer_advance(spectators->delay_buffer, game->tick, &spectators->live, watched_count,
                         list_fresh);
}

static const SpectatorFrame *spectator_frame_for(const Player *player)
{
    static const SpectatorFrame nothing = {0};
    const Spectators *spectators = player->game->spectators;
    if (player->delay_ticks == 0)
        return &spectators->live;
    return spectators->delay_buffer ? delay_buffer_frame(spectators->delay_buffer) : &nothing;
}

static void run_tick(Game *game)
{
    Spectators *spectators = game->spectators;
    bool anybody = false;
    int delay_ticks = 0;
    for (int i = 0; i < game->player_count; i++) {
        anybody |= game->players[i]->watcher != NULL;
        delay_ticks = max_int(delay_ticks, game->players[i]->delay_ticks);
    }
    bool list_due = game->tick % LIST_PERIOD_TICKS == 0 || spectators->live.list.count == 0;
    if (!anybody)
        spectators->live.list.count = 0;
    else if (list_due)
        rebuild_list(game);
    if (anybody)
        spectator_frame_index(&spectators->live);
    advance_delay_buffer(game, delay_ticks, list_due);

    for (int i = 0; anybody && i < game->player_count; i++) {
        Player *player = game->players[i];
        int behind = player->delay_ticks;
        if (!player->watcher)
            continue;
        player_send_delayed(player);
        if (behind > 0 && delay_buffer_wait_ticks(spectators->delay_buffer) > 0)
            spectator_wait(player, &spectators->live.list,
                           delay_buffer_wait_ticks(spectators->delay_buffer));
        else
            spectator_set_viewpoint(player, spectator_frame_for(player),
                                    behind > 0 ? spectators->delay_buffer : NULL);
    }
    spectators->live.scene_count = 0;
}

static Spectators *create(void)
{
    return allocate(1, sizeof(Spectators));
}

static void destroy(Spectators *spectators)
{
    if (spectators->delay_buffer)
        delay_buffer_destroy(spectators->delay_buffer);
    free((void *)spectators->live.scenes);
    free(spectators->live.list.entries);
    free(spectators->live.index);
    free(spectators);
}

static size_t buffered_bytes(const Spectators *spectators)
{
    return spectators->delay_buffer ? delay_buffer_bytes(spectators->delay_buffer) : 0;
}

static bool may_list(Player *player)
{
    return rate_take(LIST_REQUESTS, &player->list_requests_full_at_s, game_time_s(player->game));
}

static bool handle_request(Player *player, const Message *message)
{
    const RecordingStore *recording_store = &player->game->services.recording_store;
    bool watching = player->watcher != NULL;
    switch (message->type) {
    case MSG_WATCH:
        if (watching)
            spectator_step(player, spectator_frame_for(player), message->watch.step);
        return true;
    case MSG_WATCH_PILOT:
        if (watching)
            spectator_choose(player, spectator_frame_for(player), &message->watch_pilot);
        return true;
    case MSG_ASK_WATCH_LIST:
        if (watching && may_list(player))
            spectator_send_list(player, spectator_frame_for(player), message->ask_watch_list.first);
        return true;
    case MSG_ASK_RECORDINGS:
    case MSG_ASK_OLDER_RECORDINGS:
    case MSG_FETCH_RECORDING:
        if (recording_store->lend && (message->type == MSG_FETCH_RECORDING || may_list(player)))
            recording_store->lend(recording_store->context, player->id, message);
        return true;
    default:
        return false;
    }
}

const SpectatorHooks spectator_hooks = {.create = create,
                                        .destroy = destroy,
                                        .greet = greet,
                                        .leave = stop_watching,
                                        .request = handle_request,
                                        .tick = run_tick,
                                        .buffered_bytes = buffered_bytes};
