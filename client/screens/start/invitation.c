/* What the host of a game tells their friends. */
#include "client/screens/join/join.h"
#include "client/screens/start/start.h"
#include "client/ui/dialog.h"
#include "common/base/util.h"

bool start_is_hosting(const Connection *connection)
{
    return connection->launcher.running && connection->shared;
}

static ServerReport invitation(const Connection *connection)
{
    ServerReport report = local_server_invitations(connection->launcher.running);
    if (!report.text[0])
        SDL_snprintf(report.text, sizeof report.text, "Friends on this machine can join at %s\n",
                     connection->destination.address);
    return report;
}

void start_after_screen(ScreenContext *context)
{
    Connection *connection = context->connection;
    const Screen *top = screens_at(context->screens, 0) ? screens_at(context->screens, 0)->screen
                                                        : &SCREEN_CONNECTING;
    if (!start_is_hosting(context->connection) || connection->state != CONNECTION_JOINED ||
        top == &SCREEN_CONNECTING)
        return;
    ServerReport latest = invitation(context->connection);
    if (!connection->invitation.text[0])
        screens_push(context->screens, &SCREEN_INVITATION);
    else if (top != &SCREEN_INVITATION && SDL_strcmp(latest.text, connection->invitation.text) != 0)
        toast_show(context->toast, "There is news under Invite friends, in the menu.");
    connection->invitation = latest;
}

static void invitation_frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    char text[UI_TEXT_SIZE];
    ui_separate_paragraphs(invitation(context->connection).text, text);
    SDL_strlcat(text, "The game runs until you leave it. This is in the menu too.", sizeof text);
    if (ui_alert(ui, "Invite friends", text))
        screens_pop(context->screens);
}

static void describe_invitation(const ScreenContext *context, UNUSED const void *state, cJSON *json)
{
    cJSON_AddStringToObject(json, "invitation", invitation(context->connection).text);
}

const Screen SCREEN_INVITATION = {.name = "invitation",
                                  .contexts = CONTEXT_MENU,
                                  .background = BACKGROUND_SCREEN_BELOW,
                                  .frame = invitation_frame,
                                  .describe = describe_invitation};
