/* The keys of the screen below: whatever it listened for, so the list cannot go stale. */
#include "client/screens/screens.h"
#include "client/ui/table.h"
#include "common/util.h"

enum { PANEL_COLUMNS = 64 };

static const UiColumn COLUMNS[] = {
    {"Action", 22, ALIGN_LEFT},
    {"Key", 0, ALIGN_LEFT},
    {"Gamepad", 12, ALIGN_LEFT},
};

typedef struct {
    Action actions[ACTION_COUNT];
    int count;
} Help;

/* The key logger works these by itself, so no screen asks for them. */
static bool flies_the_ship(Action action)
{
    const ActionSpec *spec = action_spec(action);
    return spec->held || spec->press ||
           (action >= ACTION_VIEW_FRONT && action <= ACTION_VIEW_RIGHT);
}

static void open_help(App *app, void *state)
{
    Help *help = state;
    const Layer *below = app_layer(app, 1);
    for (Action action = 0; action < ACTION_COUNT; action++)
        if (action_spec(action)->when & below->screen->when &&
            (below->memory.offered[action] || flies_the_ship(action)))
            help->actions[help->count++] = action;
}

static void frame(App *app, Ui *ui, void *state)
{
    const Help *help = state;
    const Bindings *bindings = &app->keys.bindings;
    ui_panel(ui, "Keys", PANEL_COLUMNS, help->count + 1);
    UiTable table = ui_table(ui, COLUMNS, COUNT_OF(COLUMNS), help->count);
    while (ui_table_row(ui, &table)) {
        Action action = help->actions[table.list.row];
        bool steers = action >= ACTION_ROLL_LEFT && action <= ACTION_DIVE;
        ui_cell(ui, &table, INK_TEXT, "%s", action_spec(action)->label);
        ui_cell(ui, &table, INK_ACCENT, "%s%s", bindings_label(bindings, action, false, 2).text,
                steers && bindings->mouse_flight ? " or mouse" : "");
        ui_cell(ui, &table, INK_DIM, "%s",
                steers ? "Left stick" : bindings_label(bindings, action, true, 1).text);
    }
    if (ui_hint(ui, ACTION_BACK, "Back") || ui_pressed(ui, ACTION_HELP))
        app_pop(app);
}

const Screen SCREEN_HELP = {.name = "help",
                            .when = WHEN_MENU,
                            .ground = GROUND_BELOW,
                            .state_size = sizeof(Help),
                            .frame = frame,
                            .open = open_help};
