/* The page of news. */
#include "client/screens/career/chart_draw.h"
#include "client/screens/career/community.h"

enum { STORY_ROWS = 4 };

bool news_offered(const ServerState *server_state)
{
    return server_state->community.rules.news;
}

int news_unread(const ServerState *server_state)
{
    return community_unseen_news(&server_state->community);
}

static void draw_row(Ui *ui, UiTable *table, const Community *community, int64_t time_s)
{
    static const Ink INKS[HEADLINE_KINDS] = {
        [HEADLINE_EVENT_BEGUN] = INK_CAUTION, [HEADLINE_EVENT_ENDED] = INK_INFO,
        [HEADLINE_PROMOTION] = INK_TEXT,      [HEADLINE_MURDER] = INK_WARNING,
        [HEADLINE_RECORD] = INK_GOOD,
    };
    const Headline *headline = &community->headlines[table->list.row];
    bool fresh = headline->id > community->news_read;
    ui_cell(ui, table, fresh ? INK_ACCENT : INK_DIM, "%s %s", fresh ? "•" : " ",
            format_duration(time_s - headline->time_s).text);
    ui_cell(ui, table, fresh ? INKS[headline->kind] : INK_DIM, "%s", headline->text);
}

static void news_frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    Community *community = community_of(context);
    CareerState *career_state = career_of(context);
    bool missed = false;
    for (int i = 0; i < community->headline_count; i++)
        missed |= community_was_missed(community, &community->headlines[i]);
    page_begin(context, ui, &PAGE_NEWS, missed ? "While you were away" : "News");
    if (community->headline_count == 0) {
        page_say_empty(ui, "Nothing has happened. Go and see to that.");
    } else {
        community->news_seen = community->headlines[0].id;
        Rect story = ui_cut_bottom(ui, max_int(STORY_ROWS, HEADLINE_SIZE / ui_columns(ui) + 2));
        chart_draw_inset(ui, ui_cut_bottom(ui, ui_rows(ui) - community->headline_count - 1),
                         &context->connection->server_state);
        const UiColumn columns[] = {{"  Age", 10, ALIGN_LEFT}, {"Headline", 0, ALIGN_LEFT}};
        UiTable table = ui_table(ui, columns, COUNT_OF(columns), community->headline_count);
        while (ui_table_row(ui, &table))
            draw_row(ui, &table, community, community_time_s(community, context->now_s));
        const Headline *selected =
            &community->headlines[clamp_int(table.list.selected, 0, community->headline_count - 1)];
        page_begin_detail(ui, story);
        ui_text(ui, INK_TEXT, ALIGN_LEFT, "%s", selected->text);
        if (selected->system.galaxy == career_state->commander.system.galaxy &&
            (ui_hint(ui, ACTION_ACCEPT, "Find on the chart") || table.chosen)) {
            career_state_choose(career_state, selected->system.index);
            page_open(context->screens, &PAGE_LONG_CHART);
        }
    }
    page_end(career_state, context->screens, ui);
}

const Screen PAGE_NEWS = {.name = "news",
                          .contexts = PAGE_CONTEXTS,
                          .background = BACKGROUND_SCREEN_BELOW,
                          .frame = news_frame};
