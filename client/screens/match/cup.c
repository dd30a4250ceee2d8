/* The cup: signing up, a knock-out's tree, a round robin's table, and the list of ties. */
#include <stdlib.h>
#include <string.h>

#include "client/screens/match/match.h"
#include "client/ui/table.h"
#include "client/ui/widgets.h"
#include "common/base/util.h"

enum { TREE_COLUMNS_MIN = 16, SCORE_COLUMNS = 2, LINK_COLUMNS = 3, ROWS_PER_TIE_MAX = 10 };
enum { TROPHY_ROWS = 7 };

typedef struct {
    bool listing; /* every tie, in place of the tree or the table */
} CupScreen;

static Ink ink_of(const ServerState *server_state, const Tie *tie, Team seat)
{
    const MatchStatus *status = &server_state->match;
    if (tie->outcome != TIE_OPEN)
        return tie->winner == tie->entrants[seat] ? INK_GOOD : INK_DIM;
    if (tie - status->cup.bracket.ties == status->cup.seated_tie)
        return team_ink(seat);
    bool you =
        strcmp(match_status_entrant(status, tie->entrants[seat]), server_state->welcome.name) == 0;
    return you ? INK_ACCENT : INK_TEXT;
}

/* A walkover shows as W for its winner. */
static ShortText score_of(const Tie *tie, Team seat)
{
    if (tie->outcome == TIE_WALKOVER || tie->outcome == TIE_AWARDED)
        return format_text("%s", tie->winner == tie->entrants[seat] ? "W" : "");
    bool begun = tie->wins[TEAM_CYAN] + tie->wins[TEAM_GOLD] > 0;
    return begun ? format_text("%d", tie->wins[seat]) : (ShortText){""};
}

static void draw_tree_tie(const Ui *ui, const ServerState *server_state, const Tie *tie, Rect box)
{
    ui_rule(ui, box.x, box.y + box.height, box.width, ui_ink(ui, INK_BORDER));
    for (Team seat = 0; seat < TEAM_COUNT; seat++, box.y += box.height) {
        Colour colour = ui_ink(ui, ink_of(server_state, tie, seat));
        const char *name = match_status_entrant(&server_state->match, tie->entrants[seat]);
        Rect name_box = {box.x, box.y, box.width - SCORE_COLUMNS * ui->cell_width, box.height};
        ui_print(ui, name_box, colour, ALIGN_LEFT,
                 name[0]                   ? name
                 : tie->outcome == TIE_BYE ? "(bye)"
                                           : "?");
        ui_print(ui, box, colour, ALIGN_RIGHT, score_of(tie, seat).text);
    }
}

/* From the end of one tie's line, at `x` and `y`, to the start of the next's. */
static void draw_link(const Ui *ui, int x, int y, int next_y)
{
    Colour colour = ui_ink(ui, INK_BORDER);
    int half = LINK_COLUMNS * ui->cell_width / 2, pen = max_int((int)ui->canvas.pen, 1);
    ui_rule(ui, x, y, half, colour);
    ui_rule(ui, x + half, next_y, half + 1, colour);
    canvas_fill(&ui->canvas, (Rect){x + half, min_int(y, next_y), pen, abs(next_y - y) + pen},
                colour);
}

/* Stands on the bottom edge of `box`. */
static void draw_trophy(const Ui *ui, Rect box)
{
    /* The right half of each stroke, in heights of the trophy. */
    static const Point STROKES[][2] = {
        {{0, 1}, {0.3, 1}},           {{0.3, 1}, {0.27, 0.66}},    {{0.27, 0.66}, {0.17, 0.47}},
        {{0.17, 0.47}, {0.04, 0.38}}, {{0.04, 0.38}, {0.05, 0.2}}, {{0.05, 0.2}, {0.2, 0.1}},
        {{0.2, 0.1}, {0.2, 0}},       {{0.2, 0}, {0, 0}},          {{0.2, 0.1}, {0, 0.1}},
        {{0.29, 0.9}, {0.47, 0.9}},   {{0.47, 0.9}, {0.43, 0.7}},  {{0.43, 0.7}, {0.22, 0.56}},
        {{0.29, 0.9}, {0, 0.9}},      {{0.11, 0.9}, {0.1, 0.62}},  {{0.1, 0.62}, {0, 0.38}}};
    if (box.height < TROPHY_ROWS * ui->cell_height / 2)
        return;
    for (int i = 0; i < COUNT_OF(STROKES); i++)
        for (int side = -1; side <= 1; side += 2) {
            Point ends[2];
            for (int end = 0; end < 2; end++)
                ends[end] = (Point){box.x + box.width / 2.0 + side * STROKES[i][end].x * box.height,
                                    box.y + (1 - STROKES[i][end].y) * box.height};
            canvas_line(&ui->canvas, ends[0], ends[1], ui_ink(ui, INK_ACCENT));
        }
}

