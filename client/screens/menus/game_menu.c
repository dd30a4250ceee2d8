/* The Escape menu. The game goes on behind it. */
#include "client/screens/join/join.h"
#include "client/screens/match/match.h"
#include "client/screens/menus/menus.h"
#include "client/screens/settings/settings.h"
#include "client/screens/social/social.h"
#include "client/screens/start/start.h"
#include "client/screens/training/training.h"
#include "client/screens/watch/watch.h"
#include "client/ui/widgets.h"
#include "common/base/util.h"
#include "common/platform/target.h"

enum { PANEL_COLUMNS = 36, PANEL_ROWS = 5 };

static void frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    const MatchStatus *match = &context->connection->server_state.match;
    bool in_match = match->state.phase != PHASE_CLOSED && !context->connection->replay;
    ui_panel(ui, "Menu", PANEL_COLUMNS,
             PANEL_ROWS - IN_BROWSER + training_menu_rows(context->training) + in_match +
                 match_menu_rows(match) + people_are_listed(context->connection) +
                 start_is_hosting(context->connection) + join_offers_devices(context->connection));
    bool resume = ui_button(ui, "Resume");
    training_menu(context->screens, context->training, ui);
    if (ui_button(ui, "Keys"))
        screens_replace(context->screens, &SCREEN_HELP);
    if (ui_button(ui, "Settings"))
        screens_push(context->screens, &SCREEN_SETTINGS);
    if (people_are_listed(context->connection) && ui_button(ui, "Who is here"))
        screens_replace(context->screens, &SCREEN_PEOPLE);
    if (start_is_hosting(context->connection) && ui_button(ui, "Invite friends"))
        screens_replace(context->screens, &SCREEN_INVITATION);
    match_menu(context->screens, match, ui);
    if (in_match && ui_button(ui, "Fetch a recording"))
        screens_replace(context->screens, &SCREEN_SERVER_RECORDINGS);
    if (join_offers_devices(context->connection) && ui_button(ui, "Other devices"))
        screens_push(context->screens, &SCREEN_DEVICES);
    if (ui_button(ui, context->connection->replay ? "Close the recording" : "Leave this game"))
        connection_leave(context->connection);
    if (!IN_BROWSER && ui_button(ui, "Quit Witchspace"))
        context->quitting = true;
    if (ui_hint(ui, ACTION_BACK, "Resume") || resume)
        screens_pop(context->screens);
}

const Screen SCREEN_MENU = {.name = "menu",
                            .contexts = CONTEXT_MENU,
                            .background = BACKGROUND_SCREEN_BELOW,
                            .hidden_when_covered = true,
                            .pauses_solo_game = true,
                            .frame = frame};
