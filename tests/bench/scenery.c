/* The CPU time of the first frame in a new system, which has to trace the planet's surface. Given a
 * folder, it also saves two contact sheets there: planets.png and suns.png. */
#include <SDL_error.h>
#include <stdio.h>
#include <stdlib.h>

#include "client/render/space.h"
#include "common/base/util.h"
#include "common/rules/galaxy/layout.h"
#include "tests/support/measure.h"

enum { SIDE = 4, CELL_WIDTH = 480, CELL_HEIGHT = 300, NAME_PIXELS = 20, SYSTEMS_TIMED = 64 };

static Canvas cell_of(const Canvas *sheet, int cell)
{
    return canvas_part(sheet, (Rect){cell % SIDE * CELL_WIDTH, cell / SIDE * CELL_HEIGHT,
                                     CELL_WIDTH, CELL_HEIGHT});
}

static void draw_planet(const Canvas *cell, const Renderer *renderer, SystemId system)
{
    canvas_clear(cell);
    space_draw_portrait(cell, renderer, system, 0);
    text_draw(cell, renderer->font, NAME_PIXELS, NAME_PIXELS / 2,
              (TextStyle){NAME_PIXELS, renderer_ink(renderer, INK_DIM), ALIGN_LEFT},
              system_at(system).name);
}

/* Each column is nearer than the last, and the last is skimming. */
static void draw_sun(const Canvas *cell, const Renderer *renderer, SystemId system)
{
    static const Vec3 RADII_AWAY[SIDE] = {{0, 0, 10}, {0, 0, 4}, {0.5, -0.6, 2}, {0, -0.9, 0.85}};
    Contact sun = {.type = TYPE_SUN, .pose = POSE_ORIGIN, .name = ""};
    sun.pose.position = vec_scale(RADII_AWAY[system.index % SIDE], BODY_RADIUS);
    ViewState view_state = {
        .viewer = POSE_ORIGIN, .system = system, .contacts = &sun, .contact_count = 1};
    space_draw(cell, renderer, &view_state, &(SpaceView){.bare = true});
}

static bool save_sheet(const Canvas *sheet, const Renderer *renderer, const char *folder,
                       const char *name, void (*draw)(const Canvas *, const Renderer *, SystemId))
{
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%s/%s.png", folder, name);
    for (int i = 0; i < SIDE * SIDE; i++) {
        Canvas cell = cell_of(sheet, i);
        draw(&cell, renderer, (SystemId){0, (uint8_t)i});
    }
    return canvas_save_png(sheet, path);
}

static void measure(const Renderer *renderer)
{
    double times_ms[SYSTEMS_TIMED];
    Canvas speck = canvas_create(1, 1);
    for (int i = 0; i < SYSTEMS_TIMED; i++) {
        double start = measure_cpu_ms();
        space_draw_portrait(&speck, renderer, (SystemId){0, (uint8_t)i}, 0);
        times_ms[i] = measure_cpu_ms() - start;
    }
    canvas_destroy(&speck);
    measure_row(measure_percentile(times_ms, SYSTEMS_TIMED, 95), "ms", "<= 3",
                "Tracing a new planet's surface, p95");
}

int main(int argc, char **argv)
{
    Renderer *renderer = renderer_create();
    Canvas sheet = canvas_create(SIDE * CELL_WIDTH, SIDE * CELL_HEIGHT);
    if (renderer)
        measure(renderer);
    bool ok =
        renderer && (argc < 2 || (save_sheet(&sheet, renderer, argv[1], "planets", draw_planet) &&
                                  save_sheet(&sheet, renderer, argv[1], "suns", draw_sun)));
    if (!ok)
        fprintf(stderr, "bench_scenery: %s\n", SDL_GetError());
    canvas_destroy(&sheet);
    renderer_destroy(renderer);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
