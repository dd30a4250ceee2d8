#include "client/screens/hud/hud.h"

#include "client/render/dashboard.h"
#include "common/base/util.h"

void hud_print(const Ui *ui, Rect box, HudSize size, Colour colour, Align align, const char *text)
{
    if (!*text)
        return;
    int height = text_size_to_fit(ui->text_size * (int)size / HUD_NORMAL, (int)SDL_utf8strlen(text),
                                  box.width);
    int width = text_width(height, text), spare = box.width - width;
    Rect line = {box.x + (align == ALIGN_LEFT     ? 0
                          : align == ALIGN_CENTRE ? spare / 2
                                                  : spare),
                 box.y + (box.height - height) / 2, width, height};
    /* A dark box keeps the text readable against a sun, and cannot be seen against space. */
    canvas_fill(&ui->canvas, line, colour_fade(COLOUR_BLACK, 0.75 * colour_weight(colour) / 256));
    text_draw(&ui->canvas, ui->renderer->font, line.x, line.y,
              (TextStyle){height, colour, ALIGN_LEFT}, text);
}

void hud_banner(const ViewState *view_state, const ScreenStack *screens, const Ui *ui, Ink ink,
                double opacity, const char *text)
{
    if (opacity <= 0)
        return;
    /* Over a view the strip is taller, so that it covers the whole caption and not just its top. */
    const OpenScreen *top = screens_at(screens, 0);
    bool over_view = view_state && top && !(top->screen->contexts & CONTEXT_BROWSING);
    Rect strip = {0, 0, ui->canvas.width, ui->cell_height + (over_view ? ui->cell_width : 0)};
    canvas_fill(&ui->canvas, strip, colour_fade(COLOUR_BLACK, opacity));
    hud_print(ui, strip, HUD_SMALL, colour_fade(ui_ink(ui, ink), opacity), ALIGN_CENTRE, text);
}

void hud_inset(Ui *ui)
{
    int margin = ui->cell_width;
    ui->area = (Rect){ui->area.x + margin, ui->area.y + margin, ui->area.width - 2 * margin,
                      ui->area.height - 2 * margin};
}

void hud_draw_cockpit(Ui *ui, const ViewState *view_state, const SpaceView *view)
{
    int width = ui->canvas.width, panel = dashboard_height(width, ui->canvas.height);
    ui->area = (Rect){0, 0, width, ui->canvas.height - panel};
    Canvas window = canvas_part(&ui->canvas, ui->area);
    Canvas dashboard = canvas_part(&ui->canvas, (Rect){0, ui->area.height, width, panel});
    if (view)
        space_draw(&window, ui->renderer, view_state, view);
    dashboard_draw(&dashboard, ui->renderer, view_state);
    hud_inset(ui);
}

void hud_draw_ship(const Ui *ui, Rect box, ObjectType type)
{
    if (box.height < 2 * ui->cell_height || box.width < 2 * ui->cell_height)
        return;
    Canvas stage = canvas_part(&ui->canvas, box);
    Pose pose = space_showroom_pose(ui->renderer, type, ui->time_s);
    space_draw_model(&stage, ui->renderer, type, &pose);
}

const char *hud_view_name(View view)
{
    static const char *const NAMES[VIEW_COUNT] = {"Front view", "Rear view", "Left view",
                                                  "Right view"};
    return NAMES[view];
}

void hud_draw_notice(Ui *ui, const TimedText *notice)
{
    double opacity = timed_text_opacity(notice, ui->time_s, NOTICE_SECONDS);
    hud_print(ui, ui_cut_bottom(ui, 1), HUD_NORMAL, colour_fade(ui_ink(ui, INK_CAUTION), opacity),
              ALIGN_CENTRE, notice->text);
}
