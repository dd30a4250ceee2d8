/* Starting a duel on this machine. */
#include "client/screens/match/match.h"

void duel_start_against_ai(App *app)
{
    connection_host(&app->connection, app->name, "duel",
                    (const char *const[]){"server.mode=duel", NULL});
}

bool split_start(App *app, const char *second_name, Problem *problem)
{
    if (app->connection.state == CONNECTION_IDLE)
        connection_host(&app->connection, app->name, "duel",
                        (const char *const[]){"server.mode=duel", "duel.empty_seat=wait", NULL});
    app->split = split_open(&app->connection, second_name, problem);
    if (!app->split)
        connection_leave(&app->connection);
    return app->split != NULL;
}

void split_start_here(App *app)
{
    Problem problem;
    if (!split_start(app, "", &problem))
        app_toast(app, "%s", problem.text);
}
