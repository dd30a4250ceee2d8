/* The matches that start with no questions. */
#include "client/screens/start/start.h"

void start_quick_match(ScreenContext *context)
{
    connection_host(context->connection, context->profile->name, "quick-match", DATA_KEPT,
                    (const char *const[]){"server.mode=deathmatch", NULL});
}

void start_duel(ScreenContext *context)
{
    connection_host(context->connection, context->profile->name, "duel", DATA_KEPT,
                    (const char *const[]){"server.mode=duel", NULL});
}

bool start_split(ScreenContext *context, const char *second_name, Error *error)
{
    if (context->connection->state == CONNECTION_IDLE)
        connection_host(context->connection, context->profile->name, "duel", DATA_KEPT,
                        (const char *const[]){"server.mode=duel", "duel.empty_seat=wait", NULL});
    context->split = split_open(context->connection, second_name, error);
    if (!context->split)
        connection_leave(context->connection);
    return context->split != NULL;
}

void start_split_duel(ScreenContext *context)
{
    Error error;
    if (!start_split(context, "", &error))
        toast_show(context->toast, "%s", error.text);
}
