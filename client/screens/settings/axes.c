/* The screens that assign an axis to each role and tune it. Each shows the axis's live position. */
#include "client/screens/settings/settings.h"
#include "client/state/format.h"
#include "client/ui/table.h"
#include "client/ui/widgets.h"
#include "common/base/util.h"

enum { AXIS_ROWS = 6 };

static const struct {
    const char *label, *section, *prompt;
} ROLES[AXIS_ROLE_COUNT] = {
    [AXIS_ROLE_PAD_ROLL] = {"Gamepad roll", "pad_roll", "Push the stick to the right."},
    [AXIS_ROLE_PAD_PITCH] = {"Gamepad pitch", "pad_pitch", "Pull the stick back, as if to climb."},
    [AXIS_ROLE_STICK_ROLL] = {"Stick roll", "stick_roll", "Push the stick to the right."},
    [AXIS_ROLE_STICK_PITCH] = {"Stick pitch", "stick_pitch",
                               "Pull the stick back, as if to climb."},
    [AXIS_ROLE_PEDALS] = {"Pedals (roll)", "pedals", "Push the right pedal."},
    [AXIS_ROLE_THROTTLE] = {"Throttle", "throttle", "Push the throttle from slow to full speed."},
};

typedef struct {
    AxisRole role;
    double began_s;
} AxisEditor;

static ControlText axis_name(const KeyLog *keys, AxisRole role)
{
    Control toward = keys->input_settings.roles[role].toward;
    return toward ? control_name(toward) : (ControlText){"none"};
}

static void draw_gauge(const Ui *ui, Rect box, AxisRole role)
{
    Rect bar = {box.x, box.y + box.height / 3, box.width, box.height / 3};
    canvas_fill(&ui->canvas, bar, ui_ink(ui, INK_FAINT));
    int rest = role == AXIS_ROLE_THROTTLE ? 0 : bar.width / 2, mark = max_int(bar.height / 3, 2);
    int reach =
        (int)(analog_input_role_value(&ui->keys->analog_input, &ui->keys->input_settings, role) *
              (bar.width - rest));
    bar.x += rest + min_int(reach, 0);
    bar.width = max_int(abs(reach), mark);
    canvas_fill(&ui->canvas, bar, ui_ink(ui, INK_ACCENT));
}

static void set_axis(Profile *profile, AxisRole role, const char *name)
{
    AxisChoices *choices = &profile->preferences.roles[role];
    SDL_strlcpy(choices->axis, name, sizeof choices->axis);
    choices->inverted = false; /* the captured movement sets the direction */
    profile_commit(profile);
}

static void editor_frame(ScreenContext *context, Ui *ui, void *state)
{
    AxisEditor *editor = state;
    Capture *capture = &context->keys->capture;
    AxisRole role = editor->role;
    if (settings_await_control(ui, ROLES[role].prompt, editor->began_s))
        return;
    if (capture->state == CAPTURE_DONE)
        set_axis(context->profile, role, control_name(capture->binding.control).text);
    capture->state = CAPTURE_OFF;

    ui_panel(ui, ROLES[role].label, SETTINGS_COLUMNS, AXIS_ROWS + 1 + SETTINGS_NOTE_ROWS);
    ui_text(ui, INK_INFO, ALIGN_CENTRE, "Axis: %s", axis_name(context->keys, role).text);
    draw_gauge(ui, ui_cut_top(ui, 1), role);
    if (ui_button(ui, "Choose an axis by moving it")) {
        editor->began_s = context->now_s;
        capture_begin(capture, &context->keys->analog_input, true);
    }
    if (ui_button(ui, "Use no axis"))
        set_axis(context->profile, role, "");
    settings_edit_section(context->profile, ui, ROLES[role].section);
    if (ui_hint(ui, ACTION_BACK, "Back"))
        screens_pop(context->screens);
}

static void close_editor(ScreenContext *context, UNUSED void *state)
{
    context->keys->capture.state = CAPTURE_OFF;
}

static const Screen SCREEN_AXIS_EDITOR = {.name = "lever",
                                          .contexts = CONTEXT_MENU,
                                          .background = BACKGROUND_SCREEN_BELOW,
                                          .hidden_when_covered = true,
                                          .state_size = sizeof(AxisEditor),
                                          .frame = editor_frame,
                                          .close = close_editor};

static void list_devices(const Joysticks *sticks, Ui *ui)
{
    ui_heading(ui, "Plugged in");
    if (SDL_NumJoysticks() == 0)
        ui_text(ui, INK_DIM, ALIGN_LEFT, "Nothing. Plug in a device at any time.");
    for (int stick = 0; stick < STICKS_MAX; stick++) {
        SDL_Joystick *joystick = sticks->plugged[stick];
        const char *name = joystick ? SDL_JoystickName(joystick) : NULL;
        if (joystick)
            ui_labelled_value(ui, format_text("Joy%d", stick + 1).text, "%s", name ? name : "");
    }
    for (int device = 0; device < SDL_NumJoysticks(); device++) {
        const char *name = SDL_JoystickNameForIndex(device);
        if (SDL_IsGameController(device))
            ui_labelled_value(ui, "Gamepad", "%s", name ? name : "");
    }
}

static void frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    static const UiColumn COLUMNS[] = {
        {"Job", 15, ALIGN_LEFT}, {"Axis", 18, ALIGN_LEFT}, {"Now", 0, ALIGN_LEFT}};
    int device_rows = 1 + clamp_int(SDL_NumJoysticks(), 1, STICKS_MAX);
    ui_panel(ui, "Sticks and axes", SETTINGS_COLUMNS, AXIS_ROLE_COUNT + 2 + device_rows);
    Rect devices = ui_cut_bottom(ui, device_rows);
    UiTable table = ui_table(ui, COLUMNS, COUNT_OF(COLUMNS), AXIS_ROLE_COUNT);
    while (ui_table_row(ui, &table)) {
        AxisRole role = (AxisRole)table.list.row;
        ui_cell(ui, &table, INK_TEXT, "%s", ROLES[role].label);
        ui_cell(ui, &table, INK_DIM, "%s", axis_name(context->keys, role).text);
        draw_gauge(ui, ui_cell(ui, &table, INK_TEXT, " "), role);
    }
    ui->area = devices;
    list_devices(context->sticks, ui);
    if (ui_hint(ui, ACTION_ACCEPT, "Change") || table.chosen)
        ((AxisEditor *)screens_push(context->screens, &SCREEN_AXIS_EDITOR))->role =
            (AxisRole)max_int(table.list.selected, 0);
    if (ui_hint(ui, ACTION_BACK, "Back"))
        screens_pop(context->screens);
}

const Screen SCREEN_AXES = {.name = "levers",
                            .contexts = CONTEXT_MENU,
                            .background = BACKGROUND_SCREEN_BELOW,
                            .hidden_when_covered = true,
                            .frame = frame};
