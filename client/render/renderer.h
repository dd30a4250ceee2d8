/* The resources that all drawing shares: the player's display style, the font and the models. */
#pragma once

#include "client/models/model.h"
#include "client/render/palette.h"
#include "client/render/surface.h"
#include "client/render/text.h"

enum { STAR_COUNT = 2400 };

typedef struct {
    DisplayStyle style; /* may be changed between any two calls */
    Font *font;
    SurfaceCache *surfaces;
    Model models[TYPE_COUNT];
    Vec3 stars[STAR_COUNT]; /* directions in a system's frame, faintest first */
} Renderer;

/* NULL on failure, and SDL_GetError() says why. */
Renderer *renderer_create(void);
void renderer_destroy(Renderer *renderer);

static inline Colour renderer_ink(const Renderer *renderer, Ink ink)
{
    return style_ink(&renderer->style, ink);
}

/* Returns the same canvas, with glowing lines if the theme has them. */
Canvas renderer_canvas(const Renderer *renderer, const Canvas *canvas);
