/* Flying one commander from several devices: one of them shows a code, and another enters it. */
#include "client/screens/join/join.h"
#include "client/ui/dialog.h"
#include "client/ui/widgets.h"
#include "common/base/util.h"

enum {
    PANEL_COLUMNS = 52,
    DEVICES_ROWS = 13,
    ENTRY_ROWS = 9,
    CODE_ROWS = 3,
    CODE_SCALE_PERCENT = 200,
    TYPED_SIZE = 32,
};

/* The device that has the commander */

typedef struct {
    bool confirming;
    double code_ends_s;
} Devices;

static void ask(Connection *connection, KeysAction action)
{
    MsgKeys *known = &connection->server_state.keys;
    *known = (MsgKeys){.added = known->added};
    connection_send(connection, &(Message){MSG_ASK_KEYS, .ask_keys = {action}});
}

static void open_devices(ScreenContext *context, UNUSED void *state)
{
    ask(context->connection, KEYS_TALLY);
}

static void confirm_forgetting(Connection *connection, Ui *ui, Devices *devices)
{
    Answer answer = ui_confirm(ui, "Forget other devices",
                               "Every other device that came in by a code will lose this "
                               "commander, until you give it a new code.",
                               "Forget them", "Keep them");
    devices->confirming = answer == ANSWER_NOT_YET;
    if (answer == ANSWER_YES)
        ask(connection, KEYS_FORGET);
}

static void show_code(Ui *ui, const KeyCode *code, int seconds_left)
{
    char text[KEY_CODE_SHOWN_SIZE];
    Ui large = ui_scaled(ui, CODE_SCALE_PERCENT);
    large.area = ui_cut_top(ui, CODE_ROWS);
    ui_text(&large, INK_GOOD, ALIGN_CENTRE, "%s", key_code_show(code, text));
    ui_text(ui, INK_TEXT, ALIGN_CENTRE,
            "Join this game on the other device, and choose \"Enter a code\". It works once, for "
            "%s more.",
            format_clock(seconds_left).text);
    ui_text(ui, INK_CAUTION, ALIGN_CENTRE, "Whoever has this code can be you.");
}

static void show_answer(Ui *ui, const MsgKeys *keys, double seconds_left)
{
    if (keys->code.text[0] && seconds_left > 0)
        show_code(ui, &keys->code, (int)seconds_left);
    else if (keys->outcome == KEYS_FULL)
        ui_text(ui, INK_CAUTION, ALIGN_CENTRE, "You have added %d devices. Forget them first.",
                ADDED_KEYS_MAX);
    else if (keys->outcome == KEYS_TRY_LATER)
        ui_text(ui, INK_CAUTION, ALIGN_CENTRE, "The server cannot do that now. Try again soon.");
    else
        ui_text(ui, INK_DIM, ALIGN_CENTRE,
                "A code lets a browser or another computer fly as you, on this server only. Ask "
                "for it on the device that has your commander, and enter it on the other.");
}

static void devices_frame(ScreenContext *context, Ui *ui, void *state)
{
    Devices *devices = state;
    Connection *connection = context->connection;
    const MsgKeys *keys = &connection->server_state.keys;
    if (devices->confirming) {
        confirm_forgetting(connection, ui, devices);
        return;
    }
    ui_panel(ui, "Other devices", PANEL_COLUMNS, DEVICES_ROWS);
    if (ui_button(ui, "Show a code")) {
        ask(connection, KEYS_MAKE_CODE);
        devices->code_ends_s = context->now_s + KEY_CODE_MINUTES * 60;
    }
    /* Joining again would stop a server of our own. */
    if (!connection->destination.ours && ui_button(ui, "Enter a code"))
        screens_push(context->screens, &SCREEN_ENTER_CODE);
    devices->confirming = ui_button(ui, "Forget other devices");
    ui_text(ui, INK_DIM, ALIGN_CENTRE, "\nDevices added by a code: %d\n\n", keys->added);
    show_answer(ui, keys, devices->code_ends_s - context->now_s);
    if (ui_hint(ui, ACTION_BACK, "Back"))
        screens_pop(context->screens);
}

static void describe_devices(const ScreenContext *context, UNUSED const void *state, cJSON *json)
{
    const MsgKeys *keys = &context->connection->server_state.keys;
    cJSON *devices = cJSON_AddObjectToObject(json, "devices");
    cJSON_AddNumberToObject(devices, "added", keys->added);
    cJSON_AddBoolToObject(devices, "has_code", keys->code.text[0]);
    cJSON_AddStringToObject(devices, "code", keys->code.text);
}

const Screen SCREEN_DEVICES = {.name = "devices",
                               .contexts = CONTEXT_MENU,
                               .background = BACKGROUND_SCREEN_BELOW,
                               .hidden_when_covered = true,
                               .state_size = sizeof(Devices),
                               .frame = devices_frame,
                               .open = open_devices,
                               .describe = describe_devices};

bool join_offers_devices(const Connection *connection)
{
    return connection_shared_game_has(connection, EXTENSION_KEYS);
}

/* The device that wants it */

typedef struct {
    char typed[TYPED_SIZE];
    bool mistyped;
} CodeForm;

static void submit(ScreenContext *context, CodeForm *form)
{
    KeyCode code;
    form->mistyped = !key_code_parse(&code, form->typed);
    if (form->mistyped)
        return;
    connection_join_by_code(context->connection, code);
    screens_pop_to(context->screens, 1);
}

static void entry_frame(ScreenContext *context, Ui *ui, void *state)
{
    CodeForm *form = state;
    ui_panel(ui, "Enter a code", PANEL_COLUMNS, ENTRY_ROWS);
    bool entered = ui_field(ui, "Code", form->typed, sizeof form->typed);
    entered |= ui_button(ui, "Join as that commander");
    if (form->mistyped)
        ui_text(ui, INK_CAUTION, ALIGN_CENTRE, "\nA code is %d letters and digits.",
                KEY_CODE_LENGTH);
    ui_text(ui, INK_DIM, ALIGN_CENTRE,
            "\nGet the code on the device that has your commander: Menu, Other devices. Any "
            "commander that this device had here is set aside, and not deleted.");
    if (ui_hint(ui, ACTION_ACCEPT, "Go") || entered)
        submit(context, form);
    ui_show_hint(ui, (UiHint){ACTION_PASTE, "Paste"});
    if (ui_hint(ui, ACTION_BACK, "Back"))
        screens_pop(context->screens);
}

const Screen SCREEN_ENTER_CODE = {.name = "enter_code",
                                  .contexts = CONTEXT_MENU,
                                  .state_size = sizeof(CodeForm),
                                  .frame = entry_frame};
