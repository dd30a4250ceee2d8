/* What all drawing shares: the player's look, the font and the models. */
#pragma once

#include "client/models/model.h"
#include "client/render/palette.h"
#include "client/render/text.h"

typedef struct {
    Look look; /* may be changed between any two calls */
    Font *font;
    Model models[TYPE_COUNT];
} Renderer;

/* NULL on failure, and SDL_GetError() says why. */
Renderer *renderer_create(void);
void renderer_destroy(Renderer *renderer);

static inline Colour renderer_ink(const Renderer *renderer, Ink ink)
{
    return look_ink(&renderer->look, ink);
}

/* The same canvas, with lines that glow if the theme's do. */
Canvas renderer_canvas(const Renderer *renderer, const Canvas *canvas);