/* Shows as many of the last stages as fit. */
static void draw_tree(Ui *ui, const ServerState *server_state)
{
    const Bracket *bracket = &server_state->match.cup.bracket;
    Rect headings = ui_cut_top(ui, 1);
    int stages = 1, ties = 1;
    while (4 * ties - 1 <= bracket->tie_count && 2 * ties * TEAM_COUNT <= ui_rows(ui) &&
           (stages + 1) * TREE_COLUMNS_MIN <= ui_columns(ui)) {
        stages++;
        ties *= 2;
    }
    int width = ui->area.width / stages, link = LINK_COLUMNS * ui->cell_width;
    int height = min_int(ui->area.height, ties * ROWS_PER_TIE_MAX * ui->cell_height);
    int floor_y = ui->area.y + height / 2 - 3 * ui->cell_height / 2;
    int tall = min_int(floor_y - ui->area.y, TROPHY_ROWS * ui->cell_height);
    draw_trophy(ui, (Rect){ui->area.x + (stages - 1) * width, floor_y - tall, width - link, tall});
    const Tie *tie = bracket->ties + bracket->tie_count - (2 * ties - 1);
    for (int x = ui->area.x; ties > 0; ties /= 2, x += width) {
        ui_print(ui, (Rect){x, headings.y, width, headings.height}, ui_ink(ui, INK_INFO),
                 ALIGN_LEFT, bracket_stage_name(bracket, tie->stage).text);
        for (int i = 0; i < ties; i++, tie++) {
            int y = ui->area.y + height * (2 * i + 1) / (2 * ties);
            draw_tree_tie(ui, server_state, tie,
                          (Rect){x, y - ui->cell_height, width - link, ui->cell_height});
            if (ties > 1)
                draw_link(ui, x + width - link, y, ui->area.y + height * (i / 2 * 2 + 1) / ties);
        }
    }
}

static void draw_ties(Ui *ui, const ServerState *server_state)
{
    static const UiColumn COLUMNS[] = {
        {"Tie", 3, ALIGN_LEFT}, {"", 14, ALIGN_LEFT}, {"", 0, ALIGN_RIGHT}, {"", 2, ALIGN_RIGHT},
        {"", 1, ALIGN_CENTRE},  {"", 2, ALIGN_LEFT},  {"", 0, ALIGN_LEFT}};
    const MatchStatus *status = &server_state->match;
    const Bracket *bracket = &status->cup.bracket;
    UiTable table = ui_table(ui, COLUMNS, COUNT_OF(COLUMNS), bracket->tie_count);
    while (ui_table_row(ui, &table)) {
        const Tie *tie = &bracket->ties[table.list.row];
        Ink cyan = ink_of(server_state, tie, TEAM_CYAN),
            gold = ink_of(server_state, tie, TEAM_GOLD);
        ui_cell(ui, &table, INK_DIM, "%d", table.list.row + 1);
        ui_cell(ui, &table, INK_DIM, "%s", bracket_stage_name(bracket, tie->stage).text);
        ui_cell(ui, &table, cyan, "%s", match_status_entrant(status, tie->entrants[TEAM_CYAN]));
        ui_cell(ui, &table, cyan, "%s", score_of(tie, TEAM_CYAN).text);
        ui_cell(ui, &table, INK_DIM, "v");
        ui_cell(ui, &table, gold, "%s", score_of(tie, TEAM_GOLD).text);
        ui_cell(ui, &table, gold, "%s", match_status_entrant(status, tie->entrants[TEAM_GOLD]));
    }
}

