#include "client/render/gauges.h"

#include <stdio.h>
#include <string.h>

#include "common/base/util.h"

enum { LABEL_COLUMNS = 8, BAR_STEPS = 16, MISSILE_CELLS = 4 };

/* A number at the end of a label is brighter than the word before it. */
static void draw_label(const Gauges *gauges, int x, int y, TextStyle style, const char *label)
{
    char word[LABEL_COLUMNS + 1];
    const char *number = label + strcspn(label, "0123456789");
    snprintf(word, sizeof word, "%.*s", (int)(number - label), label);
    text_draw(&gauges->canvas, gauges->renderer->font, x, y, style, word);
    style.colour = renderer_ink(gauges->renderer, INK_TEXT);
    text_draw(&gauges->canvas, gauges->renderer->font, x + text_width(style.size, word), y, style,
              number);
}

/* Writes the next row's label, and returns the room that is left for its gauge. */
static Canvas start_row(Gauges *gauges, const char *label, bool alarm)
{
    const Canvas *canvas = &gauges->canvas;
    const Renderer *renderer = gauges->renderer;
    int pitch = canvas->height / GAUGE_ROWS;
    int top = canvas->height % GAUGE_ROWS / 2 + pitch * gauges->row++;
    int size = text_size_to_fit(max_int(pitch * 2 / 3, min_int(pitch, 14)), LABEL_COLUMNS,
                                canvas->width * 2 / 5);
    int advance = text_advance(size);
    int label_width = (LABEL_COLUMNS + 1) * advance;
    int inset = pitch / 5;

    TextStyle style = {size, renderer_ink(renderer, INK_DIM), ALIGN_LEFT};
    int x = gauges->labels_right ? canvas->width - label_width + advance : label_width - advance;
    int y = top + (pitch - size) / 2;
    if (alarm && label[0]) {
        int width = text_width(size, label);
        canvas_fill(canvas, (Rect){(gauges->labels_right ? x : x - width) - 1, y, width + 2, size},
                    renderer_ink(renderer, INK_WARNING));
        style.colour = COLOUR_BLACK;
    }
    draw_label(gauges, gauges->labels_right ? x : x - text_width(size, label), y, style, label);
    return canvas_part(canvas, (Rect){gauges->labels_right ? 0 : label_width, top + inset,
                                      canvas->width - label_width, pitch - 2 * inset});
}

static void draw_track(const Gauges *gauges, const Canvas *track)
{
    canvas_fill(track, canvas_bounds(track),
                colour_mix(COLOUR_BLACK, renderer_ink(gauges->renderer, INK_FAINT), 0.6));
}

void gauges_bar(Gauges *gauges, const char *label, double share, bool alarm)
{
    Canvas track = start_row(gauges, label, alarm);
    draw_track(gauges, &track);
    int length = share > 0 ? (int)ceil(fmin(share, 1) * track.width) : 0;
    canvas_fill(&track, (Rect){0, 0, length, track.height},
                renderer_ink(gauges->renderer, alarm ? INK_WARNING : gauges->ink));
    for (int step = 1; step < BAR_STEPS; step++)
        canvas_fill(&track, (Rect){track.width * step / BAR_STEPS, 0, (int)track.pen, track.height},
                    colour_fade(COLOUR_BLACK, step % 4 ? 0.25 : 0.7));
}

static void draw_marker(const Gauges *gauges, const Canvas *track, double share)
{
    draw_track(gauges, track);
    canvas_fill(track, (Rect){track->width / 2, 0, (int)track->pen, track->height},
                renderer_ink(gauges->renderer, INK_DIM));
    int width = max_int(track->width / 28, 3);
    double place = (1 + fmax(fmin(share, 1), -1)) / 2;
    canvas_fill(track, (Rect){(int)lround(place * (track->width - width)), 0, width, track->height},
                renderer_ink(gauges->renderer, gauges->ink));
}

void gauges_marker(Gauges *gauges, const char *label, double share)
{
    Canvas track = start_row(gauges, label, false);
    draw_marker(gauges, &track, share);
}

void gauges_markers(Gauges *gauges, const char *label, double upper_share, double lower_share)
{
    Canvas track = start_row(gauges, label, false);
    int half = (track.height - 1) / 2;
    Canvas upper = canvas_part(&track, (Rect){0, 0, track.width, half});
    Canvas lower = canvas_part(&track, (Rect){0, track.height - half, track.width, half});
    draw_marker(gauges, &upper, upper_share);
    draw_marker(gauges, &lower, lower_share);
}

/* The next missile to be fired is drawn hollow while it seeks a target. */
void gauges_missiles(Gauges *gauges, const Cockpit *cockpit)
{
    static const Ink inks[] = {[MISSILE_STOWED] = INK_GOOD,
                               [MISSILE_SEEKING] = INK_CAUTION,
                               [MISSILE_LOCKED] = INK_WARNING};
    bool armed = cockpit->missiles > 0 && cockpit->missile_state != MISSILE_STOWED;
    bool locked = armed && cockpit->missile_state == MISSILE_LOCKED;
    char count[16];
    snprintf(count, sizeof count, "MSL %d", cockpit->missiles);
    Canvas track = start_row(gauges, locked ? "LOCKED" : armed ? "ARMED" : count, locked);

    int lit = min_int(cockpit->missiles, MISSILE_CELLS);
    double pitch = (double)track.width / MISSILE_CELLS;
    for (int cell = 0; cell < MISSILE_CELLS; cell++) {
        MissileState state = cell == lit - 1 ? cockpit->missile_state : MISSILE_STOWED;
        Colour colour = renderer_ink(gauges->renderer, cell < lit ? inks[state] : INK_FAINT);
        double tail = cell * pitch + track.pen;
        double tip = tail + 0.8 * pitch;
        double shoulder = tip - 0.25 * pitch;
        double bottom = track.height - track.pen;
        Point outline[] = {{tail, track.pen},
                           {shoulder, track.pen},
                           {tip, track.height / 2.0},
                           {shoulder, bottom},
                           {tail, bottom}};
        if (cell < lit && state != MISSILE_SEEKING)
            canvas_fill_convex(&track, outline, COUNT_OF(outline), colour);
        canvas_polygon(&track, outline, COUNT_OF(outline), colour);
    }
}
