/* The galactic and short-range charts, and the data on the system that is chosen on them. */
#include "client/screens/career/advice.h"
#include "client/screens/career/career.h"
#include "client/screens/career/chart_draw.h"
#include "client/screens/career/community.h"
#include "client/screens/career/page.h"
#include "client/screens/career/pictures.h"
#include "client/ui/widgets.h"
#include "common/rules/galaxy/description.h"
#include "common/rules/galaxy/layout.h"

enum {
    FIND_COLUMNS = 40,
    FIND_ROWS = 3,
    FIND_TEXT_SIZE = 24,
    SUMMARY_ROWS = 3,
    DATA_FACT_ROWS = 10,
    SIDE_FACT_ROWS = 3,
    SIDE_TEXT_PERCENT = 88,
    ZOOM_STEPS = 4,
};

#define NAMED_FROM_CELLS 0.7 /* the scale, in cells for one step, at which every sun is named */

static void find_frame(ScreenContext *context, Ui *ui, void *state)
{
    CareerState *career_state = career_of(context);
    char *typed = state, name[FIND_TEXT_SIZE] = "";
    ui_panel(ui, "Find a system", FIND_COLUMNS, FIND_ROWS);
    bool entered = ui_field(ui, "Name", typed, FIND_TEXT_SIZE);
    for (size_t from = 0, to = 0; typed[from]; from++)
        if (typed[from] != ' ')
            name[to++] = typed[from];
    int found = name[0] ? galaxy_find(&career_state->galaxy, name) : -1;
    ui_cut_top(ui, 1);
    if (found >= 0) {
        ShortText label =
            format_text("%s, %s away", career_state->galaxy.systems[found].name,
                        format_distance(career_state_distance(career_state, found)).text);
        entered |= ui_button(ui, label.text);
    } else {
        ui_text(ui, name[0] ? INK_CAUTION : INK_DIM, ALIGN_CENTRE, "%s",
                name[0] ? "No such system in this galaxy." : "The first letters will do.");
    }
    entered |= ui_hint(ui, ACTION_ACCEPT, "Choose");
    if (entered && found >= 0)
        career_state_choose(career_state, found);
    if (ui_hint(ui, ACTION_BACK, "Back") || (entered && found >= 0))
        screens_pop(context->screens);
}

static const Screen SCREEN_FIND = {.name = "find",
                                   .contexts = CONTEXT_MENU,
                                   .background = BACKGROUND_SCREEN_BELOW,
                                   .state_size = FIND_TEXT_SIZE,
                                   .frame = find_frame};

/* The keys that the three pages share. */
static void handle_keys(Connection *connection, ScreenStack *screens, Ui *ui)
{
    CareerState *career_state = &connection->server_state.career_state;
    if (!career_state->commander.docked && ui_hint(ui, ACTION_HYPERSPACE, "Jump"))
        cockpit_toggle_countdown(connection, screens, ORDER_HYPERSPACE);
    if (ui_hint(ui, ACTION_CHART_FIND, "Find"))
        screens_push(screens, &SCREEN_FIND);
    if (ui_hint(ui, ACTION_CHART_HOME, "Here"))
        career_state_choose(career_state, career_state->commander.system.index);
    int contract = career_state_contract_system(career_state);
    if (contract >= 0 && ui_pressed(ui, ACTION_CHART_CONTRACT))
        career_state_choose(career_state, contract);
    if ((contract >= 0 || career_state->commander.docked) &&
        ui_hint(ui, ACTION_ALTERNATE, contract >= 0 ? "Contract" : "Best market")) {
        int index = contract >= 0 ? contract : advice_best_market(career_state);
        career_state_choose(career_state, index >= 0 ? index : career_state->chosen);
    }
    page_end(&connection->server_state.career_state, screens, ui);
}

