#include "client/screens/career/setup.h"

#include "client/app/wording.h"
#include "client/screens/screens.h"
#include "client/ui/dialog.h"
#include "client/ui/widgets.h"
#include "common/options.h"
#include "common/util.h"
#include "proto/limits.h"
#include "proto/link/server_address.h"
#include "proto/postcard.h"
#include "proto/text.h"

/* Folders of the profile. */
#define SOLO_FOLDER "solo"
#define HOST_FOLDER "hosted"

enum { PANEL_COLUMNS = 56, SOLO_ROWS = 11, HOST_ROWS = 14, IMPORT_ROWS = 8 };
enum { HOST_PASSWORD_SIZE = 64 }; /* as much as server.password holds */

static const char *const PRESET_HELP[CAREER_PRESET_COUNT] = {
    "Classic: 100 Cr and a pulse laser, as in 1984.",
    "Evening: 5,000 Cr, a beam laser, E.C.M., scoops and a docking computer. Hulls cost a tenth."};

static Words preset_setting(CareerPreset preset)
{
    return words_format("universe.preset=%s", CAREER_PRESET_NAMES[preset]);
}

static void choose_preset(Ui *ui, CareerPreset *preset)
{
    int index = (int)*preset;
    ui_choice(ui, "Preset", &index, CAREER_PRESET_NAMES, CAREER_PRESET_COUNT);
    *preset = (CareerPreset)index;
}

typedef struct {
    char name[NAME_SIZE];
    Problem complaint;
    char password[HOST_PASSWORD_SIZE];
    char port[sizeof "65535"];
    bool internet; /* asked every time, and so not among the kept choices */
} Form;

static void open_form(App *app, void *state)
{
    Form *form = state;
    SDL_strlcpy(form->name, app->name, sizeof form->name);
    SDL_itoa(app->profile.preferences.hosting.port, form->port, 10);
}

/* Keeps the form's choices for next time, unless the name will not do. */
static bool keep_choices(App *app, Form *form)
{
    return app_rename(app, form->name, &form->complaint);
}

static void explain(Ui *ui, const Form *form, const char *help)
{
    bool complaining = form->complaint.text[0];
    ui_text(ui, complaining ? INK_CAUTION : INK_DIM, ALIGN_CENTRE, "\n%s",
            complaining ? form->complaint.text : help);
}

typedef struct {
    char path[PATH_SIZE];
    enum { IMPORT_TYPING, IMPORT_ASKING, IMPORT_DONE, IMPORT_FAILED } stage;
    ServerReport report;
} Importing;

static void run_import(App *app, Importing *import)
{
    char key[PUBLIC_KEY_TEXT_SIZE];
    Words preset = preset_setting(app->profile.preferences.solo_preset);
    const char *const flags[] = {"--import",
                                 import->path,
                                 "--import-key",
                                 public_key_to_text(&app->profile.identity.public_key, key),
                                 "--import-name",
                                 app->name,
                                 "--set",
                                 preset.text,
                                 NULL};
    bool done =
        local_server_run(profile_path(&app->profile, SOLO_FOLDER).text, flags, &import->report);
    import->stage = done ? IMPORT_DONE : IMPORT_FAILED;
}

static void ask_for_file(App *app, Ui *ui, Importing *import)
{
    ui_panel(ui, "Import a commander", PANEL_COLUMNS, IMPORT_ROWS);
    bool entered = ui_field(ui, "File", import->path, sizeof import->path);
    ui_cut_top(ui, 1);
    entered |= ui_button(ui, "Import");
    ui_text(ui, INK_DIM, ALIGN_CENTRE,
            "\nType or paste the path of a commander saved by Commodore 64 or BBC Micro Elite.");
    if ((ui_hint(ui, ACTION_ACCEPT, "Import") || entered) && import->path[0])
        import->stage = IMPORT_ASKING;
    if (ui_hint(ui, ACTION_BACK, "Back"))
        app_pop(app);
}

