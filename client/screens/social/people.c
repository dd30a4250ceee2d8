/* Who is connected, in any mode, and what the player may do about each: report them, call a vote,
 * or moderate. The server decides what is allowed; this only leaves out what it would refuse. */
#include "client/screens/social/social.h"
#include "client/ui/table.h"
#include "client/ui/widgets.h"
#include "common/base/text.h"
#include "common/base/util.h"

enum { LIST_COLUMNS = 54, PERSON_COLUMNS = 50, ANSWER_ROWS = 2, REASON_SIZE = 100 };

static const double REFRESH_S = 2;

static const char *const LENGTH_TITLES[] = {"10 minutes", "1 hour", "1 day", "1 week", "For good"};
static const char *const LENGTH_OPTIONS[COUNT_OF(LENGTH_TITLES)] = {"--for 10m", "--for 1h",
                                                                    "--for 1d", "--for 1w", ""};

typedef struct {
    int page;
    double ask_at_s;
    bool has_subject;
    Person subject;
    char reason[REASON_SIZE];
    int length;
} People;

static void order(Connection *connection, People *people, const char *command, const char *text)
{
    Message message = {MSG_COMMAND_ON, .command_on.id = people->subject.id};
    text_make_plain(command, message.command_on.command, LINE_SIZE);
    text_make_plain(text, message.command_on.text, LINE_SIZE);
    connection_send(connection, &message);
    people->has_subject = false;
    people->ask_at_s = 0;
}

static void offer_sanctions(Connection *connection, Ui *ui, People *people)
{
    ui_choice(ui, "How long", &people->length, LENGTH_TITLES, COUNT_OF(LENGTH_TITLES));
    const char *length = LENGTH_OPTIONS[people->length];
    ui_cut_top(ui, 1);
    if (people->subject.muted && ui_button(ui, "Unmute"))
        order(connection, people, "unmute", "");
    if (!people->subject.muted && ui_button(ui, "Mute"))
        order(connection, people, format_text("mute %s", length).text, people->reason);
    if (ui_button(ui, "Kick"))
        order(connection, people, "kick", people->reason);
    if (ui_button(ui, "Ban"))
        order(connection, people, format_text("ban %s", length).text, people->reason);
}

static void person_frame(Connection *connection, Ui *ui, People *people)
{
    const Person *subject = &people->subject;
    StaffRole role = connection->server_state.moderation.role;
    bool outranks = role > subject->role, is_staff = subject->role != STAFF_NONE;
    ui_panel(ui, subject->name, PERSON_COLUMNS, outranks ? 7 : 4);
    ui_field(ui, "Reason", people->reason, sizeof people->reason);
    if (outranks) {
        offer_sanctions(connection, ui, people);
    } else {
        ui_cut_top(ui, 1);
        if (ui_button(ui, "Report to the staff"))
            order(connection, people, "report", people->reason);
        if (!is_staff && ui_button(ui, "Call a vote to kick"))
            order(connection, people, "vote kick", "");
    }
    if (outranks && role == STAFF_OWNER &&
        ui_button(ui, is_staff ? "Take off the staff" : "Make a moderator"))
        order(connection, people, "role",
              STAFF_ROLE_NAMES[is_staff ? STAFF_NONE : STAFF_MODERATOR]);
    if (ui_hint(ui, ACTION_BACK, "Back"))
        people->has_subject = false;
    if (!people->has_subject)
        *ui->memory = (UiState){0};
}

static void turn_pages(Ui *ui, People *people, const MsgPeople *list)
{
    int pages = max_int((list->total + PEOPLE_ROWS - 1) / PEOPLE_ROWS, 1), step = 0;
    Rect row = ui_cut_bottom(ui, 1);
    if (pages > 1) {
        ui_print(ui, row, ui_ink(ui, INK_DIM), ALIGN_CENTRE,
                 format_text("Page %d of %d", list->page + 1, pages).text);
        step = ui_hint(ui, ACTION_RIGHT, "Next page") - ui_pressed(ui, ACTION_LEFT);
    }
    int page = min_int((people->page + step + pages) % pages, PEOPLE_PAGE_MAX);
    if (page != people->page)
        people->ask_at_s = 0;
    people->page = page;
}

static void show_answer(Ui *ui, const Radio *radio)
{
    Ui foot = *ui;
    foot.area = ui_cut_bottom(ui, ANSWER_ROWS);
    const RadioEntry *newest = radio_fresh_line(radio, ui->time_s);
    if (newest && ui_text_rows(newest->line.text, ui_columns(&foot)) <= ANSWER_ROWS)
        ui_text(&foot, radio_ink(newest), ALIGN_CENTRE, "%s", newest->line.text);
}

static void list_frame(ScreenContext *context, Ui *ui, People *people)
{
    static const UiColumn COLUMNS[] = {
        {"Name", 0, ALIGN_LEFT}, {"Staff", 10, ALIGN_LEFT}, {"", 16, ALIGN_RIGHT}};
    ServerState *server_state = &context->connection->server_state;
    const MsgPeople *list = &server_state->moderation.people;
    ui_panel(ui, "Who is here", LIST_COLUMNS, PEOPLE_ROWS + ANSWER_ROWS + 2);
    show_answer(ui, &server_state->radio);
    turn_pages(ui, people, list);
    UiTable table = ui_table(ui, COLUMNS, COUNT_OF(COLUMNS), list->row_count);
    while (ui_table_row(ui, &table)) {
        const Person *person = &list->rows[table.list.row];
        ui_cell(ui, &table, person->you ? INK_ACCENT : INK_TEXT, "%s", person->name);
        ui_cell(ui, &table, INK_INFO, "%s",
                person->role == STAFF_NONE ? "" : STAFF_ROLE_NAMES[person->role]);
        ui_cell(ui, &table, person->muted ? INK_CAUTION : INK_DIM, "%s%s",
                person->muted ? "muted, " : "", person->spectator ? "watching" : "playing");
    }
    const Person *chosen = table.list.selected >= 0 ? &list->rows[table.list.selected] : NULL;
    if (chosen && !chosen->you && (ui_hint(ui, ACTION_ACCEPT, "Choose") || table.chosen)) {
        *people = (People){.page = people->page, .has_subject = true, .subject = *chosen};
        *ui->memory = (UiState){0};
    }
    if (server_state->moderation.role != STAFF_NONE && ui_hint(ui, ACTION_ALTERNATE, "Announce"))
        chat_open_with(&server_state->radio, context->screens, "/say ");
    if (ui_hint(ui, ACTION_BACK, "Back"))
        screens_pop(context->screens);
}

static void frame(ScreenContext *context, Ui *ui, void *state)
{
    People *people = state;
    context->connection->server_state.radio.feed_shown_s = ui->time_s;
    if (people->has_subject) {
        person_frame(context->connection, ui, people);
        return;
    }
    if (context->now_s >= people->ask_at_s) {
        connection_send(context->connection,
                        &(Message){MSG_ASK_PEOPLE, .ask_people = {(uint16_t)people->page}});
        people->ask_at_s = context->now_s + REFRESH_S;
    }
    list_frame(context, ui, people);
}

bool people_are_listed(const Connection *connection)
{
    return connection_shared_game_has(connection, EXTENSION_MODERATION);
}

const Screen SCREEN_PEOPLE = {.name = "people",
                              .contexts = CONTEXT_MENU,
                              .background = BACKGROUND_SCREEN_BELOW,
                              .hidden_when_covered = true,
                              .state_size = sizeof(People),
                              .frame = frame};
