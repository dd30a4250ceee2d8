#include <string.h>

#include "client/screens/screens.h"
#include "client/ui/widgets.h"

enum { PANEL_COLUMNS = 52, PANEL_ROWS = 11 };

typedef struct {
    Destination to;
    Error error;
} Join;

static void open_join(App *app, void *state)
{
    Destination *to = &((Join *)state)->to;
    memcpy(to->address, app->profile.preferences.last_address, sizeof to->address);
    memcpy(to->name, app->name, sizeof to->name);
}

void join_open_with(App *app, Destination destination, const char *error)
{
    Join *form = app_push(app, &SCREEN_JOIN);
    form->to = destination;
    error_set(&form->error, "%s", error);
}

static void submit(App *app, Join *form)
{
    if (!form->to.address[strspn(form->to.address, " ")]) {
        error_set(&form->error, "Type the address that the host gave you.");
        return;
    }
    memcpy(app->profile.preferences.last_address, form->to.address, sizeof form->to.address);
    if (!app_rename(app, form->to.name, &form->error))
        return;
    memcpy(form->to.name, app->name, sizeof app->name);
    connection_join(&app->connection, form->to);
}

static void frame(App *app, Ui *ui, void *state)
{
    Join *form = state;
    Destination *to = &form->to;
    ui_panel(ui, "Join a game", PANEL_COLUMNS, PANEL_ROWS);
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
    else
        ui_text(ui, INK_DIM, ALIGN_CENTRE,
                "An address is a name or a number, perhaps with a port, "
                "such as 192.168.1.20:%d. Most games need no password.",
                DEFAULT_PORT);
    if (ui_hint(ui, ACTION_ACCEPT, "Go") || entered || join || watch)
        submit(app, form);
    if (ui_hint(ui, ACTION_BACK, "Back"))
        app_pop(app);
}

const Screen SCREEN_JOIN = {.name = "join",
                            .contexts = CONTEXT_MENU,
                            .state_size = sizeof(Join),
                            .frame = frame,
                            .open = open_join};
