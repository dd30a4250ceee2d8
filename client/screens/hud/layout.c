#include "client/screens/hud/layout.h"

#include <assert.h>
#include <stdio.h>

#include "client/render/dashboard.h"
#include "common/base/util.h"

/* Shares of the view's width. The side columns end before the docking aid's dial begins. */
enum { COLUMN_PERCENT = 35, CORNER_PERCENT = 26 };

void hud_draw_view(Hud *hud, Rect area, const ViewState *view_state, SpaceView view)
{
    assert(hud->view_count < HUD_VIEWS_MAX);
    Canvas window = canvas_part(&hud->ui->canvas, area);
    view.labels_later = true;
    space_draw(&window, hud->ui->renderer, view_state, &view);
    Occupancy taken = space_occupancy(&window, hud->ui->renderer, view_state, &view);
    occupancy_merge(&hud->taken, &taken, area.x, area.y);
    hud->views[hud->view_count++] = (HudView){area, view_state, view};
}

void hud_draw_cockpit(Hud *hud, const ViewState *view_state, const SpaceView *view)
{
    Ui *ui = hud->ui;
    int width = ui->canvas.width, panel = dashboard_height(width, ui->canvas.height);
    ui->area = (Rect){0, 0, width, ui->canvas.height - panel};
    if (view)
        hud_draw_view(hud, ui->area, view_state, *view);
    Canvas dashboard = canvas_part(&ui->canvas, (Rect){0, ui->area.height, width, panel});
    dashboard_draw(&dashboard, ui->renderer, view_state);
}

void hud_lay_out(Hud *hud)
{
    Ui *ui = hud->ui;
    hud_inset(ui);
    Rect view = ui->area;
    ui->footer = ui_cut_bottom(ui, 1);
    occupancy_reserve(&hud->taken, ui->footer);
    Rect all = ui->area;
    ui->area = view;

    int column = all.width * COLUMN_PERCENT / 100, corner = all.width * CORNER_PERCENT / 100;
    int right = all.x + all.width, upper = view.height / 2;
    hud->free[HUD_LEFT] = hud->free[HUD_BOTTOM_LEFT] = (Rect){all.x, all.y, column, all.height};
    hud->free[HUD_RIGHT] = (Rect){right - column, all.y, column, all.height};
    hud->free[HUD_BOTTOM_RIGHT] = (Rect){right - corner, all.y, corner, all.height};
    hud->free[HUD_TOP] = (Rect){all.x, all.y, all.width, upper};
    int aside = corner + ui->cell_width;
    hud->free[HUD_BOTTOM] =
        (Rect){all.x + aside, all.y + upper, all.width - 2 * aside, all.height - upper};
}

static Align align_of(HudPlace place)
{
    return place == HUD_LEFT || place == HUD_BOTTOM_LEFT ? ALIGN_LEFT
           : place == HUD_TOP || place == HUD_BOTTOM     ? ALIGN_CENTRE
                                                         : ALIGN_RIGHT;
}

static bool grows_up(HudPlace place)
{
    return place >= HUD_BOTTOM_LEFT;
}

/* Where the place's next box would go if nothing were in its way. */
static Rect next_box(const Hud *hud, HudPlace place, int width, int height)
{
    Rect room = hud->free[place];
    return (Rect){room.x + align_offset(align_of(place), room.width - width),
                  grows_up(place) ? room.y + room.height - height : room.y, width, height};
}

static Rect reserve(Hud *hud, HudPlace place, Rect box)
{
    Rect *room = &hud->free[place];
    int bottom = grows_up(place) ? box.y : room->y + room->height;
    room->y = grows_up(place) ? room->y : box.y + box.height;
    room->height = bottom - room->y;
    occupancy_reserve(&hud->taken, box);
    return box;
}

static Rect take_in(Hud *hud, HudPlace place, int width, int height)
{
    Rect box = next_box(hud, place, min_int(width, hud->free[place].width), height);
    for (const Rect *obstacle; (obstacle = occupancy_obstacle(&hud->taken, box));)
        box.y = grows_up(place) ? obstacle->y - height : obstacle->y + obstacle->height;
    return rect_contains(hud->free[place], box) ? reserve(hud, place, box) : (Rect){0};
}

