/* Who is online, and the scoreboards. The server sends them a page at a time. */
#include "client/screens/career/chart_draw.h"
#include "client/screens/career/page.h"
#include "client/screens/career/pictures.h"
#include "client/screens/social/social.h"
#include "client/state/json.h"

enum { RATINGS_ROWS_MAX = 12 };

static const double REFRESH_S = 3;

typedef struct {
    MsgAskCommanderList wanted;
    double ask_at_s;
} CommanderListScreen;

/* Requests the list every few seconds. Returns how many rows to show: 0 until the wanted list has
 * arrived. */
static int refresh_list(Connection *connection, CommanderListScreen *screen, double now_s)
{
    if (now_s >= screen->ask_at_s) {
        connection_send(connection, &(Message){.type = MSG_ASK_COMMANDER_LIST,
                                               .ask_commander_list = screen->wanted});
        screen->ask_at_s = now_s + REFRESH_S;
    }
    const MsgCommanderList *list = &connection->server_state.career_state.commander_list;
    return list->kind == screen->wanted.kind ? list->row_count : 0;
}

static void handle_paging(const CareerState *career_state, Ui *ui, CommanderListScreen *screen)
{
    const MsgCommanderList *list = &career_state->commander_list;
    int pages = (int)SDL_min((list->total + COMMANDER_LIST_ROWS - 1) / COMMANDER_LIST_ROWS,
                             COMMANDER_LIST_PAGE_MAX + 1);
    if (pages < 2 || list->kind != screen->wanted.kind)
        return;
    ui_print(ui, ui_cut_bottom(ui, 1), ui_ink(ui, INK_DIM), ALIGN_CENTRE,
             format_text("Page %d of %d", list->page + 1, pages).text);
    int step = -ui_hint(ui, ACTION_LEFT, "Back");
    step += ui_hint(ui, ACTION_RIGHT, "On");
    if (step)
        *screen = (CommanderListScreen){
            .wanted = {list->kind, (uint16_t)((list->page + step + pages) % pages)}};
}

static void name_cells(Ui *ui, UiTable *table, const CommanderListRow *row)
{
    ui_cell(ui, table, row->you ? INK_ACCENT : INK_TEXT, "%s", row->name);
    ui_cell(ui, table, INK_DIM, "%s", format_registration(row->registration).text);
    ui_cell(ui, table, INK_TEXT, "%s",
            rank_name(rank_for_points((int)SDL_min(row->points, INT32_MAX))));
}

static ShortText place_text(const CommanderListRow *row)
{
    if (row->in_witchspace)
        return (ShortText){"Witchspace"};
    return format_text("%s %s G%d", row->docked ? "■" : "▸", system_at(row->system).name,
                       row->system.galaxy + 1);
}

static void online_frame(ScreenContext *context, Ui *ui, void *state)
{
    static const UiColumn COLUMNS[] = {{"Commander", 0, ALIGN_LEFT},
                                       {"Ship", 6, ALIGN_LEFT},
                                       {"Rating", 15, ALIGN_LEFT},
                                       {"Record", 8, ALIGN_LEFT},
                                       {"Where", 13, ALIGN_LEFT}};
    const MsgCommanderList *list = &career_of(context)->commander_list;
    int count = refresh_list(context->connection, state, context->now_s);
    page_begin(context, ui, &PAGE_PILOTS, "Who is online");
    ui_print(ui, ui_cut_bottom(ui, 1), ui_ink(ui, INK_DIM), ALIGN_RIGHT, "■ docked  ▸ in flight");
    handle_paging(career_of(context), ui, state);
    chart_draw_inset(ui, ui_cut_bottom(ui, ui_rows(ui) - count - 2),
                     &context->connection->server_state);
    UiTable table = ui_table(ui, COLUMNS, COUNT_OF(COLUMNS), count);
    while (ui_table_row(ui, &table)) {
        const CommanderListRow *row = &list->rows[table.list.row];
        name_cells(ui, &table, row);
        ui_cell(ui, &table, page_legal_ink(row->legal), "%s", legal_status_name(row->legal));
        ui_cell(ui, &table, INK_TEXT, "%s", place_text(row).text);
    }
    const CommanderListRow *row = &list->rows[max_int(table.list.selected, 0)];
    if (count > 0 && !row->you) {
        if (ui_hint(ui, ACTION_ACCEPT, "Call") || table.chosen)
            chat_open_to(&context->connection->server_state.radio, context->screens, row->name);
        if (ui_hint(ui, ACTION_ALTERNATE, "Invite to wing"))
            wing_invite(context->connection, row->name);
    }
    page_end(career_of(context), context->screens, ui);
}

