/* The title: the logo, a parade of ships over a planet, and the menu. */
#include <math.h>

#include "client/render/space.h"
#include "client/screens/hud/hud.h"
#include "client/screens/menus/logo.h"
#include "client/screens/menus/menus.h"
#include "client/screens/menus/title_menu.h"
#include "common/base/util.h"

static const double PARADE_TURN_S = 7, PARADE_FLY_S = 0.7, PARADE_FAR = 14;
enum { LOGO_ROWS = 5 };

typedef struct {
    double opened_s; /* moved to skip along the parade */
    TitleMenu menu;
} Title;

static void open_title(ScreenContext *context, void *state)
{
    *(Title *)state = (Title){context->now_s - PARADE_FLY_S, title_menu_open(context->profile)};
}

/* Lave, in the bottom left corner. */
static void draw_backdrop(const Ui *ui, Rect box)
{
    const double drift_speed = 60, radii_away = 3.1;
    double aspect = (double)box.width / max_int(box.height, 1);
    Vec3 towards = vec_normalize((Vec3){-0.3 * fmax(aspect, 1), aspect > 1 ? -0.42 : 0, 1});
    Contact planet = {.type = TYPE_PLANET_MERIDIANS, .pose = POSE_ORIGIN, .name = ""};
    planet.pose.position = vec_scale(towards, radii_away * BODY_RADIUS / towards.z);
    ViewState view_state = {.time_s = ui->time_s,
                            .viewer = POSE_ORIGIN,
                            .system = SYSTEM_LAVE,
                            .contacts = &planet,
                            .contact_count = 1};
    view_state.viewer.position.z = drift_speed * ui->time_s;
    Canvas window = canvas_part(&ui->canvas, box);
    space_draw(&window, ui->renderer, &view_state, &(SpaceView){.bare = true});
}

/* Lists every ship model, starting with the Cobra. Returns how many there are. */
static int list_models(ObjectType parade[TYPE_COUNT])
{
    int count = 0;
    for (int i = 0; i < TYPE_COUNT; i++) {
        ObjectType type = (ObjectType)((TYPE_COBRA_MK3 + i) % TYPE_COUNT);
        if (object_has_model(type))
            parade[count++] = type;
    }
    return count;
}

/* Each model flies in, tumbles and flies off. */
static void draw_parade(Ui *ui, Title *title)
{
    ObjectType parade[TYPE_COUNT];
    int count = list_models(parade);
    int skip = ui_pressed(ui, ACTION_RIGHT) - ui_pressed(ui, ACTION_LEFT);
    double turns = (ui->time_s - title->opened_s) / PARADE_TURN_S;
    if (skip) {
        turns = fmod(floor(turns) + skip + count, count);
        title->opened_s = ui->time_s - turns * PARADE_TURN_S;
    }
    ObjectType type = parade[(int)turns % count];
    double into_s = fmod(turns, 1) * PARADE_TURN_S;
    double away = 1 - clamp(fmin(into_s, PARADE_TURN_S - into_s) / PARADE_FLY_S, 0, 1);

    ui_print(ui, ui_cut_bottom(ui, 1), colour_fade(ui_ink(ui, INK_INFO), 1 - away), ALIGN_RIGHT,
             object_spec(type)->name);
    Pose pose = space_showroom_pose(ui->renderer, type, ui->time_s);
    pose.position = vec_scale(pose.position, 1 + PARADE_FAR * away * away);
    Canvas stage = canvas_part(&ui->canvas, ui->area);
    space_draw_model(&stage, ui->renderer, type, &pose);
}

/* Beside the ship in a wide window, and below it in a tall one. */
static Rect cut_menu(Ui *ui)
{
    int width = TITLE_MENU_COLUMNS * ui->cell_width, height = TITLE_MENU_ROWS * ui->cell_height;
    Rect room = ui->area.height > ui->area.width
                    ? ui_cut_bottom(ui, TITLE_MENU_ROWS + 1)
                    : ui_cut_right(ui, max_int(ui_columns(ui) * 2 / 5, TITLE_MENU_COLUMNS + 2));
    return (Rect){room.x + (room.width - width) / 2, room.y + (room.height - height) * 2 / 3, width,
                  height};
}

static void draw_keys(Ui *ui, Rect row)
{
    static const UiHint KEYS[] = {{ACTION_DOWN, "Move"},
                                  {ACTION_ACCEPT, "Choose"},
                                  {ACTION_RIGHT, "Next ship"},
                                  {ACTION_HELP, "Keys"}};
    ui->footer = row;
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        ui_show_hint(ui, KEYS[i]);
}

static void frame(ScreenContext *context, Ui *ui, void *state)
{
    Title *title = state;
    if (ui->inactive) {
        /* A panel over it is easier to read against the stars alone. */
        space_draw_backdrop(&ui->canvas, ui->renderer, ui->time_s);
        return;
    }
    canvas_clear(&ui->canvas);
    hud_inset(ui);
    Rect border = ui->area;
    hud_inset(ui);
    Rect keys = ui_cut_bottom(ui, 1), help = ui_cut_bottom(ui, 1);
    int rule = help.y - ui->cell_height / 2;
    draw_backdrop(ui, (Rect){border.x, border.y, border.width, rule - border.y});
    ui_rule(ui, border.x, rule, border.width, ui_ink(ui, INK_FAINT));
    canvas_box(&ui->canvas, border, ui_ink(ui, INK_BORDER));
    draw_keys(ui, keys);
    ui_cut_bottom(ui, 1);
    ui_cut_top(ui, 1);
    logo_draw(ui, ui_cut_top(ui, LOGO_ROWS));
    hud_print(ui, ui_cut_top(ui, 1), HUD_SMALL, ui_ink(ui, INK_DIM), ALIGN_CENTRE,
              "An unofficial tribute to Elite by Ian Bell and David Braben");
    Rect menu = cut_menu(ui);
    draw_parade(ui, title);
    ui->area = menu;
    title_menu_run(&title->menu, context, ui, help);
}

const Screen SCREEN_TITLE = {.name = "title",
                             .contexts = CONTEXT_MENU,
                             .background = BACKGROUND_NONE,
                             .state_size = sizeof(Title),
                             .frame = frame,
                             .open = open_title};
