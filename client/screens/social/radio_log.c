/* The radio's log, oldest first. The player mutes and unmutes pilots here. */
#include "client/screens/social/social.h"
#include "client/ui/table.h"
#include "common/base/util.h"

enum { WHOLE_LINE_ROWS = 4 };

typedef struct {
    int logged; /* the radio's count as of the last frame */
} RadioLog;

Ink radio_ink(const RadioEntry *logged)
{
    switch (logged->kind) {
    case RADIO_ENTRY_HOST:
        return INK_INFO;
    case RADIO_ENTRY_NEWS:
        return INK_FRIEND;
    case RADIO_ENTRY_REFUSAL:
        return INK_CAUTION;
    default:
        return logged->audience == AUDIENCE_SIDE  ? INK_FRIEND
               : logged->audience == AUDIENCE_ONE ? INK_ACCENT
                                                  : INK_TEXT;
    }
}

/* The focus stays on its line as old ones drop off, or on the newest if it was there. */
static void keep_focus(RadioLog *log, const Radio *radio, UiState *memory)
{
    int arrived = radio->logged - log->logged, count = radio_log_count(radio);
    int age = min_int(log->logged, RADIO_LOG_LINES) - 1 - memory->focus;
    if (arrived)
        memory->focus = max_int(count - 1 - (age > 0 ? age + arrived : 0), 0);
    log->logged = radio->logged;
}

static void save_mutes(const Profile *profile, Toast *toast)
{
    Error error;
    if (!mutes_save(&profile->mutes, profile->folder.text, &error))
        toast_show(toast, "%s", error.text);
}

static void offer_reply_and_mute(ScreenContext *context, Ui *ui, const RadioEntry *logged)
{
    Mutes *mutes = &context->profile->mutes;
    if (ui_hint(ui, ACTION_ALTERNATE, mutes_contain(mutes, logged->name) ? "Unmute" : "Mute")) {
        mutes_toggle(mutes, logged->name);
        save_mutes(context->profile, context->toast);
    }
    if (logged->name[0] && ui_hint(ui, ACTION_ACCEPT, "Reply"))
        chat_open_to(&context->connection->server_state.radio, context->screens, logged->name);
}

static void frame(ScreenContext *context, Ui *ui, void *state)
{
    Radio *radio = &context->connection->server_state.radio;
    int count = radio_log_count(radio);
    keep_focus(state, radio, ui->memory);
    radio->feed_shown_s = context->now_s;
    ui_page(ui, "Radio log");
    if (count == 0)
        ui_text(ui, INK_DIM, ALIGN_CENTRE, "Nothing but static so far.");

    Rect foot = ui_cut_bottom(ui, WHOLE_LINE_ROWS + 1);
    UiList list = ui_list(ui, count);
    while (ui_list_row(ui, &list)) {
        const RadioEntry *logged = radio_log_line(radio, count - 1 - list.row);
        bool muted = logged->kind == RADIO_ENTRY_RECEIVED &&
                     mutes_contain(&context->profile->mutes, logged->name);
        Rect row = ui_cut_top(ui, 1);
        ui_focusable(ui, row);
        ui_print(ui, row, ui_ink(ui, muted ? INK_DIM : radio_ink(logged)), ALIGN_LEFT,
                 logged->line.text);
    }
    if (list.selected >= 0) {
        const RadioEntry *logged = radio_log_line(radio, count - 1 - list.selected);
        ui->area = foot;
        if (text_columns(logged->line.text) > ui_columns(ui)) {
            ui_heading(ui, "In full");
            ui_text(ui, radio_ink(logged), ALIGN_LEFT, "%s", logged->line.text);
        }
        if (logged->kind == RADIO_ENTRY_RECEIVED)
            offer_reply_and_mute(context, ui, logged);
    }
    if (context->profile->mutes.count > 0 && ui_hint(ui, ACTION_ERASE, "Unmute all")) {
        context->profile->mutes.count = 0;
        save_mutes(context->profile, context->toast);
    }
    if (ui_hint(ui, ACTION_BACK, "Back"))
        screens_pop(context->screens);
}

const Screen SCREEN_RADIO_LOG = {.name = "radio log",
                                 .contexts = CONTEXT_MENU,
                                 .background = BACKGROUND_SCREEN_BELOW,
                                 .state_size = sizeof(RadioLog),
                                 .frame = frame};
