/* How well rollback hides a bad link, on simulated time: the share of shots confirmed, and how far
 * from its true place on a 1080p screen each ship in view is drawn.
 *
 *     bench_prediction [SEED [PILOTS]] */
#include <stdio.h>
#include <stdlib.h>

#include "common/base/util.h"
#include "tests/support/measure.h"
#include "tests/support/staleness_monitor.h"

enum {
    WARM_UP_SECONDS = 12,
    SECONDS = 60,
    HISTORY_TICKS = 64,
    SAMPLE_EVERY_TICKS = 8,
    OBSERVERS = 8,
    ENET_AND_SEAL_BYTES = 30,
    CONTACTS_MAX = 256,
    CROWD_SECONDS = 15,
    JITTER_MS = 20,
    LOSS_PERCENT = 5,
};

static const double FOCAL_PX = 1350; /* 1080 rows span 43.6 degrees */
static const double HALF_WIDTH_PX = 960, HALF_HEIGHT_PX = 540;

typedef struct {
    int pilots, seconds;
    double round_trip_ms;
    const char *error_goal, *bytes_goal, *confirmed_goal;
} Fight;

/* What a client drew on one tick, kept until the server reaches that tick. */
typedef struct {
    uint16_t tick;
    int count;
    struct {
        Slot slot;
        Vec3 seen;
    } ships[CONTACTS_MAX];
} Drawn;

typedef struct {
    double *values;
    size_t count;
    int oldest; /* blip, in ticks */
} Errors;

static void note_drawn(Drawn *drawn, SimClient *client)
{
    const ViewState *view_state = rollback_view_state(&client->timeline.rollback, 1);
    drawn->tick = (uint16_t)client->timeline.rollback.tick;
    drawn->count = 0;
    for (int i = 0; i < view_state->contact_count && drawn->count < CONTACTS_MAX; i++) {
        Vec3 at = view_state->contacts[i].pose.position;
        if (object_kind(view_state->contacts[i].type) == KIND_SHIP &&
            client->timeline.rollback.seat == SEAT_PILOT &&
            fabs(at.x) * FOCAL_PX < HALF_WIDTH_PX * at.z &&
            fabs(at.y) * FOCAL_PX < HALF_HEIGHT_PX * at.z) {
            drawn->ships[drawn->count].slot = view_state->contacts[i].slot;
            drawn->ships[drawn->count++].seen = at;
        }
    }
}

static void compare_with_truth(Errors *errors, const Drawn *drawn, const Viewpoint *viewpoint)
{
    const Scene *scene = viewpoint->scene;
    if (drawn->tick != (uint16_t)scene->tick || !viewpoint->own)
        return;
    for (int i = 0; i < drawn->count; i++) {
        const SceneObject *ship = &scene->objects[drawn->ships[i].slot];
        if (ship->serial == 0 || ship->wrecked)
            continue;
        Vec3 truth =
            frame_point_in(&scene->objects[viewpoint->ship].mover.pose, ship->mover.pose.position);
        double gap = vec_distance(vec_normalize(truth), vec_normalize(drawn->ships[i].seen));
        errors->values[errors->count++] = gap * FOCAL_PX;
    }
}

static Errors watch_fight(Sim *sim, int seconds)
{
    int ticks = seconds * TICKS_PER_SECOND;
    Errors errors = {
        allocate((size_t)ticks / SAMPLE_EVERY_TICKS * OBSERVERS * CONTACTS_MAX, sizeof(double)), 0,
        0};
    Drawn(*history)[HISTORY_TICKS] = allocate(OBSERVERS, sizeof *history);
    StalenessMonitor *monitors = allocate(OBSERVERS, sizeof *monitors);
    for (int i = 0; i < OBSERVERS; i++)
        staleness_monitor_attach(&monitors[i], sim->clients[i]);
    for (int tick = 0; tick < ticks; tick++) {
        sim_run(sim, 1);
        for (int i = 0; i < OBSERVERS; i++) {
            SimClient *client = sim->clients[i];
            staleness_monitor_update(&monitors[i]);
            Tick shown = client->timeline.rollback.tick;
            if (shown % SAMPLE_EVERY_TICKS == 0)
                note_drawn(&history[i][shown % HISTORY_TICKS], client);
            compare_with_truth(&errors, &history[i][sim->game->tick % HISTORY_TICKS],
                               &client->player->viewpoint);
        }
    }
    for (int i = 0; i < OBSERVERS; i++)
        errors.oldest = max_int(errors.oldest, (int)monitors[i].oldest_ticks);
    free(monitors);
    free(history);
    return errors;
}

static void report(const Sim *sim, const Fight *fight, Errors *errors)
{
    uint64_t bytes = sim->game->snapshots * ENET_AND_SEAL_BYTES;
    int pilots = fight->pilots;
    for (int i = 0; i < pilots; i++)
        bytes += sim->clients[i]->down.bytes;
    SimShots shots = sim_shots(sim);
    measure_row(measure_percentile(errors->values, errors->count, 95), "px", fight->error_goal,
                "At %g ms, %d pilots: error on screen, p95", fight->round_trip_ms, pilots);
    measure_row((double)bytes / pilots / (WARM_UP_SECONDS + fight->seconds), "B/s",
                fight->bytes_goal, "At %g ms, %d pilots: down", fight->round_trip_ms, pilots);
    measure_row(100.0 * (double)shots.confirmed / (double)shots.in_sights, "%",
                fight->confirmed_goal, "At %g ms, %d pilots: shots confirmed", fight->round_trip_ms,
                pilots);
    measure_row((double)errors->oldest / TICKS_PER_SECOND, "s", "<= 2",
                "At %g ms, %d pilots: oldest blip", fight->round_trip_ms, pilots);
}

static void measure(const Fight *fight, uint64_t seed)
{
    Settings settings = sim_settings(MODE_DEATHMATCH);
    settings.server.max_pilots = fight->pilots;
    Sim *sim = sim_create(&settings, seed);
    sim_join_fighters(sim, fight->pilots, (SimLink){fight->round_trip_ms, JITTER_MS, LOSS_PERCENT});
    for (int i = OBSERVERS; fight->pilots > CONTACTS_MAX && i < fight->pilots; i++)
        sim->clients[i]->thinner.limit = THINNER_OBJECTS_MAX;
    sim_run_seconds(sim, WARM_UP_SECONDS);
    Errors errors = watch_fight(sim, fight->seconds);
    report(sim, fight, &errors);
    free(errors.values);
    sim_destroy(sim);
}

int main(int argc, char **argv)
{
    const Fight fights[] = {{16, SECONDS, 150, "<= 4.5", "<= 3515", ">= 97"},
                            {64, SECONDS, 150, "<= 4.5", "<= 6435", ">= 97"},
                            {16, SECONDS, 500, "", "", ">= 97"},
                            {1000, CROWD_SECONDS, 150, "<= 5", "<= 14687", ">= 97"}};
    for (int i = 0; i < COUNT_OF(fights); i++)
        if (argc < 3 || strtol(argv[2], NULL, 10) == fights[i].pilots)
            measure(&fights[i], argc > 1 ? strtoull(argv[1], NULL, 10) : 1);
    return 0;
}