static void import_frame(App *app, Ui *ui, void *state)
{
    Importing *import = state;
    if (import->stage == IMPORT_TYPING) {
        ask_for_file(app, ui, import);
    } else if (import->stage == IMPORT_ASKING) {
        Answer answer = ui_confirm(ui, "Import a commander",
                                   "It takes the place of any solo commander that you have, who is "
                                   "kept in a backup.",
                                   "Import", "Not now");
        if (answer == ANSWER_YES)
            run_import(app, import);
        else if (answer == ANSWER_NO)
            import->stage = IMPORT_TYPING;
    } else if (import->stage == IMPORT_FAILED) {
        if (ui_alert(ui, "Not imported", import->report.text))
            import->stage = IMPORT_TYPING;
    } else if (ui_alert(ui, "Welcome back, Commander", import->report.text)) {
        app_pop(app);
    }
}

static void describe_import(UNUSED const App *app, const void *state, cJSON *json)
{
    static const char *const STAGES[] = {"typing", "asking", "done", "failed"};
    const Importing *import = state;
    cJSON *item = cJSON_AddObjectToObject(json, "import");
    cJSON_AddStringToObject(item, "stage", STAGES[import->stage]);
    cJSON_AddStringToObject(item, "report", import->report.text);
}

static const Screen SCREEN_IMPORT = {.name = "import",
                                     .when = WHEN_MENU,
                                     .state_size = sizeof(Importing),
                                     .frame = import_frame,
                                     .describe = describe_import};

static void solo_frame(App *app, Ui *ui, void *state)
{
    Form *form = state;
    CareerPreset *preset = &app->profile.preferences.solo_preset;
    ui_panel(ui, "Solo career", PANEL_COLUMNS, SOLO_ROWS);
    bool play = ui_button(ui, "Play");
    if (ui_button(ui, "Import a C64 or BBC commander") && keep_choices(app, form))
        app_push(app, &SCREEN_IMPORT);
    ui_cut_top(ui, 1);
    play |= ui_field(ui, "Your name", form->name, sizeof form->name);
    play |= ui_last_focused(ui) && ui_hint(ui, ACTION_ACCEPT, "Play");
    choose_preset(ui, preset);
    explain(ui, form,
            words_format("%s\nYour career saves itself, and Play carries on with it. The name and "
                         "the outfit are for a new commander.",
                         PRESET_HELP[*preset])
                .text);
    if (play && keep_choices(app, form)) {
        Words chosen = preset_setting(*preset);
        connection_host(
            &app->connection, app->name, SOLO_FOLDER,
            (const char *const[]){"server.mode=universe", "universe.solo=true", chosen.text, NULL});
    }
    if (ui_hint(ui, ACTION_BACK, "Back"))
        app_pop(app);
}

void setup_open_solo(App *app)
{
    static const Screen SCREEN = {.name = "solo",
                                  .when = WHEN_MENU,
                                  .state_size = sizeof(Form),
                                  .frame = solo_frame,
                                  .open = open_form};
    app_push(app, &SCREEN);
}

static bool read_port(Form *form, int *port)
{
    return parse_integer(form->port, 0, UINT16_MAX, port, &form->complaint) ||
           problem_set(&form->complaint, "A port is a number up to %d. The usual one is %d.",
                       UINT16_MAX, DEFAULT_PORT);
}

/* A server is listed in one directory: the player's first. Empty if they have none. */
static Words first_directory(const App *app)
{
    const char *directories = app->profile.preferences.directories;
    ServerAddress first;
    if (!server_address_next(&first, &directories, DIRECTORY_PORT))
        return (Words){""};
    return first.port == DIRECTORY_PORT ? words_format("%s", first.host)
                                        : words_format("%s:%d", first.host, first.port);
}

static Words internet_help(const App *app)
{
    Words directory = first_directory(app);
    if (!directory.text[0])
        return words_format("Yes asks your router to let in anybody who has the address. To be "
                            "listed too, add a directory in Find a game.");
    return words_format("Yes asks your router to let in anybody who has the address, and lists the "
                        "game publicly at %s.",
                        directory.text);
}

static void start_hosting(App *app, const Form *form)
{
    const HostingChoices *chosen = &app->profile.preferences.hosting;
    bool internet = chosen->open && form->internet;
    Words settings[] = {
        words_format("server.mode=%s", HOSTED_MODE_NAMES[chosen->mode]),
        chosen->name[0] ? words_format("server.name=%s", chosen->name)
                        : words_format("server.name=%s's game", app->name),
        words_format("server.password=%s", form->password),
        words_format("server.bind=%s", chosen->open ? "0.0.0.0" : "127.0.0.1"),
        words_format("server.port=%d", chosen->port),
        words_format("network.upnp=%s", internet ? "true" : "false"),
        words_format("network.directory=%s", internet ? first_directory(app).text : ""),
        preset_setting(chosen->preset),
    };
    const char *texts[COUNT_OF(settings) + 1] = {0};
    for (int i = 0; i < COUNT_OF(settings); i++)
        texts[i] = settings[i].text;
    connection_host(&app->connection, app->name, HOST_FOLDER, texts);
    Destination *here = &app->connection.destination;
    SDL_strlcpy(here->password, form->password, sizeof here->password);
    app->connection.shared = true;
}

