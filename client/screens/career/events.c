/* The page of events, and the events' marks on the charts, the data page and the cockpit. */
#include "client/screens/career/chart_draw.h"
#include "client/screens/career/community.h"
#include "client/ui/widgets.h"

enum { DETAIL_ROWS = 7, BAR_COLUMNS = 12 };

bool events_offered(const ServerState *server_state)
{
    return server_state->community.rules.events;
}

static Ink event_ink(const GalaxyEvent *event)
{
    if (event->state != GALAXY_EVENT_OPEN)
        return event->state == GALAXY_EVENT_WON ? INK_GOOD : INK_DIM;
    return galaxy_event_spec(event->kind)->is_combat ? INK_WARNING : INK_CAUTION;
}

static void draw_bar(const Ui *ui, Rect box, const GalaxyEvent *event)
{
    ui_meter(ui, box, (double)event->progress_points / event->target_points, event_ink(event));
}

/* Open events come first, and then the nearest. */
static int rank_of(const CareerState *career_state, const GalaxyEvent *event)
{
    return (event->state != GALAXY_EVENT_OPEN) * INT16_MAX +
           career_state_distance(career_state, event->system.index);
}

/* Lists those that are affecting a system in this galaxy, and returns how many. */
static int list_events(const ServerState *server_state, double now_s,
                       const MsgGalaxyEvent *list[COMMUNITY_EVENTS_MAX])
{
    const Community *community = &server_state->community;
    const CareerState *career_state = &server_state->career_state;
    int count = 0;
    for (int i = 0; i < community->event_count; i++) {
        const MsgGalaxyEvent *item = &community->events[i];
        if (item->event.system.galaxy != career_state->commander.system.galaxy ||
            community_event_at(community, item->event.system, now_s) != item)
            continue;
        int place = count++, rank = rank_of(career_state, &item->event);
        for (; place > 0 && rank_of(career_state, &list[place - 1]->event) > rank; place--)
            list[place] = list[place - 1];
        list[place] = item;
    }
    return count;
}

static void draw_row(Ui *ui, UiTable *table, const CareerState *career_state,
                     const GalaxyEvent *event, int64_t time_s)
{
    bool open = event->state == GALAXY_EVENT_OPEN;
    int distance = career_state_distance(career_state, event->system.index);
    ui_cell(ui, table, event_ink(event), "%s", galaxy_event_spec(event->kind)->title);
    ui_cell(ui, table, INK_TEXT, "%s", career_state->galaxy.systems[event->system.index].name);
    ui_cell(ui, table, INK_DIM, "%s", distance ? format_distance(distance).text : "Here");
    Rect bar = ui_cell(ui, table, INK_TEXT, "%s", "");
    draw_bar(ui,
             (Rect){bar.x + 2 * ui->cell_width, bar.y + bar.height / 3,
                    bar.width - 2 * ui->cell_width, bar.height / 3},
             event);
    ui_cell(ui, table, open ? INK_TEXT : event_ink(event), "%s",
            open                               ? format_duration(event->ends_s - time_s).text
            : event->state == GALAXY_EVENT_WON ? "Won"
                                               : "Lost");
}

static void draw_detail(Ui *ui, const CareerState *career_state, const MsgGalaxyEvent *item,
                        int64_t time_s)
{
    const GalaxyEvent *event = &item->event;
    const GalaxyEventSpec *spec = galaxy_event_spec(event->kind);
    char story[EVENT_TEXT_SIZE];
    galaxy_event_describe(event, story);
    ui_text(ui, INK_INFO, ALIGN_LEFT, "%s", story);
    if (event->state != GALAXY_EVENT_OPEN) {
        ui_text(ui, INK_DIM, ALIGN_LEFT, "Life there will be back to normal in %s.",
                format_duration(event->ends_s + EVENT_AFTERMATH_S - time_s).text);
        return;
    }
    bool needs_friends = event->kind == GALAXY_EVENT_SIEGE && !career_state->rules.solo;
    ui_text(ui, INK_TEXT, ALIGN_LEFT, "%s%s", spec->task,
            needs_friends ? " That takes three ships." : "");
    page_fact(ui, "So far", INK_TEXT, "%s, with %s", community_progress_text(event).text,
              format_count(event->contributors, "pilot").text);
    page_fact(ui, "Pay", INK_TEXT, "%s Cr each %s, or half if it is lost",
              format_whole_credits(spec->pay_tenths).text, spec->unit);
    if (item->own_points > 0)
        page_fact(ui, "Yours", INK_GOOD, "%s Cr, paid when it ends",
                  format_credits(galaxy_event_pay_tenths(event, item->own_points)).text);
}