static void run_map(Connection *connection, ScreenStack *screens, Ui *ui, ChartMap map, bool close)
{
    CareerState *career_state = &connection->server_state.career_state;
    int right = ui_pressed(ui, ACTION_RIGHT) - ui_pressed(ui, ACTION_LEFT);
    int down = ui_pressed(ui, ACTION_DOWN) - ui_pressed(ui, ACTION_UP);
    int index = -1;
    if (ui_clicked(ui, map.box))
        index = chart_map_pick(&map, &career_state->galaxy, ui->events.pointer);
    else if (right || down)
        index = chart_map_step(&map, &career_state->galaxy, career_state->chosen, right, down);
    if (index >= 0)
        career_state_choose(career_state, index);
    chart_draw(ui, &map, &connection->server_state, close);
    if (ui_hint(ui, ACTION_ACCEPT, "Data"))
        page_open(screens, &PAGE_DATA);
    handle_keys(connection, screens, ui);
}

/* The legend and the keys that change the picture, in a row under the map. */
static void run_legend(CareerState *career_state, Ui *ui, int *zoom_step)
{
    Rect page_footer = ui->footer;
    ui->footer = ui_cut_bottom(ui, 1);
    int used = chart_draw_legend(ui, ui->footer, career_state);
    ui->footer.x += used;
    ui->footer.width -= used;
    if (ui_hint(ui, ACTION_CHART_COLOURS, career_state->chart_by_economy ? "Law" : "Economy"))
        career_state->chart_by_economy ^= true;
    if (zoom_step) {
        int step = ui_hint(ui, ACTION_PAGE_UP, "In") - sign_int(ui->events.wheel);
        step -= ui_hint(ui, ACTION_PAGE_DOWN, "Out");
        *zoom_step = clamp_int(*zoom_step + step, 0, ZOOM_STEPS);
    }
    ui->footer = page_footer;
}

/* The chosen system, in a column. */
static void draw_chosen(const CareerState *career_state, const Ui *page, Rect side)
{
    const StarSystem *system = &career_state->galaxy.systems[career_state->chosen];
    ShortText route = advice_route(career_state), trade = advice_trade(career_state);
    Ui ui = *page;
    ui.area = side;
    ui_heading(
        &ui,
        format_text("%s, %s", format_upper(system->name).text,
                    format_distance(career_state_distance(career_state, career_state->chosen)).text)
            .text);
    ui = ui_scaled(&ui, SIDE_TEXT_PERCENT);
    int spare = ui_rows(&ui) - SIDE_FACT_ROWS - ui_text_rows(route.text, ui_columns(&ui)) -
                ui_text_rows(trade.text, ui_columns(&ui));
    if (spare > SIDE_FACT_ROWS) {
        Rect window = ui_cut_top(&ui, min_int(spare, ui_columns(&ui) / 3));
        window.height -= ui.cell_height / 4;
        picture_of_planet(&ui, window, system);
    }
    ui_text(&ui, INK_TEXT, ALIGN_LEFT, "%s", economy_name(system->economy));
    ui_text(&ui, chart_government_ink(system->government), ALIGN_LEFT, "%s, tech %d",
            government_name(system->government), system->tech_level);
    ui_text(&ui, INK_TEXT, ALIGN_LEFT, "%s", route.text);
    ui_text(&ui, INK_GOOD, ALIGN_LEFT, "%s", trade.text);
}

/* The same, in a few rows. */
static void draw_summary(const CareerState *career_state, Ui *ui, Rect summary)
{
    const StarSystem *system = &career_state->galaxy.systems[career_state->chosen];
    ui->area = summary;
    ui_heading(ui, format_text("%s  %s, %s, tech %d", format_upper(system->name).text,
                               economy_name(system->economy), government_name(system->government),
                               system->tech_level)
                       .text);
    ui_text(ui, INK_TEXT, ALIGN_LEFT, "%s. %s",
            format_distance(career_state_distance(career_state, career_state->chosen)).text,
            advice_route(career_state).text);
    ui_text(ui, INK_GOOD, ALIGN_LEFT, "%s", advice_trade(career_state).text);
}

