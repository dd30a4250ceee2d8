/* Every action and what works it. */
#include "client/app/wording.h"
#include "client/screens/settings/settings.h"
#include "client/ui/dialog.h"
#include "client/ui/table.h"
#include "client/ui/widgets.h"
#include "common/util.h"

enum { PANEL_COLUMNS = 76, PANEL_ROWS = 40 };

/* The list's rows are the actions, and the place of ACTION_NONE restores them all. */
typedef struct {
    Action action; /* the selected one */
    bool adding;   /* the next control caught goes beside the others */
    bool restoring;
    double began_s;
} Rebind;

static void listen(App *app, Rebind *rebind, bool adding)
{
    rebind->adding = adding;
    rebind->began_s = app->now_s;
    capture_begin(&app->keys.capture, &app->keys.yoke, false);
}

static void bind(App *app, const Rebind *rebind, Binding binding)
{
    Bindings bindings = app->keys.bindings;
    for (Action rival; (rival = bindings_rival(&bindings, rebind->action, binding));)
        bindings_remove(&bindings, rival, binding);
    if (!rebind->adding)
        bindings_clear(&bindings, rebind->action, control_device(binding.control));
    if (bindings_add(&bindings, rebind->action, binding) &&
        preferences_keep_bindings(&app->profile.preferences, &bindings))
        app_save_preferences(app);
    else
        app_toast(app, "%s has no room for another key.", action_spec(rebind->action)->label);
}

/* True while it is asking whether to take the control from another action. */
static bool settle_catch(App *app, Ui *ui, const Rebind *rebind)
{
    Capture *capture = &app->keys.capture;
    Action rival = bindings_rival(&app->keys.bindings, rebind->action, capture->binding);
    Answer answer = ANSWER_YES;
    if (rival) {
        Words question =
            words_format("%s already works \"%s\".", binding_label(capture->binding).text,
                         action_spec(rival)->label);
        Words move = words_format("Move it to \"%s\"", action_spec(rebind->action)->label);
        answer = ui_confirm(ui, "Already in use", question.text, move.text, "Leave it");
    }
    if (answer == ANSWER_YES)
        bind(app, rebind, capture->binding);
    if (answer != ANSWER_NOT_YET)
        capture->state = CAPTURE_OFF;
    return rival != ACTION_NONE;
}

static void ask_to_restore(App *app, Ui *ui, Rebind *rebind)
{
    Answer answer = ui_confirm(ui, "Restore all", "Forget every key and button that you have set?",
                               "Restore all", "Keep them");
    rebind->restoring = answer == ANSWER_NOT_YET;
    if (answer == ANSWER_YES) {
        SDL_zeroa(app->profile.preferences.keys);
        app_save_preferences(app);
    }
}

static const char *situation(Action action)
{
    unsigned when = action_spec(action)->when;
    if ((when & WHEN_IN_GAME) == WHEN_IN_GAME)
        return when & WHEN_MENU ? "Everywhere." : "In any game.";
    if (when & WHEN_FLYING)
        return when & WHEN_DOCKED ? "In flight or docked." : "In flight.";
    return when & WHEN_DOCKED     ? "While docked."
           : when & WHEN_WATCHING ? "While watching a game or a recording."
           : when & WHEN_CHART    ? "On a chart."
                                  : "In menus.";
}

static void draw_row(const App *app, Ui *ui, UiTable *table)
{
    const Bindings *bindings = &app->keys.bindings;
    Action action = (Action)table->list.row;
    if (action == ACTION_NONE) {
        ui_cell(ui, table, INK_INFO, "Restore all");
        return;
    }
    bool clashes = bindings_conflict(bindings, action), unbound = !bindings->of[action][0].control;
    ui_cell(ui, table, clashes ? INK_WARNING : INK_TEXT, "%s%s", action_spec(action)->label,
            clashes                                    ? " !"
            : app->profile.preferences.keys[action][0] ? " *"
                                                       : "");
    if (unbound)
        ui_cell(ui, table, INK_CAUTION, "nothing");
    for (Device device = 0; device < DEVICE_COUNT && !unbound; device++)
        ui_cell(ui, table, device == DEVICE_KEYS ? INK_ACCENT : INK_DIM, "%s",
                bindings_label(bindings, action, device, BINDINGS_PER_ACTION).text);
}

