/* The Escape menu. The game goes on behind it. */
#include "client/screens/screens.h"
#include "client/screens/settings/settings.h"
#include "client/screens/start/start.h"
#include "client/screens/training/training.h"
#include "client/ui/widgets.h"
#include "common/base/util.h"

enum { PANEL_COLUMNS = 36, PANEL_ROWS = 5 };

static void frame(App *app, Ui *ui, UNUSED void *state)
{
    bool in_match =
        app->connection.server_state.match.state.phase != PHASE_CLOSED && !app->connection.replay;
    ui_panel(ui, "Menu", PANEL_COLUMNS,
             PANEL_ROWS + training_menu_rows(app) + in_match + start_is_hosting(app));
    bool resume = ui_button(ui, "Resume");
    training_menu(app, ui);
    if (ui_button(ui, "Keys")) {
        app_pop(app);
        app_push(app, &SCREEN_HELP);
    }
    if (ui_button(ui, "Settings"))
        app_push(app, &SCREEN_SETTINGS);
    if (start_is_hosting(app) && ui_button(ui, "Invite friends")) {
        app_pop(app);
        app_push(app, &SCREEN_INVITATION);
    }
    if (in_match && ui_button(ui, "Fetch a recording")) {
        app_pop(app);
        app_push(app, &SCREEN_SERVER_RECORDINGS);
    }
    if (ui_button(ui, app->connection.replay ? "Close the recording" : "Leave this game"))
        connection_leave(&app->connection);
    if (ui_button(ui, "Quit Witchspace"))
        app->quitting = true;
    if (ui_hint(ui, ACTION_BACK, "Resume") || resume)
        app_pop(app);
}

const Screen SCREEN_MENU = {.name = "menu",
                            .contexts = CONTEXT_MENU,
                            .background = BACKGROUND_SCREEN_BELOW,
                            .hidden_when_covered = true,
                            .frame = frame};