/* The view glides after the zoom and the cursor. */
typedef struct {
    int zoom_step;
    double zoom_shown; /* in steps */
    Point centre;      /* in a ChartPoint's units */
    double time_s;
} GalaxyView;

static ChartMap glide(GalaxyView *view, ChartPoint cursor, Rect box, double now_s)
{
    const double settling_s = 0.09, zoom_per_step = 1.7;
    double share = 1 - exp((view->time_s - now_s) / settling_s);
    view->time_s = now_s;
    view->zoom_shown += share * (view->zoom_step - view->zoom_shown);
    view->centre.x += share * (cursor.x - view->centre.x);
    view->centre.y += share * (cursor.y - view->centre.y);
    return chart_map_zoomed(box, pow(zoom_per_step, view->zoom_shown), view->centre);
}

static void long_frame(ScreenContext *context, Ui *ui, void *state)
{
    GalaxyView *view = state;
    CareerState *career_state = career_of(context);
    Rect side = page_begin_with_side(
        context, ui, &PAGE_LONG_CHART,
        format_text("Galactic chart %d", career_state->commander.system.galaxy + 1).text);
    Rect summary = ui_cut_bottom(ui, side.width > 0 ? 0 : SUMMARY_ROWS);
    run_legend(career_state, ui, &view->zoom_step);
    ChartMap map =
        glide(view, career_state->galaxy.systems[career_state->chosen].place, ui->area, ui->time_s);
    run_map(context->connection, context->screens, ui, map,
            map.scale > NAMED_FROM_CELLS * ui->cell_width);
    if (side.width > 0)
        draw_chosen(career_state, ui, side);
    else
        draw_summary(career_state, ui, summary);
}

static void describe_long(const ScreenContext *context, const void *state, cJSON *json)
{
    cJSON_AddNumberToObject(json, "zoom", ((const GalaxyView *)state)->zoom_step);
    cJSON_AddStringToObject(json, "colours",
                            career_of(context)->chart_by_economy ? "economy" : "government");
}

static void short_frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    CareerState *career_state = career_of(context);
    const Commander *commander = &career_state->commander;
    Rect side = page_begin_with_side(context, ui, &PAGE_SHORT_CHART, "Short range chart");
    if (side.width == 0) {
        side = ui_cut_right(ui, max_int(ui_columns(ui) * 3 / 10, 21));
        ui_cut_right(ui, 2);
        canvas_fill(&ui->canvas, (Rect){side.x - ui->cell_width, side.y, 1, side.height},
                    ui_ink(ui, INK_FAINT));
    }
    run_legend(career_state, ui, NULL);
    run_map(context->connection, context->screens, ui,
            chart_map_around(ui->area, commander_chart_place(commander),
                             hull_spec(commander->hull)->tank_tenths),
            true);
    draw_chosen(career_state, ui, side);
}

static void draw_facts(Ui *ui, const CareerState *career_state, const StarSystem *system)
{
    char species[SPECIES_SIZE];
    system_species(system, species);
    page_fact(ui, "Distance", INK_TEXT, "%s",
              format_distance(career_state_distance(career_state, system->id.index)).text);
    page_fact(ui, "Economy", INK_TEXT, "%s", economy_name(system->economy));
    page_fact(ui, "Government", chart_government_ink(system->government), "%s",
              government_name(system->government));
    page_fact(ui, "Tech level", INK_TEXT, "%d", system->tech_level);
    page_fact(ui, "Population", INK_TEXT, "%.1f billion", system->population_tenths / 10.0);
    page_fact(ui, "Species", INK_TEXT, "%s", species);
    page_fact(ui, "Productivity", INK_TEXT, "%d M Cr", system->productivity_mcr);
    page_fact(ui, "Radius", INK_TEXT, "%d km", system->radius_km);
    HullId hulls[HULL_COUNT];
    page_fact(ui, "Station", INK_TEXT, "%s, %s for sale",
              format_registration(registration_of_station(system)).text,
              format_count(shipyard_stock(system, hulls), "hull").text);
}

