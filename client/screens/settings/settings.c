/* The list of settings screens, and those that come straight from the table of preferences. */
#include "client/screens/settings/settings.h"

#include <math.h>
#include <string.h>

#include "client/state/format.h"
#include "client/ui/dialog.h"
#include "client/ui/table.h"
#include "client/ui/widgets.h"
#include "common/base/util.h"

static const double CAPTURE_S = 8; /* a time-out, since a gamepad has no Escape */
enum { USUAL_STEP = 5, STOPS_MAX = 12 };

/* The values that the arrows step through, for ranges that are too wide for single steps. The
 * settings file may hold any value in the range. */
static const struct {
    const char *name;
    int stops[STOPS_MAX];
} WIDE_RANGES[] = {
    {"picture.frame_cap", {0, 30, 60, 75, 90, 120, 144, 165, 240}},
    {"picture.max_lines", {480, 720, 1080, 1440, 2160, 4320}},
    {"controls.mouse_speed", {25, 50, 65, 80, 100, 125, 150, 200, 300, 400}},
};

static int step_number(const Option *option, int value, int way)
{
    for (int i = 0; i < COUNT_OF(WIDE_RANGES); i++) {
        if (strcmp(option->name, WIDE_RANGES[i].name) != 0)
            continue;
        const int *stops = WIDE_RANGES[i].stops;
        int next = value;
        for (int j = 0; j < STOPS_MAX && (j == 0 || stops[j]); j++)
            if ((stops[j] - value) * way > 0 && (way < 0 || next == value))
                next = stops[j];
        return next;
    }
    return clamp_int(value + way * USUAL_STEP, option->low, option->high);
}

/* "picture.full_screen" is "Full screen". */
static ShortText label_of(const Option *option)
{
    ShortText label = format_text("%s", strchr(option->name, '.') + 1);
    label.text[0] = (char)SDL_toupper(label.text[0]);
    for (char *gap; (gap = strchr(label.text, '_'));)
        *gap = ' ';
    return label;
}

static bool edit_option(Ui *ui, const Option *option, Preferences *preferences)
{
    void *field = (char *)preferences + option->offset;
    ShortText label = label_of(option);
    if (option->type == OPTION_TYPE_SWITCH)
        return ui_switch(ui, label.text, field);
    if (option->type == OPTION_TYPE_CHOICE)
        return ui_choice(ui, label.text, field, option->choices, option->high + 1);
    int *number = field, before = *number;
    int way = ui_stepper(ui, label.text, format_text("%d", before).text);
    if (way)
        *number = step_number(option, before, way);
    return *number != before;
}

/* Leaves in `rows` only the section's switches, choices and numbers, and counts them. */
static int select_section(PreferenceRows rows, const char *section)
{
    OptionTable table = preferences_table(rows);
    size_t length = strlen(section);
    int count = 0;
    for (int i = 0; i < table.count; i++)
        if (strncmp(rows[i].name, section, length) == 0 && rows[i].name[length] == '.' &&
            rows[i].type != OPTION_TYPE_TEXT)
            rows[count++] = rows[i];
    return count;
}

Rect settings_cut_note(Ui *ui)
{
    Rect place = ui_cut_bottom(ui, SETTINGS_NOTE_ROWS - 1);
    ui_cut_bottom(ui, 1);
    return place;
}

void settings_note(Ui *ui, Rect place, Ink ink, const char *text)
{
    Rect area = ui->area;
    ui->area = place;
    ui_text(ui, ink, ALIGN_CENTRE, "%s", text);
    ui->area = area;
}

void settings_edit_section(Profile *profile, Ui *ui, const char *section)
{
    PreferenceRows rows;
    Rect note = settings_cut_note(ui);
    UiList list = ui_list(ui, select_section(rows, section));
    while (ui_list_row(ui, &list))
        if (edit_option(ui, &rows[list.row], &profile->preferences))
            profile_commit(profile);
    if (list.selected >= 0)
        settings_note(ui, note, INK_DIM, rows[list.selected].help);
}

bool settings_await_control(Ui *ui, const char *prompt, double began_s)
{
    Capture *capture = &ui->keys->capture;
    if (capture->state != CAPTURE_LISTENING)
        return false;
    double left_s = began_s + CAPTURE_S - ui->time_s;
    ShortText text = format_text("%s\n\n%.0f", prompt, ceil(left_s));
    if (ui_waiting(ui, "Listening", text.text) || left_s <= 0)
        capture->state = CAPTURE_CANCELLED;
    ui->next_focus = ui->memory->focus_count; /* the list keeps its place */
    return true;
}

typedef struct {
    const char *title, *help;
    const Screen *screen; /* used if there is no section */
    const char *section;
} Topic;

static const Topic TOPICS[] = {
    {"Controls", "The set of keys, the mouse, and how the ship answers.", .section = "controls"},
    {"Keys and buttons", "Give any action another key or button.", .screen = &SCREEN_REBIND},
    {"Sticks and axes", "Gamepad sticks, flight sticks, throttles and pedals.",
     .screen = &SCREEN_AXES},
    {"Picture", "The window, text, colours and the look of the cockpit.", .section = "picture"},
    {"Sound", "Volumes.", .section = "sound"},
    {"Name and identity", "Your name, and being the same commander on another machine.",
     .screen = &SCREEN_IDENTITY},
};

static void section_frame(ScreenContext *context, Ui *ui, void *state)
{
    const Topic *topic = state;
    PreferenceRows rows;
    ui_panel(ui, topic->title, SETTINGS_COLUMNS,
             select_section(rows, topic->section) + SETTINGS_NOTE_ROWS);
    settings_edit_section(context->profile, ui, topic->section);
    if (ui_hint(ui, ACTION_BACK, "Back"))
        screens_pop(context->screens);
}

static const Screen SCREEN_SECTION = {.name = "options",
                                      .contexts = CONTEXT_MENU,
                                      .background = BACKGROUND_SCREEN_BELOW,
                                      .hidden_when_covered = true,
                                      .state_size = sizeof(Topic),
                                      .frame = section_frame};

static void topics_frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    ui_panel(ui, "Settings", SETTINGS_COLUMNS * 2 / 3, COUNT_OF(TOPICS) + SETTINGS_NOTE_ROWS);
    Rect note = settings_cut_note(ui);
    for (const Topic *topic = TOPICS; topic < TOPICS + COUNT_OF(TOPICS); topic++) {
        bool chosen = ui_button(ui, topic->title);
        if (chosen && topic->screen)
            screens_push(context->screens, topic->screen);
        else if (chosen)
            *(Topic *)screens_push(context->screens, &SCREEN_SECTION) = *topic;
        if (ui_last_focused(ui))
            settings_note(ui, note, INK_DIM, topic->help);
    }
    if (ui_hint(ui, ACTION_BACK, "Back"))
        screens_pop(context->screens);
}

const Screen SCREEN_SETTINGS = {.name = "settings",
                                .contexts = CONTEXT_MENU,
                                .background = BACKGROUND_SCREEN_BELOW,
                                .hidden_when_covered = true,
                                .frame = topics_frame};
