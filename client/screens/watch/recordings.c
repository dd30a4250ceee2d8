/* The player's recordings, the server's, and recording one's own view. */
#include <stdlib.h>

#include "client/screens/watch/watch.h"
#include "client/state/format.h"
#include "client/ui/table.h"
#include "common/base/text.h"
#include "common/base/util.h"
#include "common/platform/browser/js.h"
#include "common/platform/target.h"

static const double BYTES_PER_MB = 1 << 20;
static const UiColumn COLUMNS[] = {{"Recording", 0, ALIGN_LEFT}, {"Size", 10, ALIGN_RIGHT}};
enum { PANEL_COLUMNS = 54 };

static Path watch_folder(const Profile *profile)
{
    return profile_path(profile, "recordings");
}

static void draw_row(Ui *ui, UiTable *table, const char *name, double bytes)
{
    char plain[STORED_NAME_SIZE];
    text_make_plain(name, plain, sizeof plain);
    ui_cell(ui, table, INK_TEXT, "%s", plain);
    ui_cell(ui, table, INK_DIM, "%.1f MB", bytes / BYTES_PER_MB);
}

typedef struct {
    RecordingFolder folder;
    Error error;
} OwnRecordings;

static void open_own(ScreenContext *context, void *state)
{
    ((OwnRecordings *)state)->folder = recording_folder_read(watch_folder(context->profile).text);
}

static void close_own(UNUSED ScreenContext *context, void *state)
{
    free(((OwnRecordings *)state)->folder.files);
}

static void frame_own(ScreenContext *context, Ui *ui, void *state)
{
    OwnRecordings *own = state;
    ui_page(ui, "Recordings");
    if (own->error.text[0])
        ui_text(ui, INK_WARNING, ALIGN_LEFT, "%s", own->error.text);
    if (own->folder.count == 0) {
        ui_text(ui, INK_TEXT, ALIGN_LEFT,
                "There are none yet. In a game, %s records your own view, and the menu fetches the "
                "server's last matches.\n\nThey are kept in %s",
                ui_keycap(ui, ACTION_RECORD).text,
                IN_BROWSER ? "this browser. To play a file, drop it here."
                           : watch_folder(context->profile).text);
    } else {
        UiTable table = ui_table(ui, COLUMNS, COUNT_OF(COLUMNS), own->folder.count);
        while (ui_table_row(ui, &table)) {
            const StoredRecording *file = &own->folder.files[table.list.row];
            draw_row(ui, &table, file->name, (double)file->bytes);
        }
        char path[PATH_SIZE];
        if (table.chosen && path_join(path, watch_folder(context->profile).text,
                                      own->folder.files[table.list.selected].name, &own->error))
            connection_replay(context->connection, path, &own->error);
        ui_hint(ui, ACTION_ACCEPT, "Play");
        if (IN_BROWSER && ui_hint(ui, ACTION_ALTERNATE, "Move to downloads") &&
            path_join(path, watch_folder(context->profile).text,
                      own->folder.files[table.list.selected].name, &own->error)) {
            js_file_download(path);
            close_own(context, own);
            open_own(context, own);
        }
    }
    if (ui_hint(ui, ACTION_BACK, "Back"))
        screens_pop(context->screens);
}

const Screen SCREEN_RECORDINGS = {.name = "recordings",
                                  .contexts = CONTEXT_MENU,
                                  .state_size = sizeof(OwnRecordings),
                                  .frame = frame_own,
                                  .open = open_own,
                                  .close = close_own};

static void open_servers(ScreenContext *context, UNUSED void *state)
{
    if (context->connection->download.state != DOWNLOAD_RUNNING)
        connection_send(context->connection, &(Message){.type = MSG_ASK_RECORDINGS});
}

