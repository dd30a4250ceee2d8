#include "client/render/renderer.h"

#include <stdlib.h>

#include "common/base/rng.h"
#include "common/base/util.h"

enum { STAR_SEED = 1984 };

Renderer *renderer_create(void)
{
    Font *font = font_open();
    if (!font)
        return NULL;
    Renderer *renderer = allocate(1, sizeof *renderer);
    renderer->font = font;
    renderer->surfaces = allocate(1, sizeof *renderer->surfaces);
    for (ObjectType type = 0; type < TYPE_COUNT; type++)
        if (object_has_model(type))
            model_build(&renderer->models[type], type);
    Rng rng = {STAR_SEED};
    for (int i = 0; i < STAR_COUNT; i++)
        renderer->stars[i] = rng_direction(&rng);
    return renderer;
}

void renderer_destroy(Renderer *renderer)
{
    if (!renderer)
        return;
    font_close(renderer->font);
    surface_cache_clear(renderer->surfaces);
    free(renderer->surfaces);
    free(renderer);
}

Canvas renderer_canvas(const Renderer *renderer, const Canvas *canvas)
{
    Canvas styled = *canvas;
    styled.glow = renderer->style.theme == THEME_PHOSPHOR;
    return styled;
}
