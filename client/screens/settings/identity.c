/* The player's name, and carrying their key between machines. */
#include "client/screens/settings/settings.h"
#include "client/ui/dialog.h"
#include "client/ui/widgets.h"
#include "common/base/util.h"

#define USUAL_FILE "witchspace-identity.txt"

enum { PANEL_ROWS = 13, KEY_DIGITS_SHOWN = 16 };

typedef struct {
    char name[NAME_SIZE];
    Path file;
    bool importing;
    Error outcome; /* of the last thing tried, whether it worked or not */
    bool succeeded;
} Form;

static void open_form(App *app, void *state)
{
    Form *form = state;
    const char *home = SDL_getenv("HOME");
    SDL_strlcpy(form->name, app->name, sizeof form->name);
    path_join(form->file.text, home ? home : ".", USUAL_FILE, &form->outcome);
}

static void rename_pilot(App *app, Form *form)
{
    form->succeeded = app_rename(app, form->name, &form->outcome);
    if (form->succeeded)
        error_set(&form->outcome, "You will join games as %s.", app->name);
}

static void export_key(const App *app, Form *form)
{
    form->succeeded = profile_export_key(&app->profile, form->file.text, &form->outcome);
    if (form->succeeded)
        error_set(&form->outcome, "Exported. Import that file on the other machine, and show it "
                                  "to nobody: whoever has it can be you.");
}

static void confirm_import(App *app, Ui *ui, Form *form)
{
    Answer answer = ui_confirm(ui, "Import an identity",
                               "Every game, solo too, will know you by the key in that file. Your "
                               "present key is kept, and importing it brings its commanders back.",
                               "Import", "Not now");
    form->importing = answer == ANSWER_NOT_YET;
    if (answer != ANSWER_YES)
        return;
    Path kept;
    form->succeeded = profile_import_key(&app->profile, form->file.text, &kept, &form->outcome);
    if (form->succeeded)
        error_set(&form->outcome, "Imported. Your old key is in %s", kept.text);
}

static void offer_import(const App *app, Form *form)
{
    form->importing = app->connection.state == CONNECTION_IDLE;
    form->succeeded = false;
    error_set(&form->outcome, "%s", form->importing ? "" : "Leave this game first.");
}

static void frame(App *app, Ui *ui, void *state)
{
    Form *form = state;
    if (form->importing) {
        confirm_import(app, ui, form);
        return;
    }
    char key[PUBLIC_KEY_TEXT_SIZE];
    ui_panel(ui, "Name and identity", SETTINGS_COLUMNS, PANEL_ROWS);
    bool entered = ui_field(ui, "Your name", form->name, sizeof form->name);
    bool naming = ui_last_focused(ui);
    if (entered || (!naming && SDL_strcmp(form->name, app->name) != 0)) {
        rename_pilot(app, form);
        SDL_strlcpy(form->name, app->name, sizeof form->name);
    }
    ui_text(ui, INK_DIM, ALIGN_LEFT, "\nServers know you by your key, %.*s…\n\n", KEY_DIGITS_SHOWN,
            public_key_to_text(&app->profile.identity.public_key, key));
    ui_field(ui, "File", form->file.text, sizeof form->file.text);
    ui_cut_top(ui, 1);
    if (ui_button(ui, "Export my key to this file"))
        export_key(app, form);
    if (ui_button(ui, "Import a key from this file"))
        offer_import(app, form);
    ui_text(ui, form->succeeded ? INK_GOOD : INK_CAUTION, ALIGN_CENTRE, "\n%s", form->outcome.text);
    if (ui_hint(ui, ACTION_BACK, "Back")) {
        rename_pilot(app, form);
        app_pop(app);
    }
}

static void describe(UNUSED const App *app, const void *state, cJSON *json)
{
    cJSON_AddStringToObject(json, "outcome", ((const Form *)state)->outcome.text);
}

const Screen SCREEN_IDENTITY = {.name = "identity",
                                .contexts = CONTEXT_MENU,
                                .background = BACKGROUND_SCREEN_BELOW,
                                .hidden_when_covered = true,
                                .state_size = sizeof(Form),
                                .frame = frame,
                                .open = open_form,
                                .describe = describe};
