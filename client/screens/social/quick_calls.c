/* Ready-made messages. A gamepad also reaches the other radio screens from here. */
#include "client/screens/social/social.h"
#include "client/ui/widgets.h"
#include "common/base/util.h"

enum { PANEL_COLUMNS = 50, PANEL_ROWS = 15 };

static const char *const CALLS[] = {
    "Right on, Commander!",
    "Help! I am under attack.",
    "Follow me.",
    "Wait for me.",
    "Yes.",
    "No.",
    "Hold your fire!",
    "I need fuel.",
    "Thank you. Good flying!",
};

static void offer_screen(ScreenStack *screens, Ui *ui, const char *label, const Screen *screen)
{
    if (ui_button(ui, label)) {
        screens_pop(screens);
        screens_push(screens, screen);
    }
}

static void frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    Radio *radio = &context->connection->server_state.radio;
    ui_panel(ui, "Quick calls", PANEL_COLUMNS, PANEL_ROWS);
    chat_choose_audience(ui, radio);
    Rect row = ui_cut_top(ui, 1);
    if (radio->draft.audience == AUDIENCE_ONE)
        ui_print(ui, row, ui_ink(ui, INK_INFO), ALIGN_CENTRE,
                 radio->draft.to[0] ? radio->draft.to : "Name the pilot under Type a message");
    bool done = false;
    for (int i = 0; i < COUNT_OF(CALLS); i++)
        if (ui_button(ui, CALLS[i])) {
            chat_send(context->connection, CALLS[i]);
            done = true;
        }
    row = ui_cut_top(ui, 1);
    ui_rule(ui, row.x, row.y + row.height / 2, row.width, ui_ink(ui, INK_FAINT));
    offer_screen(context->screens, ui, "Type a message", &SCREEN_CHAT);
    offer_screen(context->screens, ui, "Radio log", &SCREEN_RADIO_LOG);
    if (radio->mode == MODE_UNIVERSE && !radio->spectator)
        offer_screen(context->screens, ui, "Wing", &SCREEN_WING);
    ui_hint(ui, ACTION_ACCEPT, "Choose");
    if (ui_hint(ui, ACTION_BACK, "Back") || done)
        screens_pop(context->screens);
}

const Screen SCREEN_QUICK_CALLS = {.name = "quick calls",
                                   .contexts = CONTEXT_MENU,
                                   .background = BACKGROUND_SCREEN_BELOW,
                                   .frame = frame};
