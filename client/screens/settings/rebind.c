/* The screen that lists every action and lets the player rebind it. */
#include "client/screens/settings/settings.h"
#include "client/state/format.h"
#include "client/ui/dialog.h"
#include "client/ui/table.h"
#include "client/ui/widgets.h"
#include "common/base/util.h"

enum { PANEL_COLUMNS = 76, PANEL_ROWS = 40, ROWS_ABOVE_ACTIONS = 2 };

static const char *const SET_NAMES[BINDING_SET_COUNT] = {"One player", "Split, player 1",
                                                         "Split, player 2"};

typedef struct {
    BindingSet set;
    Bindings sets[BINDING_SET_COUNT]; /* as the preferences have them */
    Action action; /* the selected one; the row of ACTION_NONE restores them all */
    bool adding;   /* the next captured control is added, not substituted */
    bool restoring;
    double began_s;
} Rebind;

static void load(const Preferences *preferences, Rebind *rebind)
{
    for (BindingSet set = 0; set < BINDING_SET_COUNT; set++)
        preferences_bindings(preferences, set, &rebind->sets[set]);
}

static void save(Profile *profile, Rebind *rebind)
{
    profile_commit(profile);
    load(&profile->preferences, rebind);
}

static void start_capture(KeyLog *keys, Rebind *rebind, bool adding, double now_s)
{
    rebind->adding = adding;
    rebind->began_s = now_s;
    capture_begin(&keys->capture, &keys->analog_input, false);
}

static void bind(Profile *profile, Toast *toast, Rebind *rebind, Binding binding)
{
    Bindings *sets = rebind->sets, *own = &sets[rebind->set];
    if (rebind->set != BINDING_SET_MAIN && control_device(binding.control) == DEVICE_STICK) {
        toast_show(toast, "Split screen takes keys and gamepads, but no sticks.");
        return;
    }
    for (BindingConflict conflict;
         (conflict = binding_set_find_conflict(sets, rebind->set, rebind->action, binding)).action;)
        bindings_remove(&sets[conflict.set], conflict.action, conflict.binding);
    if (!rebind->adding)
        bindings_clear(own, rebind->action, control_device(binding.control));
    if (!bindings_add(own, rebind->action, binding) ||
        !preferences_keep_bindings(&profile->preferences, sets))
        toast_show(toast, "%s has no room for another key.", action_spec(rebind->action)->label);
    save(profile, rebind);
}

static ShortText conflict_text(const Rebind *rebind, BindingConflict conflict)
{
    return format_text("%s\"%s\"", conflict.set == rebind->set ? "" : "the other player's ",
                       action_spec(conflict.action)->label);
}

/* True while it is asking whether to take the control from another action. */
static bool apply_captured_binding(Profile *profile, Toast *toast, Ui *ui, Rebind *rebind)
{
    Capture *capture = &ui->keys->capture;
    BindingConflict conflict =
        binding_set_find_conflict(rebind->sets, rebind->set, rebind->action, capture->binding);
    Answer answer = ANSWER_YES;
    if (conflict.action) {
        ShortText question = format_text("%s is taken by %s.", binding_label(conflict.binding).text,
                                         conflict_text(rebind, conflict).text);
        ShortText move = format_text("Move it to \"%s\"", action_spec(rebind->action)->label);
        answer = ui_confirm(ui, "Already in use", question.text, move.text, "Leave it");
    }
    if (answer == ANSWER_YES)
        bind(profile, toast, rebind, capture->binding);
    if (answer != ANSWER_NOT_YET)
        capture->state = CAPTURE_OFF;
    return conflict.action != ACTION_NONE;
}

static void ask_to_restore(Profile *profile, Ui *ui, Rebind *rebind)
{
    Answer answer =
        ui_confirm(ui, "Restore all", "Forget every change that you have made to this list?",
                   "Restore all", "Keep them");
    rebind->restoring = answer == ANSWER_NOT_YET;
    if (answer == ANSWER_YES) {
        SDL_zeroa(profile->preferences.keys[rebind->set]);
        save(profile, rebind);
    }
}

static const char *context_name(Action action)
{
    unsigned contexts = action_spec(action)->contexts;
    if ((contexts & CONTEXT_IN_GAME) == CONTEXT_IN_GAME)
        return contexts & CONTEXT_MENU ? "Everywhere." : "In any game.";
    if (contexts & CONTEXT_FLYING)
        return contexts & CONTEXT_DOCKED ? "In flight or docked." : "In flight.";
    return contexts & CONTEXT_DOCKED     ? "While docked."
           : contexts & CONTEXT_WATCHING ? "While watching a game or a recording."
           : contexts & CONTEXT_CHART    ? "On a chart."
                                         : "In menus.";
}

static void draw_row(const Preferences *preferences, Ui *ui, UiTable *table, const Rebind *rebind,
                     Action action)
{
    const Bindings *bindings = &rebind->sets[rebind->set];
    if (action == ACTION_NONE) {
        ui_cell(ui, table, INK_INFO, "Restore all");
        return;
    }
    bool clashes = binding_set_first_conflict(rebind->sets, rebind->set, action).action;
    bool changed = preferences->keys[rebind->set][action][0];
    bool unbound = !bindings->of[action][0].control;
    ui_cell(ui, table, clashes ? INK_WARNING : INK_TEXT, "%s%s", action_spec(action)->label,
            clashes   ? " !"
            : changed ? " *"
                      : "");
    if (unbound)
        ui_cell(ui, table, INK_CAUTION, "nothing");
    for (Device device = 0; (int)device < table->column_count - 1 && !unbound; device++)
        ui_cell(ui, table, device == DEVICE_KEYS ? INK_ACCENT : INK_DIM, "%s",
                bindings_label(bindings, action, device, BINDINGS_PER_ACTION).text);
}

