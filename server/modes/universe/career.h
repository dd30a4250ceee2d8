/* The universe's own state: a Career for each commander in play, and a Region for each place where
 * somebody is flying.
 *
 * Any rule may change `pilot.commander`. The save queue notices, saves it and then shows it to its
 * pilot; news of the change waits for the same commit if it is sent with career_send_after_commit.
 */
#pragma once

#include "common/base/rate_limit.h"
#include "server/core/mode.h"
#include "server/modes/universe/community_state.h"
#include "server/modes/universe/scenario.h"
#include "server/modes/universe/shared_cache.h"
#include "server/modes/universe/wing_state.h"
#include "server/modes/universe/work_state.h"

/* One occupied system, or the witchspace outside one. */
typedef struct {
    SystemId system;
    bool witchspace;
    Bubble *bubble;
    Scene scene;
    int pilot_count;
    EventSite site;
} Region;

typedef struct {
    Message *items;
    int count, capacity;
} MessageQueue;

/* A docked pilot's request that has been met, and is taken back if it cannot be saved. */
typedef struct {
    bool open, in_batch;
    Commander before;
    SavedGame saved_game_before;
    Message success, failure; /* one of them is the answer */
} PendingChange;

typedef struct Universe Universe;

/* A pilot's `player->mode_data`. It outlasts the player until its last change has been committed.
 */
typedef struct Career {
    Universe *universe;
    Player *player; /* NULL once they have gone */
    PublicKey key;
    Pilot pilot;             /* its id is the player's */
    Region *region;          /* NULL unless their ship or its wreck is in space */
    Whereabouts whereabouts; /* how their ship will next be put into space */
    PilotId follows;         /* their next jump ends beside this pilot, misjump or not */
    MessageQueue requests;   /* not yet served */
    Tick next_list_tick;     /* no list is drawn up for them before this */
    bool awaits_leaderboard; /* the store is reading one for them */
    WingState wing;
    CommunityState community;
    WorkState work;
    SavedGame saved_game;
    void *scenario_state; /* NULL unless the scenario is scripting them */
    Blow last_blow;       /* that killed them, for the kill feed */

    /* These two belong to server/cluster. */
    Presence announced; /* to the other nodes */
    bool handed_over;   /* their player has left for another node, and so is still online */

    /* The rest belongs to the save queue. */
    Commander committed;
    LeaderboardRow leaderboard_row;
    bool urgent; /* to be saved at once, changed or not */
    bool in_batch;
    int batch_index;
    bool never_saved;
    Registration registration_sent; /* in the batch that is being saved */
    uint64_t lookups_before_commit; /* how many logins had been started at their last commit */
    MessageQueue held;              /* until their commit */
    int held_for_batch;             /* how many of them wait for the batch that is out */
    PendingChange pending_change;
} Career;

typedef struct {
    SaveBatch batch;
    bool batch_out; /* it is being saved */
    uint64_t batches_answered;
    int batch_capacity;
    SharedChange *changes; /* for the next batch */
    int change_count, change_capacity;
    bool refresh_due; /* the next batch reads the shared state, even if it changes none */
    Tick submitted;
    bool failing; /* the last save failed */
} SaveQueue;

struct Universe {
    Game *game;
    const UniverseScenario *scenario; /* may be NULL */
    Career **careers;                 /* in rising order of their pilots' ids */
    int career_count, career_capacity;
    Region **regions;
    int region_count, region_capacity;
    SaveQueue save_queue;
    MsgRules rules;       /* as last told */
    HardRules hard_rules; /* as last told */
    CommunityRules community_rules;
    SharedCache shared;
    int next_reach_check;    /* whose turn it is, in galaxy_events.c */
    MsgPlayRules play_rules; /* as last told */
    bool paused;
    double enrolments_full_at_s[ORIGIN_COUNT]; /* rate limits, by the calendar */
};

/* NULL for a spectator. */
static inline Career *career_of(const Player *player)
{
    return player->spectator ? NULL : player->mode_data;
}

/* The scene that they are in, or NULL while they are docked or between systems. */
static inline const Scene *career_scene(const Career *career)
{
    return career->region ? &career->region->scene : NULL;
}

/* NULL if that pilot has gone. */
Career *career_find(const Universe *universe, PilotId id);

/* NULL unless that commander is in memory, which they may be after their player has gone. */
Career *career_find_key(const Universe *universe, const PublicKey *key);

/* Sends a message once the commander, as they now are, has been committed. */
void career_send_after_commit(Career *career, const Message *message);

/* Sends a message now, unless they have gone. */
void career_send(const Career *career, const Message *message);

/* The same, unless it is the message that `digest` remembers. A digest of 0 remembers none. */
void career_send_if_changed(const Career *career, const Message *message, uint64_t *digest);

void career_notify(const Career *career, Notice notice);

/* Their ship, if it is in space and not doomed. */
Object *career_live_ship(const Career *career);

/* Sends them their commander as last committed. */
void career_send_commander(Career *career);

/* The calendar, which unlike the tick goes on while the server is empty or stopped. */
int64_t universe_now_s(const Universe *universe);

/* The market that a station would have for somebody who docked now. */
MarketDraw universe_market(const Universe *universe, SystemId system);

void message_queue_push(MessageQueue *queue, const Message *message);
/* Takes the oldest `count` off it. */
void message_queue_drop(MessageQueue *queue, int count);
