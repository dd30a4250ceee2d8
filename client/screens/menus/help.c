/* Lists the keys of the screen below. They are the actions that it checked for in its last frame,
 * so the list is never out of date. */
#include "client/screens/match/match.h"
#include "client/screens/menus/menus.h"
#include "client/state/format.h"
#include "client/ui/table.h"
#include "common/base/util.h"

enum { PANEL_COLUMNS = 64 };

typedef struct {
    Action actions[ACTION_COUNT];
    int count;
    bool split; /* the keys are those of two players */
} Help;

/* The key logger handles these by itself, so no screen checks for them. */
static bool flies_the_ship(Action action)
{
    const ActionSpec *spec = action_spec(action);
    return spec->held || spec->press || action_picks_view(action);
}

static bool in_split_flight(Action action)
{
    return binding_set_setting(BINDING_SET_PLAYER_1, action) &&
           action_spec(action)->contexts & CONTEXT_FLYING;
}

static void open_help(ScreenContext *context, void *state)
{
    Help *help = state;
    const OpenScreen *below = screens_at(context->screens, 1);
    help->split = context->split && below->screen == &SCREEN_SPLIT;
    bool in_career = context->connection->server_state.career_state.open;
    for (Action action = 0; action < ACTION_COUNT; action++) {
        const ActionSpec *spec = action_spec(action);
        bool works = flies_the_ship(action) ? in_career || !spec->career_only
                                            : below->memory.offered[action];

        if (help->split ? in_split_flight(action)
                        : works && spec->contexts & below->screen->contexts)
            help->actions[help->count++] = action;
    }
}

static ShortText keys_of(const KeyLog *keys, const Split *split, const Help *help, Action action)
{
    const Bindings *bindings = &keys->bindings;
    if (help->split)
        return format_text("%-10s %s",
                           bindings_label(&split->keys[0].bindings, action, DEVICE_KEYS, 1).text,
                           bindings_label(&split->keys[1].bindings, action, DEVICE_KEYS, 1).text);
    return format_text("%s%s", bindings_label(bindings, action, DEVICE_KEYS, 2).text,
                       action_steers(action) && bindings->mouse_flight ? " or mouse" : "");
}

static bool stick_plugged(const KeyLog *keys, const Joysticks *sticks)
{
    for (int stick = 0; stick < STICKS_MAX; stick++)
        if (sticks->plugged[stick])
            return !keys->pad_in_use;
    return false;
}

static void describe(const ScreenContext *context, const void *state, cJSON *json)
{
    const Help *help = state;
    cJSON *keys = cJSON_AddObjectToObject(json, "keys");
    for (int i = 0; i < help->count; i++)
        cJSON_AddStringToObject(
            keys, SDL_strchr(action_spec(help->actions[i])->setting, '.') + 1,
            keys_of(context->keys, context->split, help, help->actions[i]).text);
}

static void frame(ScreenContext *context, Ui *ui, void *state)
{
    const Help *help = state;
    const KeyLog *keys = help->split ? &context->split->keys[0] : context->keys;
    Device device =
        stick_plugged(context->keys, context->sticks) && !help->split ? DEVICE_STICK : DEVICE_PAD;
    const UiColumn columns[] = {{"Action", 22, ALIGN_LEFT},
                                {help->split ? "Player 1   Player 2" : "Key", 0, ALIGN_LEFT},
                                {device == DEVICE_PAD ? "Gamepad" : "Stick", 12, ALIGN_LEFT}};
    ui_panel(ui, "Keys", PANEL_COLUMNS, help->count + 1);
    UiTable table = ui_table(ui, columns, COUNT_OF(columns), help->count);
    while (ui_table_row(ui, &table)) {
        Action action = help->actions[table.list.row];
        BindingLabel button = bindings_label(&keys->bindings, action, device, 1);
        ui_cell(ui, &table, INK_TEXT, "%s", action_spec(action)->label);
        ui_cell(ui, &table, INK_ACCENT, "%s",
                keys_of(context->keys, context->split, help, action).text);
        ui_cell(ui, &table, INK_DIM, "%s",
                action_steers(action) && !button.text[0] ? "stick" : button.text);
    }
    if (ui_hint(ui, ACTION_BACK, "Back") || ui_pressed(ui, ACTION_HELP))
        screens_pop(context->screens);
}

const Screen SCREEN_HELP = {.name = "help",
                            .contexts = CONTEXT_MENU,
                            .background = BACKGROUND_SCREEN_BELOW,
                            .pauses_solo_game = true,
                            .state_size = sizeof(Help),
                            .frame = frame,
                            .open = open_help,
                            .describe = describe};