static void open_ranks(UNUSED ScreenContext *context, void *state)
{
    ((CommanderListScreen *)state)->wanted.kind = COMMANDERS_BY_RANK;
}

static void ranks_frame(ScreenContext *context, Ui *ui, void *state)
{
    CommanderListScreen *screen = state;
    const MsgCommanderList *list = &career_of(context)->commander_list;
    bool by_rank = screen->wanted.kind == COMMANDERS_BY_RANK;
    const UiColumn columns[] = {{"#", 4, ALIGN_RIGHT},
                                {"Commander", 0, ALIGN_LEFT},
                                {"Ship", 6, ALIGN_LEFT},
                                {"Rating", 15, ALIGN_LEFT},
                                {by_rank ? "Kill points" : "Worth", 13, ALIGN_RIGHT}};
    int count = refresh_list(context->connection, screen, context->now_s);
    page_begin(context, ui, &PAGE_RANKS, by_rank ? "The deadliest" : "The richest");
    handle_paging(career_of(context), ui, screen);
    picture_of_ratings(ui, ui_cut_bottom(ui, min_int(ui_rows(ui) - count - 2, RATINGS_ROWS_MAX)),
                       &career_of(context)->commander);
    UiTable table = ui_passive_table(ui, columns, COUNT_OF(columns), count);
    while (ui_table_row(ui, &table)) {
        const CommanderListRow *row = &list->rows[table.list.row];
        ui_cell(ui, &table, INK_DIM, "%d", list->page * COMMANDER_LIST_ROWS + table.list.row + 1);
        name_cells(ui, &table, row);
        ui_cell(ui, &table, INK_GOOD, "%s",
                by_rank ? format_text("%u", row->points).text
                        : format_whole_credits(row->wealth_tenths).text);
    }
    if (ui_hint(ui, ACTION_ALTERNATE, by_rank ? "By wealth" : "By rank"))
        *screen = (CommanderListScreen){
            .wanted = {by_rank ? COMMANDERS_BY_WEALTH : COMMANDERS_BY_RANK, 0}};
    page_end(career_of(context), context->screens, ui);
}

static void describe(const ScreenContext *context, const void *state, cJSON *json)
{
    const MsgCommanderList *list = &career_of(context)->commander_list;
    cJSON *rows = cJSON_AddArrayToObject(json, "roll");
    for (int i = 0;
         list->kind == ((const CommanderListScreen *)state)->wanted.kind && i < list->row_count;
         i++) {
        cJSON *item = json_add_item(rows);
        cJSON_AddStringToObject(item, "name", list->rows[i].name);
        cJSON_AddNumberToObject(item, "points", list->rows[i].points);
    }
}

const Screen PAGE_PILOTS = {.name = "online",
                            .contexts = PAGE_CONTEXTS,
                            .background = BACKGROUND_SCREEN_BELOW,
                            .state_size = sizeof(CommanderListScreen),
                            .frame = online_frame,
                            .describe = describe};
const Screen PAGE_RANKS = {.name = "ranks",
                           .contexts = PAGE_CONTEXTS,
                           .background = BACKGROUND_SCREEN_BELOW,
                           .state_size = sizeof(CommanderListScreen),
                           .frame = ranks_frame,
                           .open = open_ranks,
                           .describe = describe};
