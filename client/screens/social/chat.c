/* Typing a message. It takes only a strip, so that a pilot can still see the sights and the
 * scanner. */
#include <string.h>

#include "client/render/dashboard.h"
#include "client/screens/social/social.h"
#include "client/ui/widgets.h"
#include "common/base/text.h"
#include "common/base/util.h"

enum { STRIP_COLUMNS = 90, AUDIENCE_LABEL_COLUMNS = 11, KEYBOARD_ROWS = 6, HISTORY_LINES = 3 };

typedef struct {
    bool started; /* the key that opened this screen has stopped typing */
    Audience laid_out_for;
} Chat;

/* Returns how many there are. */
static int list_audiences(const Radio *radio, Audience audiences[AUDIENCE_COUNT])
{
    int count = 0;
    audiences[count++] = radio->spectator ? AUDIENCE_SPECTATORS : AUDIENCE_LOCAL;
    if (!radio->spectator && (radio->mode == MODE_UNIVERSE || radio->mode == MODE_TEAMS))
        audiences[count++] = AUDIENCE_SIDE;
    if (!radio->spectator && radio->mode == MODE_UNIVERSE)
        audiences[count++] = AUDIENCE_EVERYONE;
    audiences[count++] = AUDIENCE_ONE;
    return count;
}

void chat_step_audience(Radio *radio, int step)
{
    Audience audiences[AUDIENCE_COUNT];
    int count = list_audiences(radio, audiences), at = 0;
    for (int i = 0; i < count; i++)
        if (audiences[i] == radio->draft.audience)
            at = i;
    radio->draft.audience = audiences[(at + step + count) % count];
}

void chat_choose_audience(Ui *ui, Radio *radio)
{
    chat_step_audience(radio, ui_pressed(ui, ACTION_RIGHT) - ui_pressed(ui, ACTION_LEFT));
    Audience audiences[AUDIENCE_COUNT];
    int count = list_audiences(radio, audiences);
    Rect row = ui_cut_top(ui, 1);
    ui_print(ui, row, ui_ink(ui, INK_DIM), ALIGN_LEFT,
             ui->keys->contexts & CONTEXT_STEERING ? "To" : "To ←→");
    row.x += AUDIENCE_LABEL_COLUMNS * ui->cell_width;
    for (int i = 0; i < count; i++) {
        const char *name = radio_audience_name(radio, audiences[i]);
        bool chosen = audiences[i] == radio->draft.audience;
        row.width = ((int)strlen(name) + 2) * ui->cell_width;
        if (chosen)
            canvas_box(&ui->canvas, row, ui_ink(ui, INK_ACCENT));
        ui_print(ui, row, ui_ink(ui, chosen ? INK_ACCENT : INK_DIM), ALIGN_CENTRE, name);
        if (ui_clicked(ui, row))
            radio->draft.audience = audiences[i];
        row.x += row.width;
    }
}

void chat_send(Connection *connection, const char *text)
{
    Radio *radio = &connection->server_state.radio;
    if (command_in(text) && !(connection->server_state.extensions & EXTENSION_MODERATION)) {
        radio_add_entry(radio, RADIO_ENTRY_REFUSAL, connection->updated_s,
                        "Not sent: this server takes no commands.");
        return;
    }
    const MsgSay *draft = &radio->draft;
    Message message = {MSG_SAY, .say = {.audience = draft->audience}};
    text_make_plain(draft->to, message.say.to, sizeof message.say.to);
    text_make_plain(text, message.say.text, sizeof message.say.text);
    connection_send(connection, &message);
}

void chat_open_to(Radio *radio, ScreenStack *screens, const char *name)
{
    MsgSay *draft = &radio->draft;
    draft->audience = AUDIENCE_ONE;
    SDL_strlcpy(draft->to, name, sizeof draft->to);
    screens_push(screens, &SCREEN_CHAT);
}

void chat_open_with(Radio *radio, ScreenStack *screens, const char *text)
{
    if (radio->draft.audience == AUDIENCE_ONE)
        chat_step_audience(radio, 1);
    SDL_strlcpy(radio->draft.text, text, sizeof radio->draft.text);
    screens_push(screens, &SCREEN_CHAT);
}

/* Whether the only character key that is down is one which opens this screen. */
static bool opening_key_repeats(const KeyLog *keys)
{
    int typing = 0, opening = 0;
    for (int control = 0; control < CONTROL_FIRST_MOUSE; control++)
        typing += keys->down[control] && control_is_printable((Control)control);
    for (int i = 0; i < BINDINGS_PER_ACTION; i++)
        opening += keys->down[keys->bindings.of[ACTION_CHAT][i].control];
    return opening > 0 && typing <= opening;
}

