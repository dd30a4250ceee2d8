/* The form that starts a game for friends. */
#include "client/profile/default_directory.h"
#include "client/screens/start/form.h"
#include "client/screens/start/start.h"
#include "client/ui/widgets.h"
#include "common/base/util.h"
#include "proto/codec/limits.h"
#include "proto/discovery/discovery_packet.h"
#include "proto/link/server_address.h"

#define HOST_FOLDER "hosted"

enum { HOST_ROWS = 15 };
enum { HOST_PASSWORD_SIZE = 64 }; /* as much as server.password holds */

typedef struct {
    char name[NAME_SIZE];
    Error error;
    char password[HOST_PASSWORD_SIZE];
    char port[sizeof "65535"];
    bool internet; /* asked every time, and so not among the kept choices */
    bool unlisted;
} Form;

static void open_form(ScreenContext *context, void *state)
{
    Form *form = state;
    SDL_strlcpy(form->name, context->profile->name, sizeof form->name);
    SDL_itoa(context->profile->preferences.hosting.port, form->port, 10);
}

static bool read_port(Form *form, int *port)
{
    return parse_integer(form->port, 0, UINT16_MAX, port, &form->error) ||
           error_set(&form->error, "A port is a number up to %d. The usual one is %d.", UINT16_MAX,
                     DEFAULT_PORT);
}

/* A server uses one directory: the player's first, or else the built-in one. It may be empty. */
static ShortText first_directory(const Preferences *preferences)
{
    const char *directories =
        preferences->directories[0] ? preferences->directories : default_directory();
    ServerAddress first;
    if (!server_address_next(&first, &directories, DIRECTORY_PORT))
        return (ShortText){""};
    char text[SERVER_ADDRESS_TEXT_SIZE];
    bool is_plain = first.port == DIRECTORY_PORT && !first.tls;
    return format_text("%s", is_plain ? first.host : server_address_to_text(&first, text));
}

/* The universe comes first, and then the matches in the order of their list. */
static void choose_mode(Ui *ui, ServerMode *mode)
{
    int place = *mode == MODE_UNIVERSE ? 0 : (int)*mode + (*mode < MODE_UNIVERSE);
    place = (place + ui_stepper(ui, "Mode", MODE_TITLES[*mode]) + MODE_COUNT) % MODE_COUNT;
    *mode = place == 0 ? MODE_UNIVERSE : (ServerMode)(place - (place <= MODE_UNIVERSE));
}

/* Returns help for the question that has the focus, which is empty if neither has. */
static ShortText ask_about_internet(Ui *ui, Form *form, const char *directory)
{
    ShortText help = {""};
    if (ui_stepper(ui, "Open it to the internet?", form->internet ? "Yes" : "No"))
        form->internet = !form->internet;
    if (ui_last_focused(ui) && directory[0])
        help = format_text(
            "Yes asks your router to let in anybody who has the address, and asks %s to "
            "help those who cannot reach you.",
            directory);
    else if (ui_last_focused(ui))
        help = format_text("Yes asks your router to let in anybody who has the address. To be "
                           "relayed or listed too, add a directory in Find a game.");
    if (!form->internet || !directory[0])
        return help;
    if (ui_stepper(ui, "List it publicly?", form->unlisted ? "No" : "Yes"))
        form->unlisted = !form->unlisted;
    if (ui_last_focused(ui))
        help =
            format_text("Yes shows the game to everybody who uses %s. With No, friends need your "
                        "invitation.",
                        directory);
    return help;
}

static void start_hosting(Connection *connection, const Profile *profile, const Form *form)
{
    const HostingChoices *chosen = &profile->preferences.hosting;
    bool internet = chosen->open && form->internet;
    ShortText directory = internet ? first_directory(&profile->preferences) : (ShortText){""};
    char owner[PUBLIC_KEY_TEXT_SIZE];
    ShortText settings[] = {
        format_text("server.owners=%s", public_key_to_text(&profile->identity.public_key, owner)),
        format_text("server.mode=%s", MODE_KEYS[chosen->mode]),
        chosen->name[0] ? format_text("server.name=%s", chosen->name)
                        : format_text("server.name=%s's game", profile->name),
        format_text("server.password=%s", form->password),
        format_text("server.bind=%s", chosen->open ? "0.0.0.0" : "127.0.0.1"),
        format_text("server.port=%d", chosen->port),
        format_text("network.tcp=true"),
        format_text("network.ipv6=%s", internet ? "true" : "false"),
        format_text("network.upnp=%s", internet ? "true" : "false"),
        format_text("network.relay=%s", directory.text),
        format_text("network.directory=%s", form->unlisted ? "" : directory.text),
        form_preset_setting(chosen->preset),
    };
    const char *texts[COUNT_OF(settings) + 1] = {0};
    for (int i = 0; i < COUNT_OF(settings); i++)
        texts[i] = settings[i].text;
    connection_host(connection, profile->name, HOST_FOLDER, DATA_KEPT, texts);
    Destination *here = &connection->destination;
    SDL_strlcpy(here->password, form->password, sizeof here->password);
    connection->shared = true;
}

static void host_frame(ScreenContext *context, Ui *ui, void *state)
{
    Form *form = state;
    HostingChoices *chosen = &context->profile->preferences.hosting;
    ui_panel(ui, "Host a game", FORM_COLUMNS, HOST_ROWS);
    bool start = ui_button(ui, "Start");
    ui_cut_top(ui, 1);
    start |= ui_field(ui, "Your name", form->name, sizeof form->name);
    start |= ui_field(ui, "Game's name", chosen->name, sizeof chosen->name);
    start |= ui_secret_field(ui, "Password", form->password, sizeof form->password);
    start |= ui_field(ui, "Port", form->port, sizeof form->port);
    bool stepping = ui->memory->focus >= ui->next_focus;
    if (ui_stepper(ui, "Open to", chosen->open ? "The network" : "This machine"))
        chosen->open = !chosen->open;
    ShortText internet_help = {""};
    if (chosen->open)
        internet_help =
            ask_about_internet(ui, form, first_directory(&context->profile->preferences).text);
    choose_mode(ui, &chosen->mode);
    bool universe = chosen->mode == MODE_UNIVERSE;
    if (universe)
        form_choose_preset(ui, &chosen->preset);
    ShortText help = format_text("%s\n%s", MODE_SUMMARIES[chosen->mode],
                                 universe ? form_preset_help(chosen->preset) : "");
    form_explain(ui, &form->error, internet_help.text[0] ? internet_help.text : help.text);
    if (!stepping)
        start |= ui_hint(ui, ACTION_ACCEPT, "Start");
    if (start && read_port(form, &chosen->port) &&
        profile_rename(context->profile, form->name, &form->error))
        start_hosting(context->connection, context->profile, form);
    if (ui_hint(ui, ACTION_BACK, "Back"))
        screens_pop(context->screens);
}

const Screen SCREEN_HOST = {.name = "host",
                            .contexts = CONTEXT_MENU,
                            .state_size = sizeof(Form),
                            .frame = host_frame,
                            .open = open_form};
