/* Ready-made messages. A gamepad also reaches the other radio screens from here. */
#include "client/render/dashboard.h"
#include "client/screens/social/social.h"
#include "client/ui/widgets.h"
#include "common/base/util.h"

enum { PANEL_COLUMNS = 50, PANEL_ROWS = 15, GRID_SIDE = 3 };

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
    if (ui_button(ui, "Type a message"))
        screens_replace(context->screens, &SCREEN_CHAT);
    if (ui_button(ui, "Radio log"))
        screens_replace(context->screens, &SCREEN_RADIO_LOG);
    if (radio->mode == MODE_UNIVERSE && !radio->spectator && ui_button(ui, "Wing"))
        screens_replace(context->screens, &SCREEN_WING);
    ui_hint(ui, ACTION_ACCEPT, "Choose");
    if (ui_hint(ui, ACTION_BACK, "Back") || done)
        screens_pop(context->screens);
}

const Screen SCREEN_QUICK_CALLS = {.name = "quick calls",
                                   .contexts = CONTEXT_MENU,
                                   .background = BACKGROUND_SCREEN_BELOW,
                                   .frame = frame};

/* In flight the calls are a strip under the view, and the ship still steers and fires. So a
 * keyboard picks one by its number, and a gamepad with its cross. */
static void frame_in_flight(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    Radio *radio = &context->connection->server_state.radio;
    if (ui_pressed(ui, ACTION_ALTERNATE) && ui->keys->pad_in_use) {
        screens_replace(context->screens, &SCREEN_QUICK_CALLS);
        return;
    }
    ui->area.height -= dashboard_height(ui->area.width, ui->area.height);
    social_draw_strip(ui, 1 + GRID_SIDE);
    chat_step_audience(radio, ui_pressed(ui, ACTION_QUICK_CALLS));
    chat_choose_audience(ui, radio);
    Rect grid = ui->area;
    bool done = false;
    for (int i = 0; i < COUNT_OF(CALLS); i++) {
        int width = grid.width / GRID_SIDE;
        Rect box = {grid.x + i / GRID_SIDE * width, grid.y + i % GRID_SIDE * ui->cell_height,
                    width - ui->cell_width, ui->cell_height};
        bool focused = ui_focusable(ui, box);
        hud_print(ui, box, HUD_SMALL, ui_ink(ui, focused ? INK_ACCENT : INK_TEXT), ALIGN_LEFT,
                  format_text(" %d %s", i + 1, CALLS[i]).text);
        if ((int)ui->keys->last_pressed == SDL_SCANCODE_1 + i ||
            (focused && (ui_pressed(ui, ACTION_ACCEPT) || ui_clicked(ui, box)))) {
            chat_send(context->connection, CALLS[i]);
            done = true;
        }
    }
    if (ui->keys->pad_in_use)
        ui_show_hint(ui, (UiHint){ACTION_ALTERNATE, "More"});
    else
        ui_show_hint(ui, (UiHint){ACTION_QUICK_CALLS, "Who hears it"});
    ui_show_hint(ui, (UiHint){ACTION_ACCEPT, "Say it"});
    if (ui_hint(ui, ACTION_BACK, "Back") || done)
        screens_pop(context->screens);
}

const Screen SCREEN_QUICK_CALLS_IN_FLIGHT = {.name = "quick calls",
                                             .contexts = CONTEXT_MENU | CONTEXT_STEERING,
                                             .background = BACKGROUND_SCREEN_BELOW,
                                             .frame = frame_in_flight};