static void draw_system(Ui *ui, const CareerState *career_state, const StarSystem *system)
{
    Rect stage = ui->area;
    draw_facts(ui, career_state, system);
    stage.height = ui->area.y - stage.y;
    stage.x += stage.width * 2 / 3;
    stage.width /= 3;
    if (ui_columns(ui) >= PAGE_WIDE_COLUMNS)
        picture_of_station(ui, stage, system);
    ui_cut_top(ui, 1);
}

static void draw_if_room(Ui *ui, Ink ink, const char *paragraph)
{
    if (ui_text_rows(paragraph, ui_columns(ui)) <= ui_rows(ui))
        ui_text(ui, ink, ALIGN_LEFT, "%s", paragraph);
}

/* If the window is too small for it all, a key switches between the figures and the rest of the
 * text. */
static void data_frame(ScreenContext *context, Ui *ui, void *state)
{
    bool *second_part = state;
    const CareerState *career_state = career_of(context);
    const StarSystem *system = &career_state->galaxy.systems[career_state->chosen];
    const char *clue = mission_clue(&career_state->commander);
    char description[DESCRIPTION_SIZE];
    system_describe(system, description);
    char history[UI_TEXT_SIZE];
    events_describe_system(context->connection, system->id, context->now_s, history);
    ShortText more =
        clue ? format_text("\nOverheard at %s: %s", career_state_here(career_state)->name, clue)
        : career_state_has_destination(career_state)
            ? format_text("\n%s %s", advice_route(career_state).text,
                          advice_trade(career_state).text)
            : (ShortText){""};

    Rect side =
        page_begin_with_side(context, ui, &PAGE_DATA, format_text("Data on %s", system->name).text);
    int rows = ui_text_rows(description, ui_columns(ui)) + ui_text_rows(more.text, ui_columns(ui));
    rows += ui_text_rows(history, ui_columns(ui));
    if (DATA_FACT_ROWS + rows <= ui_rows(ui))
        *second_part = false;
    else if (ui_hint(ui, ACTION_ACCEPT, "More"))
        *second_part = !*second_part;
    if (!*second_part)
        draw_system(ui, career_state, system);
    draw_if_room(ui, INK_INFO, description);
    draw_if_room(ui, INK_ACCENT, history);
    draw_if_room(ui, clue ? INK_ACCENT : INK_TEXT, more.text);
    ui->area.y += ui->cell_height / 2;
    ui->area.height -= ui->cell_height / 2;
    side.height = min_int(side.height - ui->cell_height / 2, side.width);
    picture_of_station(ui, side, system);
    if (side.width > 0 || ui_columns(ui) >= PAGE_WIDE_COLUMNS)
        chart_draw_inset(ui, ui->area, &context->connection->server_state);
    else
        picture_of_station(ui, ui->area, system);
    handle_keys(context->connection, context->screens, ui);
}

const Screen PAGE_LONG_CHART = {.name = "long_chart",
                                .contexts = PAGE_CONTEXTS | CONTEXT_CHART,
                                .background = BACKGROUND_SCREEN_BELOW,
                                .state_size = sizeof(GalaxyView),
                                .frame = long_frame,
                                .describe = describe_long};
const Screen PAGE_SHORT_CHART = {.name = "short_chart",
                                 .contexts = PAGE_CONTEXTS | CONTEXT_CHART,
                                 .background = BACKGROUND_SCREEN_BELOW,
                                 .frame = short_frame};
const Screen PAGE_DATA = {.name = "data",
                          .contexts = PAGE_CONTEXTS | CONTEXT_CHART,
                          .background = BACKGROUND_SCREEN_BELOW,
                          .state_size = sizeof(bool),
                          .frame = data_frame};
