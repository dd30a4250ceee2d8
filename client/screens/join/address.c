#include <string.h>

#include "client/screens/join/join.h"
#include "client/ui/widgets.h"
#include "common/base/whitespace.h"

enum { PANEL_COLUMNS = 52, PANEL_ROWS = 11 };

typedef struct {
    Destination to;
    char given[INVITATION_TEXT_SIZE]; /* the address that the form opened with */
    Error error;
} Join;

static void open_join(ScreenContext *context, void *state)
{
    Destination *to = &((Join *)state)->to;
    memcpy(to->address, context->profile->preferences.last_address, sizeof to->address);
    memcpy(to->name, context->profile->name, sizeof to->name);
}

void join_open_with(ScreenStack *screens, Destination destination, const char *message)
{
    Join *form = screens_push(screens, &SCREEN_JOIN);
    form->to = destination;
    memcpy(form->given, destination.address, sizeof form->given);
    error_set(&form->error, "%s", message);
}

static void submit(Connection *connection, Profile *profile, Join *form)
{
    if (!form->to.address[strspn(form->to.address, " ")]) {
        error_set(&form->error,
                  "Paste the invitation, or type the address that the host gave you.");
        return;
    }
    memcpy(profile->preferences.last_address, form->to.address, sizeof form->to.address);
    if (!profile_rename(profile, form->to.name, &form->error))
        return;
    memcpy(form->to.name, profile->name, sizeof profile->name);
    if (strcmp(form->to.address, form->given) != 0)
        form->to.listed = form->to.trusts_invitation = false;
    connection_join(connection, form->to);
}

static bool is_invitation(const char *text)
{
    Invitation invitation;
    return invitation_parse(&invitation, text, &(Error){0}) && invitation.has_key;
}

/* A whole invitation replaces the address, whichever field has the focus. */
static void take_pasted_invitation(Ui *ui, Join *form)
{
    if (!is_invitation(ui->events.clipboard) || !ui_pressed(ui, ACTION_PASTE))
        return;
    const char *link = whitespace_skip(ui->events.clipboard);
    SDL_snprintf(form->to.address, sizeof form->to.address, "%.*s",
                 (int)whitespace_trim_end(link, strlen(link)), link);
    form->error.text[0] = '\0';
}

static void frame(ScreenContext *context, Ui *ui, void *state)
{
    Join *form = state;
    Destination *to = &form->to;
    ui_panel(ui, "Join a game", PANEL_COLUMNS, PANEL_ROWS);
    take_pasted_invitation(ui, form);
    bool entered = ui_field(ui, "Address", to->address, sizeof to->address);
    ui_cut_top(ui, 1);
    entered |= ui_field(ui, "Your name", to->name, sizeof to->name);
    entered |= ui_secret_field(ui, "Password", to->password, sizeof to->password);
    ui_cut_top(ui, 1);
    bool join = ui_button(ui, "Join"), watch = ui_button(ui, "Watch");
    if (join || watch)
        to->spectate = watch;
    ui_cut_top(ui, 1);
    if (form->error.text[0])
        ui_text(ui, INK_CAUTION, ALIGN_CENTRE, "%s", form->error.text);
    else if (is_invitation(to->address))
        ui_text(ui, INK_DIM, ALIGN_CENTRE,
                "This is an invitation to %s. Most games need no password.",
                destination_label(to).text);
    else
        ui_text(ui, INK_DIM, ALIGN_CENTRE,
                "Paste an invitation, or type an address such as 192.168.1.20:%d. "
                "Most games need no password.",
                DEFAULT_PORT);
    if (ui_hint(ui, ACTION_ACCEPT, "Go") || entered || join || watch)
        submit(context->connection, context->profile, form);
    ui_show_hint(ui, (UiHint){ACTION_PASTE, "Paste"});
    if (ui_hint(ui, ACTION_BACK, "Back"))
        screens_pop(context->screens);
}

const Screen SCREEN_JOIN = {.name = "join",
                            .contexts = CONTEXT_MENU,
                            .state_size = sizeof(Join),
                            .frame = frame,
                            .open = open_join};