static HudPlace stand_in(HudPlace place)
{
    return place == HUD_TOP ? HUD_BOTTOM : place == HUD_BOTTOM ? HUD_TOP : place;
}

Rect hud_take(Hud *hud, HudPlace place, int width, int height)
{
    Rect box = take_in(hud, place, width, height);
    return box.height > 0 ? box : take_in(hud, stand_in(place), width, height);
}

Rect hud_take_panel(Hud *hud, int width, int height)
{
    return reserve(hud, HUD_TOP, next_box(hud, HUD_TOP, width, height));
}

/* Wraps text to `width`, and returns the size of the block. If `box` is given, draws it there. */
static Rect wrap(const Ui *ui, int width, TextStyle style, const char *text, const Rect *box)
{
    int pitch = style.size * ui->cell_height / ui->text_size;
    Rect block = {0};
    for (const char *rest = text; *rest; block.height += pitch) {
        char line[UI_TEXT_SIZE];
        const char *start = rest;
        int length = ui_wrap(&rest, width / max_int(text_advance(style.size), 1));
        snprintf(line, sizeof line, "%.*s", length, start);
        block.width = max_int(block.width, min_int(text_width(style.size, line), width));
        if (box)
            hud_print_styled(ui, (Rect){box->x, box->y + block.height, box->width, pitch}, style,
                             line);
    }
    return block;
}

int hud_text_height(const Hud *hud, HudPlace place, HudSize size, const char *text)
{
    TextStyle style = {.size = hud_text_size(hud->ui, size)};
    return wrap(hud->ui, hud->free[place].width, style, text, NULL).height;
}

static bool write_in(Hud *hud, HudPlace place, TextStyle style, const char *text)
{
    int width = hud->free[place].width;
    Rect block = wrap(hud->ui, width, style, text, NULL);
    Rect box = take_in(hud, place, block.width, block.height);
    if (box.height > 0)
        wrap(hud->ui, width, style, text, &box);
    return box.height > 0;
}

bool hud_write(Hud *hud, HudPlace place, HudSize size, Colour colour, const char *text)
{
    TextStyle style = {hud_text_size(hud->ui, size), colour, align_of(place)};
    return !*text || colour_weight(colour) == 0 || write_in(hud, place, style, text) ||
           write_in(hud, stand_in(place), style, text);
}

void hud_headline(Hud *hud, Colour colour, const char *headline, const char *detail)
{
    const Ui *ui = hud->ui;
    if (!*headline)
        return;
    Colour faded = colour_fade(ui_ink(ui, INK_TEXT), (double)colour_weight(colour) / WEIGHT_OPAQUE);
    int detail_height = *detail ? ui->cell_height : 0;
    const HudSize sizes[] = {HUD_LARGE, HUD_NORMAL};
    Rect box = {0};
    for (int i = 0; i < COUNT_OF(sizes) && box.height == 0; i++) {
        int size = hud_text_size(ui, sizes[i]), height = size * ui->cell_height / ui->text_size;
        int width = max_int(text_width(size, headline), text_width(ui->text_size, detail));
        box = hud_take(hud, HUD_TOP, width, height + detail_height);
        if (box.height == 0)
            continue;
        hud_print(ui, (Rect){box.x, box.y, box.width, height}, sizes[i], colour, ALIGN_CENTRE,
                  headline);
        hud_print(ui, (Rect){box.x, box.y + height, box.width, detail_height}, HUD_NORMAL, faded,
                  ALIGN_CENTRE, detail);
    }
}

void hud_write_notice(Hud *hud, const TimedText *notice)
{
    double opacity = timed_text_opacity(notice, hud->ui->time_s, NOTICE_SECONDS);
    hud_write(hud, HUD_BOTTOM, HUD_NORMAL, colour_fade(ui_ink(hud->ui, INK_CAUTION), opacity),
              notice->text);
}

void hud_draw_labels(Hud *hud)
{
    for (const HudView *view = hud->views; view < hud->views + hud->view_count; view++) {
        Canvas window = canvas_part(&hud->ui->canvas, view->area);
        Occupancy taken = {0};
        occupancy_merge(&taken, &hud->taken, -view->area.x, -view->area.y);
        space_draw_labels(&window, hud->ui->renderer, view->view_state, &view->view, &taken);
    }
}
