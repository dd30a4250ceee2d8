#include "client/screens/hud/target_panel.h"

#include "client/render/blip.h"
#include "common/base/util.h"

static const double LINGER_S = 4;

enum { TEXT_COLUMNS = 19, BAR_LABEL_COLUMNS = 7, ROWS = 4 };

const Contact *target_track(TargetTracker *tracker, const ViewState *view_state, double now_s)
{
    if (!view_state_flying(view_state))
        return NULL;
    const Contact *target = view_state_target(view_state);
    if (target) {
        *tracker = (TargetTracker){target->slot, target->type, now_s + LINGER_S};
        return target;
    }
    target = now_s < tracker->until_s ? view_state_contact(view_state, tracker->slot) : NULL;
    return target && target->type == tracker->type ? target : NULL;
}

static void draw_bar(const Ui *ui, Rect row, const char *label, int steps, Ink ink)
{
    hud_print(ui, row, HUD_TINY, ui_ink(ui, INK_DIM), ALIGN_LEFT, label);
    int indent = BAR_LABEL_COLUMNS * text_advance(hud_text_size(ui, HUD_TINY));
    int pitch = (row.width - indent) / READING_STEPS, gap = max_int(pitch / 4, 1);
    int left = row.x + row.width - READING_STEPS * pitch + gap;
    for (int i = 0; i < READING_STEPS; i++)
        canvas_fill(&ui->canvas,
                    (Rect){left + i * pitch, row.y + row.height / 4, pitch - gap, row.height / 2},
                    i < steps ? ui_ink(ui, ink) : colour_fade(ui_ink(ui, INK_FAINT), 0.6));
}

static Ink standing_ink(ShipStanding standing)
{
    static const Ink INKS[STANDING_COUNT] = {INK_DIM,     INK_TEXT, INK_CAUTION,
                                             INK_WARNING, INK_INFO, INK_CAUTION};
    return INKS[standing];
}

/* Without a legal status, it says what the scanner says. */
static const char *status_words(const Contact *target, ShipStanding standing)
{
    if (standing != STANDING_UNKNOWN)
        return ship_standing_name(standing);
    return target->marks & MARK_FRIEND    ? "Friend"
           : target->marks & MARK_HOSTILE ? "Hostile"
                                          : "Unknown";
}

/* The ship as it is seen from here, but close up. */
static void draw_portrait(const Ui *ui, Rect box, const Contact *target)
{
    const double radii_away = 2.9;
    Pose eye = pose_facing((Vec3){0, 0, 0}, target->pose.position, (Vec3){0, 1, 0});
    Pose pose = frame_pose_in(&eye, &target->pose);
    pose.position = (Vec3){0, 0, radii_away * ui->renderer->models[target->type].radius};
    Canvas stage = canvas_part(&ui->canvas, box);
    space_draw_model(&stage, ui->renderer, target->type, &pose);
}

static void draw_facts(const Ui *ui, Rect row, const ViewState *view_state, const Contact *target,
                       Colour colour)
{
    const ShipReading *reading = sensors_find(&view_state->sensors, target->slot, target->type);
    ShipStanding standing = reading ? reading->standing : STANDING_UNKNOWN;
    hud_print(ui, row, HUD_SMALL, colour, ALIGN_LEFT,
              format_upper(object_spec(target->type)->name).text);
    row.y += row.height;
    hud_print(ui, row, HUD_TINY, ui_ink(ui, standing_ink(standing)), ALIGN_LEFT,
              status_words(target, standing));
    hud_print(ui, row, HUD_TINY, ui_ink(ui, INK_TEXT), ALIGN_RIGHT,
              format_range(vec_length(target->pose.position)).text);
    if (!reading)
        return;
    row.y += row.height;
    if (target->marks & MARK_PILOT) {
        draw_bar(ui, row, "SHIELD", reading->shield, INK_INFO);
        row.y += row.height;
    }
    draw_bar(ui, row, "HULL", reading->hull, hull_ink(view_state_hull_share(view_state, target)));
}

void target_panel_draw(Hud *hud, const ViewState *view_state, const Contact *target)
{
    const Ui *ui = hud->ui;
    if (!target)
        return;
    int padding = ui->cell_width / 2, pitch = hud_text_size(ui, HUD_SMALL);
    int room = hud->free[HUD_BOTTOM_RIGHT].width - 2 * padding;
    int text = min_int(TEXT_COLUMNS * text_advance(hud_text_size(ui, HUD_TINY)), room);
    int portrait = room - text >= ROWS * pitch + padding ? ROWS * pitch + padding : 0;
    int rows = portrait || target->marks & MARK_PILOT ? ROWS : ROWS - 1;
    Rect box =
        hud_take(hud, HUD_BOTTOM_RIGHT, portrait + text + 2 * padding, rows * pitch + 2 * padding);
    if (box.height == 0)
        return;
    Colour colour = ui_ink(ui, blip_ink(blip_for(target, false)));
    canvas_fill(&ui->canvas, box, colour_fade(COLOUR_BLACK, 0.8));
    canvas_box(&ui->canvas, box, colour_fade(colour, 0.6));
    if (portrait)
        draw_portrait(ui, (Rect){box.x + padding, box.y + padding, rows * pitch, rows * pitch},
                      target);
    int top = box.y + padding + (rows == ROWS && !(target->marks & MARK_PILOT) ? pitch / 2 : 0);
    draw_facts(ui, (Rect){box.x + padding + portrait, top, text, pitch}, view_state, target,
               colour_mix(colour, ui_ink(ui, INK_TEXT), 0.3));
}
