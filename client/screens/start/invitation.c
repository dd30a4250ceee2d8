/* What the host of a game tells their friends. */
#include "client/screens/screens.h"
#include "client/screens/start/start.h"
#include "client/ui/dialog.h"
#include "common/base/util.h"

bool start_is_hosting(const App *app)
{
    return app->connection.local && app->connection.shared;
}

static ServerReport invitation(const App *app)
{
    ServerReport report = local_server_invitations(app->connection.local);
    if (!report.text[0])
        SDL_snprintf(report.text, sizeof report.text, "Friends on this machine can join at %s\n",
                     app->connection.destination.address);
    return report;
}

void start_after_screen(App *app)
{
    Connection *connection = &app->connection;
    const Screen *top = app_layer(app, 0) ? app_layer(app, 0)->screen : &SCREEN_CONNECTING;
    if (!start_is_hosting(app) || connection->state != CONNECTION_JOINED ||
        top == &SCREEN_CONNECTING)
        return;
    ServerReport latest = invitation(app);
    if (!connection->invitation.text[0])
        app_push(app, &SCREEN_INVITATION);
    else if (top != &SCREEN_INVITATION && SDL_strcmp(latest.text, connection->invitation.text) != 0)
        app_toast(app, "There is news under Invite friends, in the menu.");
    connection->invitation = latest;
}

static void invitation_frame(App *app, Ui *ui, UNUSED void *state)
{
    char text[UI_TEXT_SIZE];
    ui_separate_paragraphs(invitation(app).text, text);
    SDL_strlcat(text, "The game runs until you leave it. This is in the menu too.", sizeof text);
    if (ui_alert(ui, "Invite friends", text))
        app_pop(app);
}

static void describe_invitation(const App *app, UNUSED const void *state, cJSON *json)
{
    cJSON_AddStringToObject(json, "invitation", invitation(app).text);
}

const Screen SCREEN_INVITATION = {.name = "invitation",
                                  .contexts = CONTEXT_MENU,
                                  .background = BACKGROUND_SCREEN_BELOW,
                                  .frame = invitation_frame,
                                  .describe = describe_invitation};
