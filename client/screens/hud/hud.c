#include "client/screens/hud/hud.h"

#include "common/base/util.h"

int hud_text_size(const Ui *ui, HudSize size)
{
    return ui->text_size * (int)size / HUD_NORMAL;
}

void hud_print_styled(const Ui *ui, Rect box, TextStyle style, const char *text)
{
    if (!*text || box.height <= 0 || colour_weight(style.colour) == 0)
        return;
    int height = style.size;
    while (height > 1 && text_width(height, text) > box.width)
        height--;
    int width = text_width(height, text);
    Rect line = {box.x + align_offset(style.align, box.width - width),
                 box.y + (box.height - height) / 2, width, height};
    /* A dark box keeps the text readable against a sun, and cannot be seen against space. */
    canvas_fill(&ui->canvas, line,
                colour_fade(COLOUR_BLACK, 0.75 * colour_weight(style.colour) / WEIGHT_OPAQUE));
    text_draw(&ui->canvas, ui->renderer->font, line.x, line.y,
              (TextStyle){height, style.colour, ALIGN_LEFT}, text);
}

void hud_print(const Ui *ui, Rect box, HudSize size, Colour colour, Align align, const char *text)
{
    hud_print_styled(ui, box, (TextStyle){hud_text_size(ui, size), colour, align}, text);
}

void hud_banner(const Ui *ui, Ink ink, double opacity, const char *text)
{
    if (opacity <= 0)
        return;
    Rect strip = {0, 0, ui->canvas.width, ui->cell_height};
    canvas_fill(&ui->canvas, strip, colour_fade(COLOUR_BLACK, opacity));
    hud_print(ui, strip, HUD_SMALL, colour_fade(ui_ink(ui, ink), opacity), ALIGN_CENTRE, text);
}

void hud_inset(Ui *ui)
{
    int margin = ui->cell_width;
    ui->area = (Rect){ui->area.x + margin, ui->area.y + margin, ui->area.width - 2 * margin,
                      ui->area.height - 2 * margin};
}

void hud_draw_ship(const Ui *ui, Rect box, ObjectType type)
{
    if (box.height < 2 * ui->cell_height || box.width < 2 * ui->cell_height)
        return;
    Canvas stage = canvas_part(&ui->canvas, box);
    Pose pose = space_showroom_pose(ui->renderer, type, ui_ambient_s(ui));
    space_draw_model(&stage, ui->renderer, type, &pose);
}

const char *hud_view_name(View view)
{
    static const char *const NAMES[VIEW_COUNT] = {"Front view", "Rear view", "Left view",
                                                  "Right view"};
    return NAMES[view];
}
