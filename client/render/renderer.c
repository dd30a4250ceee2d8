#include "client/render/renderer.h"

#include <stdlib.h>

#include "common/base/util.h"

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