bool social_strip_is_open(const ScreenStack *screens)
{
    const Screen *top = screens_at(screens, 0)->screen;
    return top == &SCREEN_CHAT || top == &SCREEN_QUICK_CALLS_IN_FLIGHT;
}

void chat_reserve_strip(const ScreenStack *screens, Hud *hud)
{
    enum { TALLEST_ROWS = 6 };
    const Ui *ui = hud->ui;
    int height = TALLEST_ROWS * ui->cell_height;
    int bottom = ui->canvas.height - dashboard_height(ui->canvas.width, ui->canvas.height);
    if (social_strip_is_open(screens))
        occupancy_reserve(&hud->taken, (Rect){0, bottom - height, ui->canvas.width, height});
}

void social_draw_strip(Ui *ui, int rows)
{
    Rect strip = ui_cut_bottom(ui, rows + 2);
    canvas_fill(&ui->canvas, strip, COLOUR_BLACK);
    ui_rule(ui, 0, strip.y, strip.width, ui_ink(ui, INK_BORDER));
    int margin = ui->cell_height / 3;
    ui->area = (Rect){strip.x, strip.y + margin, strip.width, strip.height - 2 * margin};
    ui_narrow(ui, min_int(STRIP_COLUMNS, ui_columns(ui) - 4));
    ui->footer = ui_cut_bottom(ui, 1);
}

static void frame(ScreenContext *context, Ui *ui, void *state)
{
    Chat *chat = state;
    Radio *radio = &context->connection->server_state.radio;
    MsgSay *draft = &radio->draft;
    chat->started |= !opening_key_repeats(ui->keys);
    if (!chat->started)
        ui->events.typed[0] = '\0';

    bool private = draft->audience == AUDIENCE_ONE;
    if (chat->laid_out_for != draft->audience)
        ui->memory->focus = private && draft->to[0];
    chat->laid_out_for = draft->audience;
    int dashboard =
        context->connection->view_state ? dashboard_height(ui->area.width, ui->area.height) : 0;
    ui->area.height -=
        max_int(dashboard, ui->memory->keyboard_open ? KEYBOARD_ROWS * ui->cell_height : 0);
    /* A page has no chat feed, so the strip shows the last few lines itself. */
    int history_rows =
        radio->feed_shown_s == ui->time_s ? 0 : min_int(radio_log_count(radio), HISTORY_LINES);
    radio->feed_shown_s = ui->time_s;
    social_draw_strip(ui, history_rows + 2 + private);
    for (int age = history_rows - 1; age >= 0; age--) {
        const RadioEntry *logged = radio_log_line(radio, age);
        ui_print(ui, ui_cut_top(ui, 1), ui_ink(ui, radio_ink(logged)), ALIGN_LEFT,
                 logged->line.text);
    }
    chat_choose_audience(ui, radio);
    if (private && ui_field(ui, "Name or ID", draft->to, sizeof draft->to))
        ui->memory->focus = 1;
    bool send = ui_field(ui, "Message", draft->text, sizeof draft->text);
    send |= ui_hint(ui, ui->keys->pad_in_use ? ACTION_ALTERNATE : ACTION_ACCEPT, "Send");
    if (send && draft->text[0])
        chat_send(context->connection, draft->text);
    ConnectionState link = context->connection->state;
    bool game_is_over = link != CONNECTION_JOINED && link != CONNECTION_RECONNECTING;
    if (ui_hint(ui, ACTION_BACK, "Cancel") || send || game_is_over) {
        draft->text[0] = '\0';
        screens_pop(context->screens);
    }
}

/* Typing starts at once, so that a quick typist loses no letter. */
static void open_chat(ScreenContext *context, UNUSED void *state)
{
    screens_top_memory(context->screens)->typing = true;
}

static void describe(const ScreenContext *context, UNUSED const void *state, cJSON *json)
{
    cJSON_AddStringToObject(json, "typed", context->connection->server_state.radio.draft.text);
}

const Screen SCREEN_CHAT = {.name = "chat",
                            .contexts = CONTEXT_MENU,
                            .background = BACKGROUND_SCREEN_BELOW,
                            .outlasts_home = true,
                            .state_size = sizeof(Chat),
                            .frame = frame,
                            .open = open_chat,
                            .describe = describe};
