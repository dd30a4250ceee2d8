/* The screen for the player's name, and for exporting and importing their key. */
#include "client/screens/settings/settings.h"
#include "client/ui/dialog.h"
#include "client/ui/widgets.h"
#include "common/base/util.h"
#include "common/platform/target.h"

#define USUAL_FILE "witchspace-identity.txt"

enum { PANEL_ROWS = 15, KEY_HALF = PUBLIC_KEY_TEXT_SIZE / 2 };

typedef struct {
    char name[NAME_SIZE];
    Path file;
    bool importing;
    Error outcome; /* of the last thing tried, whether it worked or not */
    bool succeeded;
} Form;

static void open_form(ScreenContext *context, void *state)
{
    Form *form = state;
    SDL_strlcpy(form->name, context->profile->name, sizeof form->name);
    path_in_home(form->file.text, USUAL_FILE, &form->outcome);
}

static void rename_pilot(Profile *profile, Form *form)
{
    form->succeeded = profile_rename(profile, form->name, &form->outcome);
    if (form->succeeded)
        error_set(&form->outcome, "You will join games as %s.", profile->name);
}

static void export_key(const Profile *profile, Form *form)
{
    form->succeeded = profile_export_key(profile, form->file.text, &form->outcome);
    if (form->succeeded)
        error_set(&form->outcome, "Exported. Import that file on the other machine, and show it "
                                  "to nobody: whoever has it can be you.");
}

static void confirm_import(Profile *profile, Ui *ui, Form *form)
{
    Answer answer = ui_confirm(ui, "Import an identity",
                               "Every game, solo too, will know you by the key in that file. Your "
                               "present key is kept, and importing it brings its commanders back.",
                               "Import", "Not now");
    form->importing = answer == ANSWER_NOT_YET;
    if (answer != ANSWER_YES)
        return;
    Path kept;
    form->succeeded = profile_import_key(profile, form->file.text, &kept, &form->outcome);
    if (form->succeeded)
        error_set(&form->outcome, "Imported. Your old key is in %s", kept.text);
}

static void offer_import(const Connection *connection, Form *form)
{
    form->importing = connection->state == CONNECTION_IDLE;
    form->succeeded = false;
    error_set(&form->outcome, "%s", form->importing ? "" : "Leave this game first.");
}

void settings_offer_public_key(ScreenContext *context, Ui *ui)
{
    char key[PUBLIC_KEY_TEXT_SIZE];
    if (!ui_button(ui, "Copy my public key"))
        return;
    if (SDL_SetClipboardText(public_key_to_text(&context->profile->identity.public_key, key)) == 0)
        toast_show(context->toast, "Your public key is on the clipboard.");
    else
        toast_show(context->toast, "Cannot copy: %s", SDL_GetError());
}

static void offer_key_file(ScreenContext *context, Ui *ui, Form *form)
{
    char key[PUBLIC_KEY_TEXT_SIZE];
    public_key_to_text(&context->profile->identity.public_key, key);
    ui_text(ui, INK_DIM, ALIGN_LEFT, "\nServers know you by this public key. It is safe to show.");
    ui_text(ui, INK_ACCENT, ALIGN_CENTRE, "%.*s\n%s", KEY_HALF, key, key + KEY_HALF);
    settings_offer_public_key(context, ui);
    ui_cut_top(ui, 1);
    ui_field(ui, "File", form->file.text, sizeof form->file.text);
    if (ui_button(ui, "Export my key to this file"))
        export_key(context->profile, form);
    if (ui_button(ui, "Import a key from this file"))
        offer_import(context->connection, form);
}

static void frame(ScreenContext *context, Ui *ui, void *state)
{
    Form *form = state;
    if (form->importing) {
        confirm_import(context->profile, ui, form);
        return;
    }
    ui_panel(ui, "Name and identity", SETTINGS_COLUMNS, PANEL_ROWS);
    bool entered = ui_field(ui, "Your name", form->name, sizeof form->name);
    bool naming = ui_last_focused(ui);
    if (entered || (!naming && SDL_strcmp(form->name, context->profile->name) != 0)) {
        rename_pilot(context->profile, form);
        SDL_strlcpy(form->name, context->profile->name, sizeof form->name);
    }
    /* Whoever serves a page can read its keys, so a desktop's key must never be brought to one. */
    if (IN_BROWSER)
        ui_text(ui, INK_DIM, ALIGN_LEFT, "\n%s\n", BROWSER_KEY_WARNING);
    else
        offer_key_file(context, ui, form);
    ui_text(ui, form->succeeded ? INK_GOOD : INK_CAUTION, ALIGN_CENTRE, "\n%s", form->outcome.text);
    if (ui_hint(ui, ACTION_BACK, "Back")) {
        rename_pilot(context->profile, form);
        screens_pop(context->screens);
    }
}

static void describe(UNUSED const ScreenContext *context, const void *state, cJSON *json)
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
