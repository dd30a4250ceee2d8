/* Imports a commander saved by the original game into the solo universe. The server program does
 * the work. */
#include "client/screens/start/form.h"
#include "client/ui/dialog.h"
#include "client/ui/widgets.h"
#include "common/base/util.h"
#include "common/platform/browser/js.h"
#include "common/platform/target.h"

enum { IMPORT_ROWS = 8 };

typedef struct {
    char path[PATH_SIZE];
    enum { IMPORT_TYPING, IMPORT_ASKING, IMPORT_RUNNING, IMPORT_DONE, IMPORT_FAILED } stage;
    LocalServer *importer; /* while it is running */
    ServerReport report;
} Importing;

static void begin_import(const Profile *profile, Importing *import)
{
    char key[PUBLIC_KEY_TEXT_SIZE];
    ShortText preset = form_preset_setting(profile->preferences.solo_preset);
    LocalImport request = {.file = import->path,
                           .key = public_key_to_text(&profile->identity.public_key, key),
                           .name = profile->name,
                           .setting = preset.text};
    import->importer = local_server_start_import(profile_path(profile, SOLO_FOLDER).text, &request);
}

static void close_import(ScreenContext *context, void *state)
{
    const Importing *import = state;
    if (import->importer)
        server_launcher_retire(&context->connection->launcher, import->importer);
}

static void await_import(const Profile *profile, const ServerLauncher *launcher, Ui *ui,
                         Importing *import)
{
    ui_busy(ui, "Import a commander", "Making a backup, and reading the file.");
    /* A solo game that has just been left may still have the folder locked. */
    if (!import->importer && server_launcher_idle(launcher))
        begin_import(profile, import);
    if (!import->importer || local_server_poll(import->importer, &(Error){0}))
        return;
    const ServerStatus *status = local_server_status(import->importer);
    SDL_strlcpy(import->report.text, status->message, sizeof import->report.text);
    import->stage = status->phase == SERVER_FINISHED ? IMPORT_DONE : IMPORT_FAILED;
    local_server_stop(import->importer);
    import->importer = NULL;
}

static void ask_for_file(ScreenStack *screens, Ui *ui, Importing *import)
{
    ui_panel(ui, "Import a commander", FORM_COLUMNS, IMPORT_ROWS);
    bool entered = ui_field(ui, "File", import->path, sizeof import->path);
    ui_cut_top(ui, 1);
    if (IN_BROWSER && ui_button(ui, "Choose a file")) {
        import->path[0] = '\0';
        ui->memory->focus = 0; /* the field, into which the page types the file's path */
        js_file_pick();
    }
    entered |= ui_button(ui, "Import");
    ui_text(ui, INK_DIM, ALIGN_CENTRE, "\n%s a commander saved by Commodore 64 or BBC Micro Elite.",
            IN_BROWSER ? "Choose, or drop here," : "Type or paste the path of");
    if ((ui_hint(ui, ACTION_ACCEPT, "Import") || entered) && import->path[0])
        import->stage = IMPORT_ASKING;
    if (ui_hint(ui, ACTION_BACK, "Back"))
        screens_pop(screens);
}

static void import_frame(ScreenContext *context, Ui *ui, void *state)
{
    Importing *import = state;
    if (import->stage == IMPORT_TYPING) {
        ask_for_file(context->screens, ui, import);
    } else if (import->stage == IMPORT_ASKING) {
        Answer answer = ui_confirm(ui, "Import a commander",
                                   "It takes the place of any solo commander that you have, who is "
                                   "kept in a backup.",
                                   "Import", "Not now");
        if (answer == ANSWER_YES)
            import->stage = IMPORT_RUNNING;
        else if (answer == ANSWER_NO)
            import->stage = IMPORT_TYPING;
    } else if (import->stage == IMPORT_RUNNING) {
        await_import(context->profile, &context->connection->launcher, ui, import);
    } else if (import->stage == IMPORT_FAILED) {
        if (ui_alert(ui, "Not imported", import->report.text))
            import->stage = IMPORT_TYPING;
    } else if (ui_alert(ui, "Welcome back, Commander", import->report.text)) {
        screens_pop(context->screens);
    }
}

static void describe_import(UNUSED const ScreenContext *context, const void *state, cJSON *json)
{
    static const char *const STAGES[] = {"typing", "asking", "running", "done", "failed"};
    const Importing *import = state;
    cJSON *item = cJSON_AddObjectToObject(json, "import");
    cJSON_AddStringToObject(item, "stage", STAGES[import->stage]);
    cJSON_AddStringToObject(item, "report", import->report.text);
}

const Screen SCREEN_IMPORT = {.name = "import",
                              .contexts = CONTEXT_MENU,
                              .state_size = sizeof(Importing),
                              .frame = import_frame,
                              .close = close_import,
                              .describe = describe_import};
