/* What the host of a game tells their friends. */
#include <string.h>

#include "client/screens/join/join.h"
#include "client/screens/start/start.h"
#include "common/base/text_buffer.h"
#include "common/base/util.h"

enum { PANEL_COLUMNS = 68, BULLET_COLUMNS = 2 };

typedef struct {
    char copied[INVITATION_TEXT_SIZE]; /* the link may change afterwards, as more ways in open */
} InvitationScreen;

bool start_is_hosting(const Connection *connection)
{
    return connection->launcher.running && connection->shared;
}

static const JoinAdvice *latest_advice(const Connection *connection)
{
    return &local_server_status(connection->launcher.running)->advice;
}

/* One sentence on each line. The caller frees it. */
static TextBuffer advice_text(const Connection *connection)
{
    const JoinAdvice *advice = latest_advice(connection);
    TextBuffer text = {0};
    for (int i = 0; i < ADVICE_LINES_MAX; i++)
        if (advice->lines[i][0])
            text_buffer_printf(&text, "%c%s\n", SDL_toupper(advice->lines[i][0]),
                               advice->lines[i] + 1);
    if (text.length == 0)
        text_buffer_printf(&text, "Friends on this machine can join at %s\n",
                           connection->destination.address);
    return text;
}

void start_after_screen(ScreenContext *context)
{
    Connection *connection = context->connection;
    const Screen *top = screens_at(context->screens, 0) ? screens_at(context->screens, 0)->screen
                                                        : &SCREEN_CONNECTING;
    if (!start_is_hosting(context->connection) || connection->state != CONNECTION_JOINED ||
        top == &SCREEN_CONNECTING)
        return;
    const JoinAdvice *latest = latest_advice(connection);
    if (!connection->advice.link[0])
        screens_push(context->screens, &SCREEN_INVITATION);
    else if (top != &SCREEN_INVITATION &&
             SDL_memcmp(latest, &connection->advice, sizeof *latest) != 0)
        toast_show(context->toast, "There is news under Invite friends, in the menu.");
    connection->advice = *latest;
}

static const char *copy_status(const InvitationScreen *screen, const char *link)
{
    if (!screen->copied[0])
        return "Copy this link and send it. It opens in the game or in a browser.";
    return SDL_strcmp(screen->copied, link) == 0 ? "Copied. Now paste it to your friends."
                                                 : "The link has just got better. Copy it again.";
}

static void draw_bullets(Ui *ui, const char *lines)
{
    Rect margin = ui_cut_left(ui, BULLET_COLUMNS);
    while (*lines) {
        int length = (int)strcspn(lines, "\n");
        ui_print(
            ui,
            (Rect){margin.x, ui->area.y, margin.width, min_int(ui->cell_height, ui->area.height)},
            ui_ink(ui, INK_DIM), ALIGN_LEFT, "•");
        ui_text(ui, INK_TEXT, ALIGN_LEFT, "%.*s", length, lines);
        lines += length + 1;
    }
}

static void invitation_frame(ScreenContext *context, Ui *ui, void *state)
{
    InvitationScreen *screen = state;
    const char *link = latest_advice(context->connection)->link;
    TextBuffer advice = advice_text(context->connection);
    int columns = min_int(PANEL_COLUMNS, ui_panel_columns_max(ui));
    int link_rows = ui_text_rows(link, columns);
    ui_panel(ui, "Invite friends", columns,
             link_rows + ui_text_rows(advice.bytes, columns - BULLET_COLUMNS) + 5);
    ui_text(ui, INK_TEXT, ALIGN_CENTRE, "%s", copy_status(screen, link));
    ui_cut_top(ui, 1);
    Rect link_box = ui->area;
    link_box.height = link_rows * ui->cell_height;
    ui_text(ui, INK_ACCENT, ALIGN_LEFT, "%s", link);
    ui_cut_top(ui, 1);
    ui_print(ui, ui_cut_bottom(ui, 1), ui_ink(ui, INK_DIM), ALIGN_CENTRE,
             "The game runs until you leave it. This is in the menu too.");
    draw_bullets(ui, advice.bytes);
    text_buffer_free(&advice);
    if (ui_hint(ui, ACTION_ALTERNATE, "Copy") || ui_clicked(ui, link_box)) {
        if (SDL_SetClipboardText(link) == 0)
            SDL_strlcpy(screen->copied, link, sizeof screen->copied);
        else
            toast_show(context->toast, "Cannot copy: %s", SDL_GetError());
    }
    if (ui_hint(ui, ACTION_ACCEPT, "Continue") || ui_pressed(ui, ACTION_BACK))
        screens_pop(context->screens);
}

static void describe_invitation(const ScreenContext *context, const void *state, cJSON *json)
{
    TextBuffer advice = advice_text(context->connection);
    cJSON_AddStringToObject(json, "invitation", advice.bytes);
    text_buffer_free(&advice);
    cJSON_AddStringToObject(json, "invitation_link", latest_advice(context->connection)->link);
    cJSON_AddBoolToObject(json, "invitation_copied", ((const InvitationScreen *)state)->copied[0]);
}

const Screen SCREEN_INVITATION = {.name = "invitation",
                                  .contexts = CONTEXT_MENU,
                                  .background = BACKGROUND_SCREEN_BELOW,
                                  .state_size = sizeof(InvitationScreen),
                                  .frame = invitation_frame,
                                  .describe = describe_invitation};