/* `skip` is how many newer recordings come before the page that shows. */
static void turn_page(Connection *connection, Ui *ui, uint32_t *skip)
{
    if (!(connection->server_state.extensions & EXTENSION_OBJECTIVES) ||
        connection->download.state == DOWNLOAD_RUNNING)
        return;
    bool full = connection->server_state.watch.recordings.count == RECORDINGS_LISTED_MAX;
    if (*skip > 0 && ui_hint(ui, ACTION_LEFT, "Newer"))
        *skip -= RECORDINGS_LISTED_MAX;
    else if (full && ui_hint(ui, ACTION_RIGHT, "Older"))
        *skip += RECORDINGS_LISTED_MAX;
    else
        return;
    connection_send(connection,
                    &(Message){MSG_ASK_OLDER_RECORDINGS, .ask_older_recordings = {*skip}});
}

static void frame_servers(ScreenContext *context, Ui *ui, void *state)
{
    uint32_t *skip = state;
    const WatchState *watch = &context->connection->server_state.watch;
    Download *fetch = &context->connection->download;
    ui_panel(ui, "The server's last matches", PANEL_COLUMNS, RECORDINGS_LISTED_MAX + 2);
    Rect status = ui_cut_bottom(ui, 1);
    if (fetch->state == DOWNLOAD_RUNNING) {
        ShortText line = format_text("Fetching: %.0f%%", 100.0 * fetch->got / fetch->wanted.bytes);
        ui_print(ui, status, ui_ink(ui, INK_INFO), ALIGN_LEFT, line.text);
    }
    turn_page(context->connection, ui, skip);
    if (watch->recordings.count == 0) {
        ui_text(ui, INK_TEXT, ALIGN_LEFT, "%s",
                *skip > 0               ? "There are no older recordings."
                : watch->has_recordings ? "This server has no finished recordings."
                                        : "Asking…");
    } else {
        UiTable table = ui_table(ui, COLUMNS, COUNT_OF(COLUMNS), watch->recordings.count);
        while (ui_table_row(ui, &table)) {
            const RecordingFile *file = &watch->recordings.files[table.list.row];
            draw_row(ui, &table, file->name, file->bytes);
        }
        if (table.chosen)
            download_start(fetch, watch_folder(context->profile).text,
                           &watch->recordings.files[table.list.selected]);
        ui_hint(ui, ACTION_ACCEPT, "Fetch");
    }
    if (ui_hint(ui, ACTION_BACK, "Back"))
        screens_pop(context->screens);
}

static void describe_servers(const ScreenContext *context, UNUSED const void *state, cJSON *json)
{
    cJSON_AddNumberToObject(json, "recordings",
                            context->connection->server_state.watch.recordings.count);
    cJSON_AddBoolToObject(json, "fetching",
                          context->connection->download.state == DOWNLOAD_RUNNING);
}

const Screen SCREEN_SERVER_RECORDINGS = {.name = "server-recordings",
                                         .contexts = CONTEXT_MENU,
                                         .background = BACKGROUND_SCREEN_BELOW,
                                         .state_size = sizeof(uint32_t),
                                         .frame = frame_servers,
                                         .open = open_servers,
                                         .describe = describe_servers};

static void switch_client_recorder(const Profile *profile, Toast *toast, ClientRecorder *recorder)
{
    Error error;
    if (recorder->file) {
        client_recorder_stop(recorder);
        toast_show(toast, "Saved %s under Recordings", recorder->name);
    } else if (!client_recorder_start(recorder, watch_folder(profile).text, &error)) {
        toast_show(toast, "%s", error.text);
    }
}

void watch_after_screen(ScreenContext *context, Ui *ui)
{
    ClientRecorder *recorder = &context->connection->recorder;
    Download *fetch = &context->connection->download;
    if (context->connection->state == CONNECTION_JOINED && ui_pressed(ui, ACTION_RECORD))
        switch_client_recorder(context->profile, context->toast, recorder);
    if (recorder->failed)
        toast_show(context->toast, "%s", recorder->error.text);
    recorder->failed = false;
    if (fetch->state == DOWNLOAD_DONE)
        toast_show(context->toast, "Saved %s under Recordings", fetch->wanted.name);
    if (fetch->state == DOWNLOAD_FAILED)
        toast_show(context->toast, "%s", fetch->error.text);
    if (fetch->state != DOWNLOAD_RUNNING)
        download_cancel(fetch);
}
