#include "client/screens/core/stack.h"

#include <assert.h>
#include <stdlib.h>

#include "common/base/util.h"

/* The index in `open` of the screen that is `depth` below the top, or -1. */
static int index_at(const ScreenStack *screens, int depth)
{
    for (int i = screens->count - 1; i >= 0; i--)
        if (!screens->open[i].closed && depth-- == 0)
            return i;
    return -1;
}

static OpenScreen *top_of(ScreenStack *screens)
{
    int index = index_at(screens, 0);
    assert(index >= 0);
    return &screens->open[index];
}

static void append(ScreenStack *screens, OpenScreen open)
{
    assert(screens->count < OPEN_SCREENS_MAX);
    screens->open[screens->count++] = open;
}

void *screens_push(ScreenStack *screens, const Screen *screen)
{
    void *state = screen->state_size ? allocate(1, screen->state_size) : NULL;
    append(screens, (OpenScreen){.screen = screen, .state = state});
    if (screen->open)
        screen->open(screens->context, state);
    return state;
}

void screens_pop(ScreenStack *screens)
{
    OpenScreen *top = top_of(screens);
    top->closed = true;
    if (top->screen->close)
        top->screen->close(screens->context, top->state);
}

void screens_replace(ScreenStack *screens, const Screen *screen)
{
    screens_pop(screens);
    screens_push(screens, screen);
}

void screens_pop_to(ScreenStack *screens, int kept)
{
    while (screens_at(screens, kept))
        screens_pop(screens);
}

void screens_set_home(ScreenStack *screens, const Screen *home)
{
    if (screens_home(screens) == home)
        return;
    OpenScreen kept = {0};
    if (screens_at(screens, 0) && top_of(screens)->screen->outlasts_home) {
        OpenScreen *top = top_of(screens);
        kept = *top;
        *top = (OpenScreen){.closed = true};
    }
    screens_pop_to(screens, 0);
    screens_push(screens, home);
    if (kept.screen)
        append(screens, kept);
}

void screens_sweep(ScreenStack *screens)
{
    int kept = 0;
    for (int i = 0; i < screens->count; i++) {
        if (screens->open[i].closed)
            free(screens->open[i].state);
        else
            screens->open[kept++] = screens->open[i];
    }
    screens->count = kept;
}

const OpenScreen *screens_at(const ScreenStack *screens, int depth)
{
    int index = index_at(screens, depth);
    return index < 0 ? NULL : &screens->open[index];
}

UiState *screens_top_memory(ScreenStack *screens)
{
    return &top_of(screens)->memory;
}

const Screen *screens_home(const ScreenStack *screens)
{
    for (int i = 0; i < screens->count; i++)
        if (!screens->open[i].closed)
            return screens->open[i].screen;
    return NULL;
}

bool screens_contain(const ScreenStack *screens, const Screen *screen)
{
    for (int i = 0; i < screens->count; i++)
        if (!screens->open[i].closed && screens->open[i].screen == screen)
            return true;
    return false;
}
