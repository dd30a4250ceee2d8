/* Imports a commander saved by the original game into the solo universe. The file is read here,
 * to offer its commanders, and then the server program does the import. */
#include <stdlib.h>

#include "client/screens/start/form.h"
#include "client/screens/start/start.h"
#include "client/ui/dialog.h"
#include "client/ui/table.h"
#include "client/ui/widgets.h"
#include "common/base/util.h"
#include "common/platform/browser/js.h"
#include "common/platform/classic_file.h"
#include "common/platform/target.h"

enum { IMPORT_ROWS = 10, LIST_COLUMNS = 62, LIST_ROWS_MAX = 12 };

typedef struct {
    CareerPreset preset; /* of the career that the commander joins */
    char path[PATH_SIZE];
    enum {
        IMPORT_TYPING,
        IMPORT_CHOOSING,
        IMPORT_ASKING,
        IMPORT_RUNNING,
        IMPORT_DONE,
        IMPORT_FAILED
    } stage;
    ClassicList *list; /* what the file holds; NULL until it has been read */
    int chosen;
    LocalServer *importer; /* while it is running */
    ServerReport report;
} Importing;

static void begin_import(const Profile *profile, Importing *import)
{
    char key[PUBLIC_KEY_TEXT_SIZE], file[PATH_SIZE + CLASSIC_NAME_SIZE];
    const char *name = import->list->count > 1 ? import->list->entries[import->chosen].name : "";
    snprintf(file, sizeof file, "%s%s%s", import->path, *name ? "#" : "", name);
    ShortText preset = form_preset_setting(import->preset);
    LocalImport request = {.file = file,
                           .key = public_key_to_text(&profile->identity.public_key, key),
                           .name = profile->name,
                           .setting = preset.text};
    import->importer = local_server_start_import(
        profile_path(profile, form_solo_folder(import->preset)).text, &request);
}

static void close_import(ScreenContext *context, void *state)
{
    const Importing *import = state;
    free(import->list);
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

static void read_file(Importing *import)
{
    Error error;
    free(import->list);
    import->list = classic_file_list(import->path, &error);
    import->chosen = 0;
    if (import->list) {
        import->stage = import->list->count > 1 ? IMPORT_CHOOSING : IMPORT_ASKING;
        return;
    }
    SDL_strlcpy(import->report.text, error.text, sizeof import->report.text);
    import->stage = IMPORT_FAILED;
}

void form_open_import(ScreenStack *screens, CareerPreset preset)
{
    Importing *import = screens_push(screens, &SCREEN_IMPORT);
    import->preset = preset;
}

void start_import_file(ScreenContext *context, const char *path)
{
    ConnectionState state = context->connection->state;
    const OpenScreen *top = screens_at(context->screens, 0);
    bool importing = top->screen == &SCREEN_IMPORT && ((const Importing *)top->state)->importer;
    if (state != CONNECTION_IDLE || importing) {
        toast_show(context->toast, "To import a commander, drop the file on the title screen.");
        return;
    }
    screens_pop_to(context->screens, 1);
    screens_sweep(context->screens); /* any number of files can arrive in one frame */
    screens_push(context->screens, &SCREEN_SOLO);
    Importing *import = screens_push(context->screens, &SCREEN_IMPORT);
    import->preset = context->profile->preferences.solo_preset;
    SDL_strlcpy(import->path, path, sizeof import->path);
    read_file(import);
}

static void choose_commander(Ui *ui, Importing *import)
{
    static const UiColumn COLUMNS[] = {{"Name", 18, ALIGN_LEFT}, {"Career", 0, ALIGN_LEFT}};
    const ClassicList *list = import->list;
    ui_panel(ui, "Which commander?", LIST_COLUMNS, min_int(list->count, LIST_ROWS_MAX) + 1);
    UiTable table = ui_table(ui, COLUMNS, COUNT_OF(COLUMNS), list->count);
    while (ui_table_row(ui, &table)) {
        const ClassicEntry *entry = &list->entries[table.list.row];
        ui_cell(ui, &table, INK_TEXT, "%s", entry->name);
        ui_cell(ui, &table, INK_DIM, "%s", classic_save_summarise(&entry->save).text);
    }
    import->chosen = max_int(table.list.selected, 0);
    if (ui_hint(ui, ACTION_ACCEPT, "Choose") || table.chosen)
        import->stage = IMPORT_ASKING;
    if (ui_hint(ui, ACTION_BACK, "Back"))
        import->stage = IMPORT_TYPING;
}

static void ask_to_replace(Ui *ui, Importing *import)
{
    ShortText question = format_text(
        "%s.\nIt takes the place of any %ssolo commander that you have, who is kept in a backup.",
        classic_save_summarise(&import->list->entries[import->chosen].save).text,
        import->preset == CAREER_1984 ? "1984 " : "");
    Answer answer = ui_confirm(ui, "Import a commander", question.text, "Import", "Not now");
    if (answer != ANSWER_NOT_YET)
        import->stage = answer == ANSWER_YES ? IMPORT_RUNNING : IMPORT_TYPING;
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
    ui_text(ui, INK_DIM, ALIGN_CENTRE,
            "\n%s a commander saved by Commodore 64 or BBC Micro Elite, or by Elite: Unbound. It "
            "may be in a .ssd, .dsd, .d64 or .tap image.",
            IN_BROWSER ? "Choose, or drop here," : "Drop here, or type the path of,");
    if ((ui_hint(ui, ACTION_ACCEPT, "Import") || entered) && import->path[0])
        read_file(import);
    if (ui_hint(ui, ACTION_BACK, "Back"))
        screens_pop(screens);
}

static void import_frame(ScreenContext *context, Ui *ui, void *state)
{
    Importing *import = state;
    if (import->stage == IMPORT_TYPING) {
        ask_for_file(context->screens, ui, import);
    } else if (import->stage == IMPORT_CHOOSING) {
        choose_commander(ui, import);
    } else if (import->stage == IMPORT_ASKING) {
        ask_to_replace(ui, import);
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
    static const char *const STAGES[] = {"typing",  "choosing", "asking",
                                         "running", "done",     "failed"};
    const Importing *import = state;
    cJSON *item = cJSON_AddObjectToObject(json, "import");
    cJSON_AddStringToObject(item, "stage", STAGES[import->stage]);
    cJSON_AddStringToObject(item, "report", import->report.text);
    cJSON *names = cJSON_AddArrayToObject(item, "commanders");
    for (int i = 0; import->list && i < import->list->count; i++)
        cJSON_AddItemToArray(names, cJSON_CreateString(import->list->entries[i].name));
}

const Screen SCREEN_IMPORT = {.name = "import",
                              .contexts = CONTEXT_MENU,
                              .state_size = sizeof(Importing),
                              .frame = import_frame,
                              .close = close_import,
                              .describe = describe_import};
