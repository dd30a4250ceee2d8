#include "client/screens/join/join.h"
#include "client/state/format.h"
#include "client/ui/dialog.h"
#include "common/base/util.h"

static ShortText progress_text(const Connection *connection, double now_s)
{
    DestinationName game = destination_label(&connection->destination);
    if (connection->state == CONNECTION_RECONNECTING)
        return format_text("%s: the server %s.\nTrying again for %.0f s.", game.text,
                           connection->refusal == REFUSAL_SHUTDOWN ? "has shut down"
                                                                   : "has gone quiet",
                           SDL_max(connection->give_up_at_s - now_s, 0));
    if (connection->state == CONNECTION_JOINED)
        return (ShortText){"Waiting for the first view of the game."};
    if (connection->destination.ours)
        return (ShortText){"Starting a game on this machine."};
    return format_text("Calling %s.", game.text);
}

static void frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    Connection *connection = context->connection;
    const char *title =
        connection->state == CONNECTION_RECONNECTING ? "Reconnecting" : "Connecting";
    if (ui_waiting(ui, title, progress_text(connection, context->now_s).text))
        connection_leave(connection);
}

const Screen SCREEN_CONNECTING = {.name = "connecting", .contexts = CONTEXT_MENU, .frame = frame};