static void events_frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    CareerState *career_state = career_of(context);
    int64_t time_s = community_time_s(community_of(context), context->now_s);
    const MsgGalaxyEvent *list[COMMUNITY_EVENTS_MAX];
    int count = list_events(&context->connection->server_state, context->now_s, list);
    page_begin(context, ui, &PAGE_EVENTS, "Events");
    if (count == 0) {
        page_say_empty(ui, "The galaxy is suspiciously quiet.");
    } else {
        Rect detail = ui_cut_bottom(ui, min_int(DETAIL_ROWS, ui_rows(ui) - 3));
        chart_draw_inset(ui, ui_cut_bottom(ui, ui_rows(ui) - count - 1),
                         &context->connection->server_state);
        const UiColumn columns[] = {{"Event", 19, ALIGN_LEFT},
                                    {"System", 0, ALIGN_LEFT},
                                    {"Distance", 0, ALIGN_RIGHT},
                                    {"Progress", BAR_COLUMNS, ALIGN_RIGHT},
                                    {"Ends in", 0, ALIGN_RIGHT}};
        UiTable table = ui_table(ui, columns, COUNT_OF(columns), count);
        while (ui_table_row(ui, &table))
            draw_row(ui, &table, career_state, &list[table.list.row]->event, time_s);
        const MsgGalaxyEvent *selected = list[clamp_int(table.list.selected, 0, count - 1)];
        page_begin_detail(ui, detail);
        draw_detail(ui, career_state, selected, time_s);
        if (ui_hint(ui, ACTION_ACCEPT, "Set course") || table.chosen) {
            career_state_choose(career_state, selected->event.system.index);
            page_open(context->screens, &PAGE_DATA);
        }
    }
    page_end(career_state, context->screens, ui);
}

const Screen PAGE_EVENTS = {.name = "events",
                            .contexts = PAGE_CONTEXTS,
                            .background = BACKGROUND_SCREEN_BELOW,
                            .frame = events_frame};

/* The server says when an event ends, so an open one needs no clock. */
void events_mark_chart(ChartMarks *marks, const ServerState *server_state)
{
    const Community *community = &server_state->community;
    for (int i = 0; i < community->event_count; i++) {
        const GalaxyEvent *event = &community->events[i].event;
        if (event->state == GALAXY_EVENT_OPEN)
            chart_marks_add(marks, event->system, CHART_STAR, event_ink(event),
                            galaxy_event_spec(event->kind)->title);
    }
}

void events_draw_hud(const ServerState *server_state, Hud *hud)
{
    const Commander *commander = &server_state->career_state.commander;
    Ui *ui = hud->ui;
    const MsgGalaxyEvent *item =
        community_event_at(&server_state->community, commander->system, ui->time_s);
    if (!item || item->event.state != GALAXY_EVENT_OPEN || commander->in_witchspace)
        return;
    const GalaxyEvent *event = &item->event;
    if (!hud_write(hud, HUD_LEFT, HUD_SMALL, ui_ink(ui, event_ink(event)),
                   format_text("%s: %s", galaxy_event_spec(event->kind)->title,
                               community_progress_text(event).text)
                       .text))
        return;
    draw_bar(ui, hud_take(hud, HUD_LEFT, BAR_COLUMNS * ui->cell_width, ui->cell_height / 5), event);
    if (item->own_points > 0)
        hud_write(
            hud, HUD_LEFT, HUD_SMALL, ui_ink(ui, INK_GOOD),
            format_text("Yours: %s Cr",
                        format_whole_credits(galaxy_event_pay_tenths(event, item->own_points)).text)
                .text);
}

void events_describe_system(Connection *connection, SystemId system, double now_s,
                            char text[UI_TEXT_SIZE])
{
    Community *community = &connection->server_state.community;
    if (community->rules.events &&
        !(community->honours_asked && system_id_equal(community->honours_system, system))) {
        community->honours_asked = true;
        community->honours_system = system;
        connection_send(connection, &(Message){MSG_ASK_HONOURS, .ask_honours = {system}});
    }
    const MsgGalaxyEvent *present = community_event_at(community, system, now_s);
    text[0] = '\0';
    if (present)
        galaxy_event_describe(&present->event, text);
    for (int i = 0, honours = 0; i < community->event_count && honours < HONOURS_MAX; i++) {
        const GalaxyEvent *event = &community->events[i].event;
        if (!system_id_equal(event->system, system) || !event->leaders[0][0] ||
            &community->events[i] == present)
            continue;
        char leaders[EVENT_TEXT_SIZE];
        galaxy_event_list_leaders(event, leaders);
        size_t used = SDL_strlen(text);
        SDL_snprintf(text + used, UI_TEXT_SIZE - used, "%s%s honours %s: %s.", used ? " " : "",
                     event->state == GALAXY_EVENT_WON ? "A statue" : "A small plaque", leaders,
                     galaxy_event_spec(event->kind)->title);
        honours++;
    }
}

ShortText events_explain_price(const ServerState *server_state, Good good, bool selling,
                               double now_s)
{
    const Commander *commander = &server_state->career_state.commander;
    int percent =
        (int)(selling ? commander->shift.sell_percent : commander->shift.buy_percent)[good];
    const MsgGalaxyEvent *item =
        community_event_at(&server_state->community, commander->station, now_s);
    const GalaxyEventSpec *spec = item ? galaxy_event_spec(item->event.kind) : NULL;
    bool affected = spec && spec->effects[item->event.state].good == good;
    if (affected && item->event.id == commander->shift.relief_event &&
        item->event.state == GALAXY_EVENT_OPEN)
        return format_text("%s relief: each %s sold here earns %s Cr more.", spec->title,
                           spec->unit, format_whole_credits(spec->pay_tenths).text);
    if (percent == 0)
        return (ShortText){""};
    return format_text("%s: %+d%%, %s.", good_name(good), percent,
                       affected      ? "because of events here"
                       : percent > 0 ? "because pilots have been buying it up"
                                     : "because pilots have been selling so much");
}
