/* The pilots who can be watched, a page at a time. */
#include <string.h>

#include "client/screens/watch/watch.h"
#include "client/ui/table.h"
#include "common/base/util.h"

static const double REFRESH_S = 1;
enum { PANEL_COLUMNS = 52 };

typedef struct {
    int first;
    double next_ask_s;
} WatchList;

static void frame(ScreenContext *context, Ui *ui, void *state)
{
    static const UiColumn COLUMNS[] = {{"Pilot", 0, ALIGN_LEFT}, {"Now", 0, ALIGN_LEFT}};
    WatchList *screen = state;
    Connection *connection = context->connection;
    if (context->now_s >= screen->next_ask_s) {
        screen->next_ask_s = context->now_s + REFRESH_S;
        connection_send(connection, &(Message){MSG_ASK_WATCH_LIST,
                                               .ask_watch_list = {(uint16_t)screen->first}});
    }
    const WatchState *watch = &connection->server_state.watch;
    const MsgWatchList *list = &watch->list;
    ServerMode mode = connection->replay ? MODE_DEATHMATCH : connection->server_state.welcome.mode;
    ui_panel(ui, "Watch", PANEL_COLUMNS, WATCH_LIST_ROWS + 1);
    UiTable table = ui_table(ui, COLUMNS, COUNT_OF(COLUMNS), list->row_count);
    while (ui_table_row(ui, &table)) {
        const WatchablePilot *pilot = &list->rows[table.list.row];
        bool watched = strcmp(pilot->name, watch->watching.pilot.name) == 0;
        ui_cell(ui, &table, watched ? INK_ACCENT : INK_TEXT, "%s", pilot->name);
        ui_cell(ui, &table, INK_DIM, "%s", watch_activity_text(pilot, mode).text);
    }
    if (table.chosen) {
        Message request = {.type = MSG_WATCH_PILOT};
        memcpy(request.watch_pilot.name, list->rows[table.list.selected].name, NAME_SIZE);
        connection_send(connection, &request);
    }
    if ((list->total > WATCH_LIST_ROWS || screen->first > 0) &&
        ui_hint(ui, ACTION_NEXT_TAB, "More")) {
        int next = screen->first + WATCH_LIST_ROWS;
        *screen = (WatchList){.first = next < list->total ? next : 0};
    }
    ui_hint(ui, ACTION_ACCEPT, "Watch");
    if (ui_hint(ui, ACTION_BACK, "Back") || table.chosen)
        screens_pop(context->screens);
}

const Screen SCREEN_WATCH_LIST = {.name = "watch-list",
                                  .contexts = CONTEXT_MENU,
                                  .background = BACKGROUND_SCREEN_BELOW,
                                  .state_size = sizeof(WatchList),
                                  .frame = frame};
