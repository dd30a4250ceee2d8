/* The form that starts a solo career, or carries on with it. */
#include "client/screens/start/form.h"
#include "client/screens/start/start.h"
#include "client/ui/widgets.h"

enum { SOLO_ROWS = 12 };

/* The choices reach the preferences only on Play, because Continue goes by those. */
typedef struct {
    char name[NAME_SIZE];
    CareerPreset preset;
    SoloShip ship;
    Error error;
} Form;

bool start_has_solo_career(const Profile *profile)
{
    return path_exists(
        profile_path(profile, form_solo_folder(profile->preferences.solo_preset)).text);
}

void start_solo_career(ScreenContext *context)
{
    Profile *profile = context->profile;
    ShortText preset = form_preset_setting(profile->preferences.solo_preset);
    const char *hull = profile->preferences.solo_ship == SOLO_SHIP_ADDER
                           ? "universe.hull=adder"
                           : "universe.hull=cobra_mk3";
    profile->preferences.to_continue[0] = '\0';
    profile_commit(profile);
    connection_host(context->connection, profile->name,
                    form_solo_folder(profile->preferences.solo_preset), DATA_KEPT,
                    (const char *const[]){"server.mode=universe", "universe.solo=true", preset.text,
                                          hull, NULL});
}

static void open_form(ScreenContext *context, void *state)
{
    Form *form = state;
    SDL_strlcpy(form->name, context->profile->name, sizeof form->name);
    form->preset = context->profile->preferences.solo_preset;
    form->ship = context->profile->preferences.solo_ship;
}

/* Returns whether the row has the focus. */
static bool choose_ship(Ui *ui, SoloShip *ship)
{
    int index = (int)*ship;
    ui_choice(ui, "Ship", &index, SOLO_SHIP_NAMES, SOLO_SHIP_COUNT);
    *ship = (SoloShip)index;
    return ui_last_focused(ui);
}

static ShortText preset_help(CareerPreset preset)
{
    return format_text(
        "%s\n%s", form_preset_help(preset),
        preset == CAREER_1984
            ? "It is a separate career. You save when docked, and death returns you there."
            : "Your career saves itself, and Play carries on with it. The name and the outfit are "
              "for a new commander.");
}

static void solo_frame(ScreenContext *context, Ui *ui, void *state)
{
    Form *form = state;
    ui_panel(ui, "Solo career", FORM_COLUMNS, SOLO_ROWS);
    bool play = ui_button(ui, "Play");
    if (ui_button(ui, "Import a C64 or BBC commander") &&
        profile_rename(context->profile, form->name, &form->error))
        form_open_import(context->screens, form->preset);
    ui_cut_top(ui, 1);
    play |= ui_field(ui, "Your name", form->name, sizeof form->name);
    play |= ui_last_focused(ui) && ui_hint(ui, ACTION_ACCEPT, "Play");
    form_choose_preset(ui, &form->preset);
    bool at_ship = choose_ship(ui, &form->ship);
    form_explain(ui, &form->error,
                 at_ship ? "For a new commander, or one who starts over. Elite gave you a Cobra. "
                           "Unbound gives you an Adder, and something to save up for."
                         : preset_help(form->preset).text);
    if (play && profile_rename(context->profile, form->name, &form->error)) {
        context->profile->preferences.solo_preset = form->preset;
        context->profile->preferences.solo_ship = form->ship;
        start_solo_career(context);
    }
    if (ui_hint(ui, ACTION_BACK, "Back"))
        screens_pop(context->screens);
}

const Screen SCREEN_SOLO = {.name = "solo",
                            .contexts = CONTEXT_MENU,
                            .state_size = sizeof(Form),
                            .frame = solo_frame,
                            .open = open_form};
