#include <math.h>

#include "client/render/space.h"
#include "client/screens/hud/hud.h"
#include "client/screens/join/join.h"
#include "client/screens/menus/menus.h"
#include "client/screens/settings/settings.h"
#include "client/screens/start/start.h"
#include "client/screens/training/training.h"
#include "client/screens/watch/watch.h"
#include "client/ui/widgets.h"
#include "common/base/util.h"

static const double PARADE_TURN_S = 7, PARADE_FLY_S = 0.7, PARADE_FAR = 14;
enum { MENU_COLUMNS = 24 };

static void quit(ScreenContext *context)
{
    context->quitting = true;
}

static const struct {
    const char *label, *help;
    const Screen *screen;                  /* to open, or else */
    void (*start)(ScreenContext *context); /* to call */
} ITEMS[] = {
    {"Quick match", "A dogfight against AI pilots, on this machine", .start = start_quick_match},
    {"Solo career", "Trade, fight and rise through the ranks, on this machine",
     .screen = &SCREEN_SOLO},
    {"Tutorial", "Seven short lessons: a first kill and a first profit", .screen = &SCREEN_LESSONS},
    {"Combat demo", "Three ships, against the clock", .start = demo_start},
    {"Duel", "One against one with an AI pilot, on this machine", .start = start_duel},
    {"Split screen", "A duel for two people at this machine", .start = start_split_duel},
    {"Host a game", "Run a universe or a match for your friends", .screen = &SCREEN_HOST},
    {"Join", "Fly or watch on a server, by its address", .screen = &SCREEN_JOIN},
    {"Find a game", "On this network, in a directory, or among your favourites",
     .screen = &SCREEN_BROWSE},
    {"Recordings", "Play back a match, or a flight of your own", .screen = &SCREEN_RECORDINGS},
    {"Settings", "Controls, picture, sound and your name", .screen = &SCREEN_SETTINGS},
    {"Quit", "", .start = quit},
};

typedef struct {
    double opened_s; /* moved to skip along the parade */
} Title;

static void open_title(ScreenContext *context, void *state)
{
    ((Title *)state)->opened_s = context->now_s - PARADE_FLY_S;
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

    ui_print(ui, ui_cut_bottom(ui, 1), colour_fade(ui_ink(ui, INK_INFO), 1 - away), ALIGN_CENTRE,
             object_spec(type)->name);
    Pose pose = space_showroom_pose(ui->renderer, type, ui->time_s);
    pose.position = vec_scale(pose.position, 1 + PARADE_FAR * away * away);
    Canvas stage = canvas_part(&ui->canvas, ui->area);
    space_draw_model(&stage, ui->renderer, type, &pose);
}

/* Beside the ship in a wide window, and below it in a tall one. */
static Rect cut_menu(Ui *ui)
{
    if (ui->area.height > ui->area.width) {
        Rect below = ui_cut_bottom(ui, COUNT_OF(ITEMS));
        ui_cut_bottom(ui, 1);
        return below;
    }
    Rect menu = ui_cut_right(ui, max_int(ui_columns(ui) * 2 / 5, MENU_COLUMNS + 2));
    int height = COUNT_OF(ITEMS) * ui->cell_height;
    return (Rect){menu.x, menu.y + (menu.height - height) / 2, menu.width, height};
}

/* In the bottom left corner. */
static void draw_keys(Ui *ui, Rect body)
{
    static const UiHint KEYS[] = {
        {ACTION_ACCEPT, "Choose"}, {ACTION_RIGHT, "Next ship"}, {ACTION_HELP, "Keys"}};
    ui->area = body;
    ui->area = ui_cut_bottom(ui, COUNT_OF(KEYS));
    for (int i = 0; i < COUNT_OF(KEYS); i++) {
        ui->footer = ui_cut_top(ui, 1);
        ui_show_hint(ui, KEYS[i]);
    }
}

static void frame(ScreenContext *context, Ui *ui, void *state)
{
    if (ui->inactive)
        return; /* a panel over it is easier to read against the stars alone */
    hud_inset(ui);
    canvas_box(&ui->canvas, ui->area, ui_ink(ui, INK_BORDER));
    hud_inset(ui);
    hud_print(ui, ui_cut_top(ui, 3), HUD_HUGE, ui_ink(ui, INK_ACCENT), ALIGN_CENTRE,
              "W I T C H S P A C E");
    hud_print(ui, ui_cut_bottom(ui, 1), HUD_SMALL, ui_ink(ui, INK_DIM), ALIGN_CENTRE,
              "An unofficial tribute to Elite by Ian Bell and David Braben");
    Rect help = ui_cut_bottom(ui, 2), body = ui->area, menu = cut_menu(ui);
    draw_parade(ui, state);
    draw_keys(ui, body);

    ui->area = menu;
    ui_narrow(ui, MENU_COLUMNS);
    for (int i = 0; i < COUNT_OF(ITEMS); i++) {
        bool chosen = ui_button(ui, ITEMS[i].label);
        if (chosen && ITEMS[i].screen)
            screens_push(context->screens, ITEMS[i].screen);
        else if (chosen)
            ITEMS[i].start(context);
        if (ui_last_focused(ui))
            hud_print(ui, help, HUD_SMALL, ui_ink(ui, INK_TEXT), ALIGN_CENTRE, ITEMS[i].help);
    }
}

const Screen SCREEN_TITLE = {.name = "title",
                             .contexts = CONTEXT_MENU,
                             .state_size = sizeof(Title),
                             .frame = frame,
                             .open = open_title};