static void host_frame(App *app, Ui *ui, void *state)
{
    static const char *const MODE_HELP[MODE_COUNT] = {
        [MODE_DEATHMATCH] = "Everybody against everybody.",
        [MODE_DUEL] = "One against one, while the others watch and wait their turn.",
        [MODE_TEAMS] = "Two sides.",
        [MODE_UNIVERSE] = "Careers in one galaxy, kept for next time."};
    Form *form = state;
    HostingChoices *chosen = &app->profile.preferences.hosting;
    ui_panel(ui, "Host a game", PANEL_COLUMNS, HOST_ROWS);
    bool start = ui_button(ui, "Start");
    ui_cut_top(ui, 1);
    start |= ui_field(ui, "Your name", form->name, sizeof form->name);
    start |= ui_field(ui, "Game's name", chosen->name, sizeof chosen->name);
    start |= ui_secret_field(ui, "Password", form->password, sizeof form->password);
    start |= ui_field(ui, "Port", form->port, sizeof form->port);
    bool stepping = ui->memory->focus >= ui->next_focus;
    if (ui_stepper(ui, "Open to", chosen->open ? "The network" : "This machine"))
        chosen->open = !chosen->open;
    if (chosen->open && ui_stepper(ui, "Open it to the internet?", form->internet ? "Yes" : "No"))
        form->internet = !form->internet;
    bool asking = chosen->open && ui_last_focused(ui);
    int mode = (int)chosen->mode;
    ui_choice(ui, "Mode", &mode, HOSTED_MODE_NAMES, MODE_COUNT);
    chosen->mode = (ServerMode)mode;
    bool universe = chosen->mode == MODE_UNIVERSE;
    if (universe)
        choose_preset(ui, &chosen->preset);
    Words help =
        words_format("%s\n%s", MODE_HELP[mode], universe ? PRESET_HELP[chosen->preset] : "");
    explain(ui, form, asking ? internet_help(app).text : help.text);
    if (!stepping)
        start |= ui_hint(ui, ACTION_ACCEPT, "Start");
    if (start && read_port(form, &chosen->port) && keep_choices(app, form))
        start_hosting(app, form);
    if (ui_hint(ui, ACTION_BACK, "Back"))
        app_pop(app);
}

void setup_open_host(App *app)
{
    static const Screen SCREEN = {.name = "host",
                                  .when = WHEN_MENU,
                                  .state_size = sizeof(Form),
                                  .frame = host_frame,
                                  .open = open_form};
    app_push(app, &SCREEN);
}

bool setup_hosting(const App *app)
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

void setup_everywhere(App *app)
{
    Connection *connection = &app->connection;
    const Screen *top = app_layer(app, 0) ? app_layer(app, 0)->screen : &SCREEN_CONNECTING;
    if (!setup_hosting(app) || connection->state != CONNECTION_JOINED || top == &SCREEN_CONNECTING)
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
    char text[UI_TEXT_SIZE] = "", *rest;
    ServerReport report = invitation(app);
    for (char *line = SDL_strtokr(report.text, "\n", &rest); line;
         line = SDL_strtokr(NULL, "\n", &rest)) {
        SDL_strlcat(text, line, sizeof text);
        SDL_strlcat(text, "\n\n", sizeof text);
    }
    SDL_strlcat(text, "The game runs until you leave it. This is in the menu too.", sizeof text);
    if (ui_alert(ui, "Invite friends", text))
        app_pop(app);
}

static void describe_invitation(const App *app, UNUSED const void *state, cJSON *json)
{
    cJSON_AddStringToObject(json, "invitation", invitation(app).text);
}

const Screen SCREEN_INVITATION = {.name = "invitation",
                                  .when = WHEN_MENU,
                                  .ground = GROUND_BELOW,
                                  .frame = invitation_frame,
                                  .describe = describe_invitation};