static void draw_standings(Ui *ui, const ServerState *server_state)
{
    static const UiColumn COLUMNS[] = {{"", 3, ALIGN_RIGHT},
                                       {"Pilot", 0, ALIGN_LEFT},
                                       {"Won", 5, ALIGN_RIGHT},
                                       {"Lost", 6, ALIGN_RIGHT},
                                       {"Rounds", 8, ALIGN_RIGHT}};
    const Bracket *bracket = &server_state->match.cup.bracket;
    Standing standings[ENTRANTS_MAX];
    bracket_standings(bracket, standings);
    UiTable table = ui_table(ui, COLUMNS, COUNT_OF(COLUMNS), bracket->entrant_count);
    while (ui_table_row(ui, &table)) {
        const Standing *standing = &standings[table.list.row];
        const char *name = match_status_entrant(&server_state->match, standing->entrant);
        Ink ink = strcmp(name, server_state->welcome.name) == 0 ? INK_ACCENT : INK_TEXT;
        ui_cell(ui, &table, INK_DIM, "%d", table.list.row + 1);
        ui_cell(ui, &table, ink, "%s", name);
        ui_cell(ui, &table, ink, "%d", standing->ties_won);
        ui_cell(ui, &table, ink, "%d", standing->ties_lost);
        ui_cell(ui, &table, ink, "%+d", standing->round_lead);
    }
}

static void run_sign_up(Ui *ui, Connection *connection)
{
    static const UiColumn COLUMNS[] = {{NULL, 3, ALIGN_RIGHT}, {NULL, 0, ALIGN_LEFT}};
    const ServerState *server_state = &connection->server_state;
    const MatchStatus *status = &server_state->match;
    int count = status->cup.bracket.entrant_count;
    bool entered = false;
    for (int i = 0; i < count; i++)
        entered |= strcmp(status->entrants[i], server_state->welcome.name) == 0;
    if (!server_state->welcome.spectator &&
        ui_hint(ui, ACTION_ACCEPT, entered ? "Withdraw" : "Sign up"))
        connection_send(connection, &(Message){MSG_SIGN_UP, .sign_up = {!entered}});
    ui_text(ui, entered ? INK_GOOD : INK_TEXT, ALIGN_CENTRE, "%s %d signed up so far.",
            entered ? "You are in!" : "The draw is soon.", count);
    UiTable table = ui_table(ui, COLUMNS, COUNT_OF(COLUMNS), count);
    while (ui_table_row(ui, &table)) {
        ui_cell(ui, &table, INK_DIM, "%d", table.list.row + 1);
        ui_cell(ui, &table, INK_TEXT, "%s", status->entrants[table.list.row]);
    }
}

static void draw_headline(Ui *ui, const MatchStatus *status)
{
    const MsgCup *cup = &status->cup;
    int champion = bracket_champion(&cup->bracket);
    ShortText line = {""};
    if (champion != NO_ENTRANT) {
        line = format_text("%s is the champion!", match_status_entrant(status, champion));
    } else if (cup->seated_tie < cup->bracket.tie_count) {
        const Tie *tie = &cup->bracket.ties[cup->seated_tie];
        line = format_text("Now: %s against %s",
                           match_status_entrant(status, tie->entrants[TEAM_CYAN]),
                           match_status_entrant(status, tie->entrants[TEAM_GOLD]));
    }
    ui_print(ui, ui_cut_top(ui, 1), ui_ink(ui, champion != NO_ENTRANT ? INK_GOOD : INK_TEXT),
             ALIGN_CENTRE, line.text);
}

static void run_bracket(Ui *ui, const ServerState *server_state, CupScreen *screen)
{
    bool knockout = server_state->match.cup.bracket.format == CUP_KNOCKOUT;
    draw_headline(ui, &server_state->match);
    screen->listing ^= ui_hint(ui, ACTION_ALTERNATE,
                               !screen->listing ? "All ties"
                               : knockout       ? "Bracket"
                                                : "Table");
    (screen->listing ? draw_ties : knockout ? draw_tree : draw_standings)(ui, server_state);
}

/* The screen gives way when the pilot's own round starts. */
static void frame(ScreenContext *context, Ui *ui, void *state)
{
    const ServerState *server_state = &context->connection->server_state;
    const MatchStatus *status = &server_state->match;
    const Bracket *bracket = &status->cup.bracket;
    ui_page(ui, format_text("%s cup: best of %d",
                            bracket->format == CUP_KNOCKOUT ? "Knock-out" : "Round-robin",
                            bracket->best_of)
                    .text);
    if (bracket->state == CUP_SIGNING_UP)
        run_sign_up(ui, context->connection);
    else if (bracket->tie_count > 0)
        run_bracket(ui, server_state, state);
    bool launching = status->state.phase == PHASE_LAUNCH && status->state.you_fly;
    if (ui_hint(ui, ACTION_BACK, "Back") || launching || bracket->state == CUP_NONE)
        screens_pop(context->screens);
}

const Screen SCREEN_CUP = {
    .name = "cup", .contexts = CONTEXT_MENU, .state_size = sizeof(CupScreen), .frame = frame};
