/* The CPU time to draw one frame of a crowded fight in front of the sun, at 1080p.
 * Given a file name, it also saves the last frame there as a PNG. */
#include <SDL_error.h>
#include <stdio.h>
#include <stdlib.h>

#include "client/render/dashboard.h"
#include "client/render/space.h"
#include "common/base/rng.h"
#include "tests/support/measure.h"

enum { WIDTH = 1920, HEIGHT = 1080, FRAMES = 600, SHIPS = 64, BLASTS = 3 };

/* Somewhere that the front window shows. */
static Pose pose_in_view(Rng *rng)
{
    double z = rng_real(rng, 700, 7000);
    double x = z * rng_real(rng, -0.8, 0.8);
    double y = z * rng_real(rng, -0.35, 0.35);
    return pose_facing((Vec3){x, y, z}, rng_direction(rng), (Vec3){0, 1, 0});
}

static void stage_fight(Contact *contacts, Blast *blasts)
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
    contacts[SHIPS].pose.position = (Vec3){30000, 0, 90000};
    contacts[SHIPS + 1] = (Contact){.type = TYPE_PLANET_CRATER, .pose = POSE_ORIGIN, .name = ""};
    contacts[SHIPS + 1].pose.position = (Vec3){-60000, 0, 120000};
    for (int i = 0; i < BLASTS; i++)
        blasts[i] = (Blast){TYPE_COBRA_MK3, pose_in_view(&rng), 0.2 + i, i};
}

static void measure(const char *name, const Canvas *canvas, const Renderer *renderer)
{
    Contact contacts[SHIPS + 2];
    Blast blasts[BLASTS];
    stage_fight(contacts, blasts);
    ViewState view_state = {
        .viewer = POSE_ORIGIN,
        .aboard = true,
        .type = TYPE_COBRA_MK3,
        .handling = HANDLING_CLASSIC,
        .motion = {.speed = 120},
        .cockpit = {.lasers = {LASER_MILITARY}, .fore_shield = 200, .energy = 200, .missiles = 3},
        .firing = true,
        .contacts = contacts,
        .contact_count = SHIPS + 2,
        .blasts = blasts,
        .blast_count = BLASTS,
    };
    int split = HEIGHT - dashboard_height(WIDTH, HEIGHT);
    Canvas view = canvas_part(canvas, (Rect){0, 0, WIDTH, split});
    Canvas dashboard = canvas_part(canvas, (Rect){0, split, WIDTH, HEIGHT - split});

    double times_ms[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) {
        view_state.time_s = (double)frame / TICKS_PER_SECOND;
        for (int i = 0; i < SHIPS; i++)
            pose_turn(&contacts[i].pose, 0.02, 0.01);
        double start = measure_cpu_ms();
        space_draw(&view, renderer, &view_state, &(SpaceView){0});
        dashboard_draw(&dashboard, renderer, &view_state);
        times_ms[frame] = measure_cpu_ms() - start;
    }
    measure_row(measure_percentile(times_ms, FRAMES, 99), "ms", "<= 8",
                "Client frame at 1080p, 64 ships and the sun, p99: %s theme", name);
}

int main(int argc, char **argv)
{
    Renderer *renderer = renderer_create();
    bool ok = renderer;
    Canvas canvas = canvas_create(WIDTH, HEIGHT);
    if (ok) {
        renderer->style.theme = THEME_PHOSPHOR;
        measure("phosphor", &canvas, renderer);
        renderer->style.theme = THEME_COLOUR;
        measure("colour", &canvas, renderer);
        ok = argc < 2 || canvas_save_png(&canvas, argv[1]);
    }
    if (!ok)
        fprintf(stderr, "bench_frame: %s\n", SDL_GetError());
    canvas_destroy(&canvas);
    renderer_destroy(renderer);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