static Words explain(const App *app, Action action)
{
    Action rival = bindings_conflict(&app->keys.bindings, action);
    if (rival)
        return words_format("! It shares a key with \"%s\": both will act.",
                            action_spec(rival)->label);
    if (action == ACTION_NONE)
        return words_format("Go back to the %s scheme. A star marks what you have changed.",
                            SCHEME_NAMES[app->profile.preferences.scheme]);
    return words_format("%s", situation(action));
}

static void run_list(App *app, Ui *ui, Rebind *rebind)
{
    static const UiColumn COLUMNS[] = {{"Action", 22, ALIGN_LEFT},
                                       {"Key", 0, ALIGN_LEFT},
                                       {"Gamepad", 11, ALIGN_LEFT},
                                       {"Stick", 9, ALIGN_LEFT}};
    ui_panel(ui, "Keys and buttons", PANEL_COLUMNS, PANEL_ROWS);
    Rect note = settings_cut_note(ui);
    UiTable table = ui_table(ui, COLUMNS, COUNT_OF(COLUMNS), ACTION_COUNT);
    while (ui_table_row(ui, &table))
        draw_row(app, ui, &table);
    Action action = rebind->action = (Action)max_int(table.list.selected, 0);
    settings_note(ui, note, bindings_conflict(&app->keys.bindings, action) ? INK_WARNING : INK_DIM,
                  explain(app, action).text);

    char *own = app->profile.preferences.keys[action];
    bool chosen = ui_hint(ui, ACTION_ACCEPT, action ? "Change" : "Restore") || table.chosen;
    rebind->restoring = chosen && !action;
    if (action && (ui_hint(ui, ACTION_ALTERNATE, "Add") || chosen))
        listen(app, rebind, !chosen);
    if (action && ui_hint(ui, ACTION_ERASE, *own ? "Restore" : "Clear")) {
        SDL_strlcpy(own, *own ? "" : BINDINGS_NONE, BINDING_LIST_SIZE);
        app_save_preferences(app);
    }
    if (ui_hint(ui, ACTION_BACK, "Back"))
        app_pop(app);
}

static void frame(App *app, Ui *ui, void *state)
{
    Rebind *rebind = state;
    Words prompt = words_format("Press a key or button for \"%s\".\nHold one and press another for "
                                "a combination.",
                                action_spec(rebind->action)->label);
    if (settings_await_control(app, ui, prompt.text, rebind->began_s) ||
        (app->keys.capture.state == CAPTURE_CAUGHT && settle_catch(app, ui, rebind)))
        return;
    if (rebind->restoring)
        ask_to_restore(app, ui, rebind);
    else
        run_list(app, ui, rebind);
}

static void open_rebind(App *app, UNUSED void *state)
{
    app_layer(app, 0)->memory.focus = ACTION_NONE + 1;
}

/* The game can close any screen, as when the ship is lost. */
static void close_rebind(App *app, UNUSED void *state)
{
    app->keys.capture.state = CAPTURE_OFF;
}

static void describe(const App *app, const void *state, cJSON *json)
{
    Action action = ((const Rebind *)state)->action;
    CaptureState capture = app->keys.capture.state;
    char keys[BINDING_LIST_SIZE];
    bindings_write(&app->keys.bindings, action, keys);
    cJSON *item = cJSON_AddObjectToObject(json, "rebind");
    cJSON_AddStringToObject(item, "action", action_spec(action)->label);
    cJSON_AddStringToObject(item, "keys", keys);
    cJSON_AddStringToObject(item, "stage",
                            capture == CAPTURE_LISTENING ? "listening"
                            : capture == CAPTURE_CAUGHT  ? "conflict"
                                                         : "list");
}

const Screen SCREEN_REBIND = {.name = "rebind",
                              .when = WHEN_MENU,
                              .ground = GROUND_BELOW,
                              .gives_way = true,
                              .state_size = sizeof(Rebind),
                              .frame = frame,
                              .open = open_rebind,
                              .close = close_rebind,
                              .describe = describe};
