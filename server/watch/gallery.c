#include "server/watch/gallery.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/rate.h"
#include "common/util.h"
#include "server/game/mode.h"

enum { ROLL_PERIOD_TICKS = TICKS_PER_SECOND / 4 };

static const Rate LISTS = {.per_s = 4, .burst = 8};

void gallery_offer(Game *game, const Scene *scene)
{
    Gallery *gallery = &game->gallery;
    Programme *live = &gallery->live;
    live->scenes = (const Scene **)allocate_room((void *)live->scenes, live->scene_count,
                                                 &gallery->scene_capacity, sizeof(Scene *));
    live->scenes[live->scene_count++] = scene;
}

int gallery_delay_seconds(const Settings *settings)
{
    return settings->server.mode == MODE_UNIVERSE ? settings->watch.universe_delay_seconds
                                                  : settings->watch.match_delay_seconds;
}

static bool is_caster(const Guest *guest)
{
    char key[PUBLIC_KEY_TEXT_SIZE];
    public_key_to_text(&guest->key, key);
    for (const char *at = guest->game->settings->watch.casters; *at; at++)
        if (strncasecmp(at, key, PUBLIC_KEY_TEXT_SIZE - 1) == 0)
            return true;
    return false;
}

void gallery_seat(Guest *guest, bool seated)
{
    if (guest->onlooker.seated == seated)
        return;
    onlooker_release(guest, INT64_MAX);
    guest->onlooker = (Onlooker){.seated = seated, .last_seen = POSE_ORIGIN};
    if (seated && !is_caster(guest))
        guest->onlooker.delay_ticks =
            gallery_delay_seconds(guest->game->settings) * TICKS_PER_SECOND;
}

void gallery_greet(Guest *guest)
{
    if (guest->spectator)
        gallery_seat(guest, true);
    guest->onlooker.ever_told = false;
}

static RollEntry *add_to_roll(Gallery *gallery, PilotId id, const char name[NAME_SIZE])
{
    Roll *roll = &gallery->live.roll;
    roll->entries =
        allocate_room(roll->entries, roll->count, &gallery->roll_capacity, sizeof(RollEntry));
    RollEntry *entry = &roll->entries[roll->count++];
    *entry = (RollEntry){.id = id};
    memcpy(entry->pilot.name, name, NAME_SIZE);
    return entry;
}

static void call_roll(Game *game)
{
    Gallery *gallery = &game->gallery;
    gallery->live.roll.count = 0;
    for (int i = 0; i < game->guest_count; i++) {
        const Pilot *pilot = game->guests[i]->pilot;
        if (!pilot || pilot->commander.scrambled || game->guests[i]->onlooker.seated)
            continue;
        Watchable *row = &add_to_roll(gallery, pilot->id, game->guests[i]->name)->pilot;
        bool docked = game->settings->server.mode == MODE_UNIVERSE && pilot->commander.docked;
        row->doing = pilot->bubble ? DOING_FLYING : docked ? DOING_DOCKED : DOING_WAITING;
        row->system = pilot->commander.system;
    }
    for (int i = 0; i < gallery->live.scene_count; i++) {
        const Scene *scene = gallery->live.scenes[i];
        for (int j = 0; j < scene->pilot_count; j++)
            if (scene->pilots[j].robot)
                add_to_roll(gallery, scene->pilots[j].id, scene->pilots[j].name)->pilot.robot =
                    true;
    }
}

/* Returns how many scenes are watched. A match's only scene is shown even with nobody in it. */
static int put_watched_first(Game *game)
{
    Programme *live = &game->gallery.live;
    if (live->scene_count < 2)
        return live->scene_count;
    const Scene **ordered = (const Scene **)allocate(live->scene_count, sizeof(Scene *));
    int placed = 0;
    for (int i = 0; i < game->guest_count; i++) {
        Sighted seen = programme_find(live, game->guests[i]->onlooker.pilot);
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

static void turn_reel(Game *game, int delay_ticks, bool roll_fresh)
{
    Gallery *gallery = &game->gallery;
    if (delay_ticks == 0) {
        if (gallery->reel)
            reel_destroy(gallery->reel);
        gallery->reel = NULL;
        return;
    }
    if (!gallery->reel)
        gallery->reel = reel_create(delay_ticks);
    int watched_count = put_watched_first(game);
    reel_turn(gallery->reel, game->tick, &gallery->live, watched_count, roll_fresh);
}

static const Programme *programme_for(const Guest *guest)
{
    static const Programme nothing = {0};
    const Gallery *gallery = &guest->game->gallery;
    if (guest->onlooker.delay_ticks == 0)
        return &gallery->live;
    return gallery->reel ? reel_programme(gallery->reel) : &nothing;
}

void gallery_show(Game *game)
{
    Gallery *gallery = &game->gallery;
    bool anybody = false;
    int delay_ticks = 0;
    for (int i = 0; i < game->guest_count; i++) {
        anybody |= game->guests[i]->onlooker.seated;
        delay_ticks = max_int(delay_ticks, game->guests[i]->onlooker.delay_ticks);
    }
    bool roll_due = game->tick % ROLL_PERIOD_TICKS == 0 || gallery->live.roll.count == 0;
    if (!anybody)
        gallery->live.roll.count = 0;
    else if (roll_due)
        call_roll(game);
    if (anybody)
        programme_index(&gallery->live);
    turn_reel(game, delay_ticks, roll_due);

    for (int i = 0; anybody && i < game->guest_count; i++) {
        Guest *guest = game->guests[i];
        int behind = guest->onlooker.delay_ticks;
        if (!guest->onlooker.seated)
            continue;
        onlooker_release(guest, game->tick - behind);
        if (behind > 0 && reel_wait_ticks(gallery->reel) > 0)
            onlooker_wait(guest, &gallery->live.roll, reel_wait_ticks(gallery->reel));
        else
            onlooker_aim(guest, programme_for(guest), behind > 0 ? gallery->reel : NULL);
    }
    gallery->live.scene_count = 0;
}

void gallery_free(Gallery *gallery)
{
    if (gallery->reel)
        reel_destroy(gallery->reel);
    free((void *)gallery->live.scenes);
    free(gallery->live.roll.entries);
    free(gallery->live.index);
}

static bool may_list(Guest *guest)
{
    return rate_take(LISTS, &guest->onlooker.requests_full_at_s,
                     (double)guest->game->tick / TICKS_PER_SECOND);
}

bool gallery_request(Guest *guest, const Message *message)
{
    const Library *library = &guest->game->host.library;
    bool seated = guest->onlooker.seated;
    switch (message->type) {
    case MSG_WATCH:
        if (seated)
            onlooker_step(guest, programme_for(guest), message->watch.step);
        return true;
    case MSG_WATCH_PILOT:
        if (seated)
            onlooker_choose(guest, programme_for(guest), &message->watch_pilot);
        return true;
    case MSG_ASK_WATCH_LIST:
        if (seated && may_list(guest))
            onlooker_send_list(guest, programme_for(guest), message->ask_watch_list.first);
        return true;
    case MSG_ASK_RECORDINGS:
    case MSG_FETCH_RECORDING:
        if (library->lend && (message->type == MSG_FETCH_RECORDING || may_list(guest)))
            library->lend(library->context, guest->id, message);
        return true;
    default:
        return false;
    }
}
