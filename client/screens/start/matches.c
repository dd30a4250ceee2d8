/* The matches that start with no questions. */
#include "client/screens/start/start.h"

void start_quick_match(App *app)
{
    connection_host(&app->connection, app->name, "quick-match",
                    (const char *const[]){"server.mode=deathmatch", NULL});
}

void start_duel(App *app)
{
    connection_host(&app->connection, app->name, "duel",
                    (const char *const[]){"server.mode=duel", NULL});
}

bool start_split(App *app, const char *second_name, Error *error)
{
    if (app->connection.state == CONNECTION_IDLE)
        connection_host(&app->connection, app->name, "duel",
                        (const char *const[]){"server.mode=duel", "duel.empty_seat=wait", NULL});
    app->split = split_open(&app->connection, second_name, error);
    if (!app->split)
        connection_leave(&app->connection);
    return app->split != NULL;
}

void start_split_duel(App *app)
{
    Error error;
    if (!start_split(app, "", &error))
        app_toast(app, "%s", error.text);
}
