/* The CPU time to draw one frame at 1080p of a crowded fight, under fire and with the target panel,
 * in front of each costly backdrop. Given a folder, it also saves the last frame of each there as a
 * PNG. */
#include <SDL_error.h>
#include <stdio.h>
#include <stdlib.h>

#include "client/screens/hud/target_panel.h"
#include "common/base/rng.h"
#include "common/base/util.h"
#include "tests/support/measure.h"

enum { WIDTH = 1920, HEIGHT = 1080, FRAMES = 300, SHIPS = 64, BODIES = 3, BLASTS = 3 };

typedef struct {
    const char *name;
    Vec3 sun, planet, station;
    uint8_t system;
} Backdrop;

static const Backdrop BACKDROPS[] = {
    {"sun-and-planet", {30000, 0, 90000}, {-60000, 0, 120000}, {0, 0, -9000}, 7},
    {"skimming", {0, -16000, 27000}, {0, 0, -400000}, {0, 0, -9000}, 7},
    {"oceans", {-500000, 90000, -200000}, {6000, -4000, 48000}, {0, 0, -9000}, 7},
    {"rings", {-500000, 90000, -200000}, {6000, -4000, 52000}, {0, 0, -9000}, 3},
    {"slot", {30000, 0, 300000}, {0, 0, -48000}, {22, -12, 400}, 7},
};

/* Somewhere that the front window shows. */
static Pose pose_in_view(Rng *rng)
{
    double z = rng_real(rng, 700, 7000);
    double x = z * rng_real(rng, -0.8, 0.8);
    double y = z * rng_real(rng, -0.35, 0.35);
    return pose_facing((Vec3){x, y, z}, rng_direction(rng), (Vec3){0, 1, 0});
}

static void stage_fight(const Backdrop *backdrop, Contact *contacts, Blast *blasts)
{
    Rng rng = {1};
    for (int i = 0; i < SHIPS; i++)
        contacts[i] = (Contact){
            .slot = (Slot)(i + 1),
            .type = rng_between(&rng, TYPE_VIPER, TYPE_THARGOID),
            .pose = pose_in_view(&rng),
            .speed = 400,
            .marks = MARK_PILOT | MARK_HOSTILE | (i % 8 ? 0 : MARK_FIRING),
            .name = "Jameson",
        };
    contacts[SHIPS] = (Contact){.type = TYPE_SUN, .pose = POSE_ORIGIN, .name = ""};
    contacts[SHIPS].pose.position = backdrop->sun;
    contacts[SHIPS + 1] = (Contact){.type = TYPE_PLANET_CRATER, .pose = POSE_ORIGIN, .name = ""};
    contacts[SHIPS + 1].pose.position = backdrop->planet;
    contacts[SHIPS + 2] =
        (Contact){.slot = SHIPS + 1,
                  .type = TYPE_CORIOLIS,
                  .name = "",
                  .pose = pose_facing(backdrop->station, (Vec3){0.1, 0, -1}, (Vec3){1, 0.2, 0})};
    for (int i = 0; i < BLASTS; i++)
        blasts[i] = (Blast){TYPE_COBRA_MK3, pose_in_view(&rng), 0.2 + i, i};
}

/* As many ships as can be read are nearly destroyed, and so shed the most. */
static Sensors stage_sensors(const Contact *contacts)
{
    Sensors sensors = {.hit_from = {-20, 10, -20}, .reading_count = SHIP_READINGS_MAX};
    for (int i = 0; i < SHIP_READINGS_MAX; i++)
        sensors.readings[i] =
            (ShipReading){contacts[i].slot, contacts[i].type, STANDING_FUGITIVE, 0, 2};
    return sensors;
}

static void draw_frame(const Canvas *canvas, const Renderer *renderer, const ViewState *view_state,
                       DamageFlash *damage)
{
    Ui ui = {.canvas = *canvas, .renderer = renderer, .inactive = true};
    ui_begin(&ui);
    Hud hud = {.ui = &ui};
    SpaceView view = {.damage = damage, .target = view_state->contacts};
    hud_draw_cockpit(&hud, view_state, &view);
    hud_lay_out(&hud);
    hud_headline(&hud, COLOUR_WHITE, "RIGHT ON, COMMANDER!", "You are now rated Deadly.");
    target_panel_draw(&hud, view_state, view.target);
    for (int i = 0; i < KILL_FEED_LINES; i++)
        hud_write(&hud, HUD_RIGHT, HUD_SMALL, COLOUR_WHITE, "Jameson destroyed Blake");
    hud_draw_labels(&hud);
    canvas_flush(canvas);
}

static void measure(const Backdrop *backdrop, const Canvas *canvas, const Renderer *renderer)
{
    Contact contacts[SHIPS + BODIES];
    Blast blasts[BLASTS];
    stage_fight(backdrop, contacts, blasts);
    ViewState view_state = {
        .viewer = POSE_ORIGIN,
        .system = {0, backdrop->system},
        .aboard = true,
        .type = TYPE_COBRA_MK3,
        .handling = HANDLING_CLASSIC,
        .motion = {.speed = 120},
        .cockpit = {.lasers = {LASER_MILITARY}, .fore_shield = 200, .energy = 200, .missiles = 3},
        .sensors = stage_sensors(contacts),
        .firing = true,
        .contacts = contacts,
        .contact_count = SHIPS + BODIES,
        .blasts = blasts,
        .blast_count = BLASTS,
    };
    DamageFlash damage = {0};

    double times_ms[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) {
        view_state.time_s = (double)frame / TICKS_PER_SECOND;
        for (int i = 0; i < SHIPS; i++)
            pose_turn(&contacts[i].pose, 0.02, 0.01);
        view_state.cockpit.fore_shield--;
        view_state.sensors.hits_taken++;
        double start = measure_cpu_ms();
        draw_frame(canvas, renderer, &view_state, &damage);
        times_ms[frame] = measure_cpu_ms() - start;
    }
    measure_row(measure_percentile(times_ms, FRAMES, 99), "ms", "<= 6",
                "Client frame at 1080p, 64 ships, p99: %s, %s theme", backdrop->name,
                renderer->style.theme == THEME_PHOSPHOR ? "phosphor" : "colour");
}

int main(int argc, char **argv)
{
    Renderer *renderer = renderer_create();
    bool ok = renderer;
    Canvas canvas = canvas_create(WIDTH, HEIGHT);
    for (int i = 0; ok && i < COUNT_OF(BACKDROPS); i++) {
        char path[FILENAME_MAX];
        renderer->style.theme = THEME_PHOSPHOR;
        measure(&BACKDROPS[i], &canvas, renderer);
        renderer->style.theme = THEME_COLOUR;
        measure(&BACKDROPS[i], &canvas, renderer);
        snprintf(path, sizeof path, "%s/%s.png", argc > 1 ? argv[1] : "", BACKDROPS[i].name);
        ok = argc < 2 || canvas_save_png(&canvas, path);
    }
    if (!ok)
        fprintf(stderr, "bench_frame: %s\n", SDL_GetError());
    canvas_destroy(&canvas);
    renderer_destroy(renderer);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
