#include <stdio.h>

#include "client/screens/screens.h"
#include "client/ui/dialog.h"
#include "common/util.h"

static void frame(App *app, Ui *ui, UNUSED void *state)
{
    Connection *connection = &app->connection;
    const char *address = connection->destination.address;
    bool lost = connection->state == CONNECTION_REDIALLING;
    char text[UI_TEXT_SIZE];
    const char *what = connection->refusal == REFUSAL_SHUTDOWN ? "has shut down" : "has gone quiet";
    if (lost)
        snprintf(text, sizeof text, "The server at %s %s.\nTrying again for %.0f s.", address, what,
                 SDL_max(connection->give_up_at_s - app->now_s, 0));
    else if (connection->state == CONNECTION_JOINED)
        snprintf(text, sizeof text, "Waiting for the first view of the game.");
    else if (connection->local)
        snprintf(text, sizeof text, "Starting a game on this machine.");
    else
        snprintf(text, sizeof text, "Calling %s.", address);
    if (ui_waiting(ui, lost ? "Reconnecting" : "Connecting", text))
        connection_leave(connection);
}

const Screen SCREEN_CONNECTING = {.name = "connecting", .when = WHEN_MENU, .frame = frame};