static void explain(Ui *ui, Rect note, const Rebind *rebind)
{
    Action action = rebind->action;
    BindingConflict conflict = binding_set_first_conflict(rebind->sets, rebind->set, action);
    if (conflict.action)
        settings_note(ui, note, INK_WARNING,
                      format_text("! It shares a key with %s: both will act.",
                                  conflict_text(rebind, conflict).text)
                          .text);
    else if (action == ACTION_NONE)
        settings_note(ui, note, INK_DIM, "Undo your changes to this list. A star marks each.");
    else if (rebind->set != BINDING_SET_MAIN && !(action_spec(action)->contexts & CONTEXT_FLYING))
        settings_note(ui, note, INK_DIM, "In a duel's set-up.");
    else
        settings_note(ui, note, INK_DIM,
                      rebind->set == BINDING_SET_MAIN ? context_name(action) : "In flight.");
}

static void handle_row_keys(Profile *profile, Ui *ui, Rebind *rebind, bool clicked)
{
    Action action = rebind->action;
    char *own = profile->preferences.keys[rebind->set][action];
    bool chosen = ui_hint(ui, ACTION_ACCEPT, action ? "Change" : "Restore") || clicked;
    rebind->restoring = chosen && !action;
    if (action && (ui_hint(ui, ACTION_ALTERNATE, "Add") || chosen))
        start_capture(ui->keys, rebind, !chosen, ui->time_s);
    if (action && ui_hint(ui, ACTION_ERASE, *own ? "Restore" : "Clear")) {
        SDL_strlcpy(own, *own ? "" : BINDINGS_NONE, BINDING_LIST_SIZE);
        save(profile, rebind);
    }
}

static void run_list(Profile *profile, ScreenStack *screens, Ui *ui, Rebind *rebind)
{
    static const UiColumn COLUMNS[] = {{"Action", 22, ALIGN_LEFT},
                                       {"Key", 0, ALIGN_LEFT},
                                       {"Gamepad", 11, ALIGN_LEFT},
                                       {"Stick", 9, ALIGN_LEFT}};
    ui_panel(ui, "Keys and buttons", PANEL_COLUMNS, PANEL_ROWS);
    Rect note = settings_cut_note(ui);
    int set = (int)rebind->set;
    ui_choice(ui, "Keys for", &set, SET_NAMES, BINDING_SET_COUNT);
    rebind->set = (BindingSet)set;

    Action actions[ACTION_COUNT];
    int count = 0;
    for (Action action = 0; action < ACTION_COUNT; action++)
        if (action == ACTION_NONE || binding_set_setting(rebind->set, action))
            actions[count++] = action;
    UiTable table = ui_table(ui, COLUMNS, COUNT_OF(COLUMNS) - (set != BINDING_SET_MAIN), count);
    while (ui_table_row(ui, &table))
        draw_row(&profile->preferences, ui, &table, rebind, actions[table.list.row]);
    rebind->action = actions[max_int(table.list.selected, 0)];
    if (table.list.selected >= 0) {
        explain(ui, note, rebind);
        handle_row_keys(profile, ui, rebind, table.chosen);
    } else {
        settings_note(ui, note, INK_DIM, "Each player of a split screen has keys of their own.");
    }
    if (ui_hint(ui, ACTION_BACK, "Back"))
        screens_pop(screens);
}

static void frame(ScreenContext *context, Ui *ui, void *state)
{
    Rebind *rebind = state;
    ShortText prompt =
        format_text("Press a key or button for \"%s\".\nHold one and press another for "
                    "a combination.",
                    action_spec(rebind->action)->label);
    if (settings_await_control(ui, prompt.text, rebind->began_s) ||
        (context->keys->capture.state == CAPTURE_DONE &&
         apply_captured_binding(context->profile, context->toast, ui, rebind)))
        return;
    if (rebind->restoring)
        ask_to_restore(context->profile, ui, rebind);
    else
        run_list(context->profile, context->screens, ui, rebind);
}

static void open_rebind(ScreenContext *context, void *state)
{
    Rebind *rebind = state;
    rebind->set = context->split ? BINDING_SET_PLAYER_1 : BINDING_SET_MAIN;
    load(&context->profile->preferences, rebind);
    screens_top_memory(context->screens)->focus = ROWS_ABOVE_ACTIONS;
}

/* The game can close any screen, as when the ship is lost. */
static void close_rebind(ScreenContext *context, UNUSED void *state)
{
    context->keys->capture.state = CAPTURE_OFF;
}

static void describe(const ScreenContext *context, const void *state, cJSON *json)
{
    const Rebind *rebind = state;
    Action action = rebind->action;
    CaptureState capture = context->keys->capture.state;
    char keys[BINDING_LIST_SIZE];
    bindings_write(&rebind->sets[rebind->set], action, keys);
    cJSON *item = cJSON_AddObjectToObject(json, "rebind");
    cJSON_AddStringToObject(item, "action", action_spec(action)->label);
    cJSON_AddStringToObject(item, "keys", keys);
    cJSON_AddStringToObject(item, "stage",
                            capture == CAPTURE_LISTENING ? "listening"
                            : capture == CAPTURE_DONE    ? "conflict"
                                                         : "list");
}

const Screen SCREEN_REBIND = {.name = "rebind",
                              .contexts = CONTEXT_MENU,
                              .background = BACKGROUND_SCREEN_BELOW,
                              .hidden_when_covered = true,
                              .state_size = sizeof(Rebind),
                              .frame = frame,
                              .open = open_rebind,
                              .close = close_rebind,
                              .describe = describe};
