#include "client/screens/menus/title_menu.h"

#include <string.h>

#include "client/screens/hud/hud.h"
#include "client/screens/join/join.h"
#include "client/screens/settings/settings.h"
#include "client/screens/start/start.h"
#include "client/screens/training/training.h"
#include "client/screens/watch/watch.h"
#include "client/state/format.h"
#include "client/ui/widgets.h"
#include "common/base/util.h"
#include "common/platform/target.h"

enum { HEADING_COLUMNS = 13, HEADING_PERCENT = 125, HEADING_PITCH_PERCENT = 150 };

typedef struct {
    const char *heading, *label, *help;
    const Screen *screen;                  /* to open, or else */
    void (*start)(ScreenContext *context); /* to call */
    bool native_only;
    const Screen *options; /* for a choice that starts at once, but can be set up first */
} Choice;

static void quit(ScreenContext *context)
{
    context->quitting = true;
}

static void rejoin(ScreenContext *context)
{
    Destination destination = {0};
    SDL_strlcpy(destination.address, context->profile->preferences.to_continue,
                sizeof destination.address);
    SDL_strlcpy(destination.name, context->profile->name, sizeof destination.name);
    connection_join(context->connection, destination);
}

static const Choice RESUMES[] = {
    [RESUME_SOLO] = {"Continue", "Continue", "Back to your solo career",
                     .start = start_solo_career},
    [RESUME_SERVER] = {"Continue", "Continue", "Back to the game that you last joined",
                       .start = rejoin},
};

/* Scripts count these rows, so their order must not change. */
static const Choice CHOICES[] = {
    {"Play", "Quick match", "A dogfight against AI pilots, on this machine",
     .start = start_quick_match, .options = &SCREEN_QUICK_MATCH},
    {"Play", "Solo career", "Trade, fight and rise through the ranks, on this machine",
     .screen = &SCREEN_SOLO},
    {"Learn", "Tutorial", "Seven short lessons: a first kill and a first profit",
     .screen = &SCREEN_LESSONS},
    {"Learn", "Combat demo", "Three ships, against the clock", .start = demo_start},
    {"Versus", "Duel", "One against one with an AI pilot, on this machine", .start = start_duel},
    {"Versus", "Split screen", "A duel for two people at this machine", .start = start_split_duel},
    {"Friends", "Host a game", "Run a universe or a match for your friends", .screen = &SCREEN_HOST,
     .native_only = true},
    {"Friends", "Join", "Fly or watch on a server, by its invitation or address",
     .screen = &SCREEN_JOIN},
    {"Friends", "Find a game", "On this network, in a directory, or among your favourites",
     .screen = &SCREEN_BROWSE, .native_only = true},
    {"More", "Recordings", "Play back a match, or a flight of your own",
     .screen = &SCREEN_RECORDINGS},
    {"More", "Settings", "Controls, picture, sound and your name", .screen = &SCREEN_SETTINGS},
    {"More", "Quit", "", .start = quit, .native_only = true},
};

TitleMenu title_menu_open(const Profile *profile)
{
    if (profile->preferences.to_continue[0])
        return (TitleMenu){RESUME_SERVER, -1};
    return (TitleMenu){start_has_solo_career(profile) ? RESUME_SOLO : RESUME_NOTHING, -1};
}

static int list_choices(const TitleMenu *menu, const Choice *choices[COUNT_OF(CHOICES) + 1])
{
    int count = 0;
    if (menu->resume != RESUME_NOTHING)
        choices[count++] = &RESUMES[menu->resume];
    for (int i = 0; i < COUNT_OF(CHOICES); i++)
        if (!(IN_BROWSER && CHOICES[i].native_only))
            choices[count++] = &CHOICES[i];
    return count;
}

/* A script counts rows up or down from Quick match, whether or not there is a game to continue. So
 * it starts there, and meets Continue only on the way down from the last row. */
static void keep_script_count(TitleMenu *menu, UiState *memory, int count)
{
    if (menu->resume != RESUME_NOTHING && memory->focus == 0)
        memory->focus = menu->focus_before < 0 ? 1 : menu->focus_before == 1 ? count - 1 : 0;
    menu->focus_before = memory->focus;
}

static void choose(ScreenContext *context, const Choice *choice)
{
    if (choice->screen)
        screens_push(context->screens, choice->screen);
    else
        choice->start(context);
}

/* The choices hang from their heading on a bracket. */
static void draw_bracket(const Ui *ui, Rect heading, int rows)
{
    Colour colour = ui_ink(ui, INK_BORDER);
    int x = heading.x + heading.width, y = ui->area.y + ui->cell_height / 2;
    ui_rule(ui, x - ui->cell_width, y, ui->cell_width, colour);
    canvas_fill(&ui->canvas,
                (Rect){x, y, max_int((int)ui->canvas.pen, 1), (rows - 1) * ui->cell_height},
                colour);
    for (int row = 0; row < rows; row++)
        ui_rule(ui, x, y + row * ui->cell_height, ui->cell_width, colour);
}

/* Draws one heading in `row`, and its `count` choices if it is open. */
static void run_heading(ScreenContext *context, Ui *ui, Rect row, const Choice *const *choices,
                        int count)
{
    int first = ui->next_focus;
    bool alone = strcmp(choices[0]->heading, choices[0]->label) == 0;
    bool open = ui->memory->focus >= first && ui->memory->focus < first + count;
    Rect heading = {row.x, row.y, (HEADING_COLUMNS - 1) * ui->cell_width, row.height};
    Ui large = ui_scaled(ui, HEADING_PERCENT);
    ui_print(&large, heading, ui_ink(ui, open ? INK_ACCENT : INK_TEXT), ALIGN_LEFT,
             format_upper(choices[0]->heading).text);
    if (alone) {
        if (ui_custom_button(ui, heading, choices[0]->label))
            choose(context, choices[0]);
    } else if (open) {
        int indent = (HEADING_COLUMNS + 1) * ui->cell_width;
        ui->area = (Rect){row.x + indent, row.y + (row.height - ui->cell_height) / 2,
                          row.width - indent, count * ui->cell_height};
        draw_bracket(ui, heading, count);
        for (int i = 0; i < count; i++)
            if (ui_button(ui, choices[i]->label))
                choose(context, choices[i]);
    } else {
        if ((ui->events.moved && ui_pointing_at(ui, heading)) || ui_clicked(ui, heading))
            ui->memory->focus = first;
        ui->next_focus += count;
    }
}

void title_menu_run(TitleMenu *menu, ScreenContext *context, Ui *ui, Rect help)
{
    const Choice *choices[COUNT_OF(CHOICES) + 1];
    int count = list_choices(menu, choices);
    if (context->attended)
        keep_script_count(menu, ui->memory, count);
    Rect row = ui->area;
    row.height = ui->cell_height * HEADING_PITCH_PERCENT / 100;
    for (int first = 0, end = 0; first < count; first = end, row.y += row.height) {
        while (end < count && strcmp(choices[end]->heading, choices[first]->heading) == 0)
            end++;
        run_heading(context, ui, row, choices + first, end - first);
    }
    const Choice *focused = choices[clamp_int(ui->memory->focus, 0, count - 1)];
    ui->footer = help;
    if (focused->options && ui_hint(ui, ACTION_ALTERNATE, "Options"))
        screens_push(context->screens, focused->options);
    hud_print(ui, ui->footer, HUD_SMALL, ui_ink(ui, INK_TEXT), ALIGN_LEFT, focused->help);
}
