/* Special Cargo: the offers, or the job in hand. */
#include "client/screens/career/chart_draw.h"
#include "client/screens/career/page.h"
#include "client/screens/career/requests.h"
#include "client/screens/hud/hud.h"

enum { JOB_COLUMNS = 50 };

static const char RULE[] = "It pays on docking there, and halves on docking anywhere else.";

static ShortText jumps_to(const CareerState *career_state, int index)
{
    const Commander *commander = &career_state->commander;
    Route route;
    if (!route_plan(&route, &career_state->galaxy, commander->system.index, index,
                    hull_spec(commander->hull)->tank_tenths))
        return (ShortText){"no route for your tank"};
    return format_count(route.jumps, "jump");
}

static void show_job(CareerState *career_state, ScreenStack *screens, Ui *ui, int index)
{
    ui_narrow(ui, JOB_COLUMNS);
    hud_draw_ship(ui, ui_cut_top(ui, ui_rows(ui) / 2), TYPE_CANISTER);
    page_fact(ui, "Deliver to", INK_ACCENT, "%s", career_state->galaxy.systems[index].name);
    page_fact(ui, "Distance", INK_TEXT, "%s, %s",
              format_distance(career_state_distance(career_state, index)).text,
              jumps_to(career_state, index).text);
    page_fact(ui, "Value", INK_GOOD, "%s Cr",
              format_credits(career_state->commander.contract.value_tenths).text);
    ui_text(ui, INK_DIM, ALIGN_LEFT, "\n%s Fuel scoops let you refuel without docking.", RULE);
    if (ui_hint(ui, ACTION_ACCEPT, "Plot the route")) {
        career_state_choose(career_state, index);
        page_open(screens, &PAGE_LONG_CHART);
    }
}

static void show_offers(Connection *connection, ScreenStack *screens, Ui *ui,
                        const ContractOffer *offers, int count)
{
    static const UiColumn COLUMNS[] = {{"Destination", 13, ALIGN_LEFT},
                                       {"Government", 16, ALIGN_LEFT},
                                       {"Distance", 0, ALIGN_RIGHT},
                                       {"Fee", 0, ALIGN_RIGHT},
                                       {"Value", 0, ALIGN_RIGHT}};
    const CareerState *career_state = &connection->server_state.career_state;
    Rect note = ui_cut_bottom(ui, 3);
    UiTable table = ui_table(ui, COLUMNS, COUNT_OF(COLUMNS), count);
    while (ui_table_row(ui, &table)) {
        const ContractOffer *offer = &offers[table.list.row];
        const StarSystem *system = &career_state->galaxy.systems[offer->system];
        Ink ink = offer->fee_tenths <= career_state->commander.cash_tenths ? INK_TEXT : INK_DIM;
        ui_cell(ui, &table, ink, "%s%s", system->name, offer->legal_penalty ? " !" : "");
        ui_cell(ui, &table, chart_government_ink(system->government), "%s",
                government_name(system->government));
        ui_cell(ui, &table, ink, "%s",
                format_distance(career_state_distance(career_state, offer->system)).text);
        ui_cell(ui, &table, ink, "%s", format_credits(offer->fee_tenths).text);
        ui_cell(ui, &table, INK_GOOD, "%s", format_credits(offer->value_tenths).text);
    }
    const ContractOffer *offer = &offers[max_int(table.list.selected, 0)];
    ShortText where = format_text("%s: %s.", career_state->galaxy.systems[offer->system].name,
                                  jumps_to(career_state, offer->system).text);
    const char *warning = offer->legal_penalty ? " Shady work: it changes your record." : "";
    ui->area = note;
    ui_text(ui, offer->legal_penalty ? INK_CAUTION : INK_INFO, ALIGN_LEFT, "%s%s", where.text,
            warning);
    ui_text(ui, INK_DIM, ALIGN_LEFT, "%s", RULE);
    if (ui_hint(ui, ACTION_ACCEPT, "Accept") || table.chosen)
        confirm_deal(connection, screens,
                     (Deal){.kind = DEAL_ACCEPT_CONTRACT, .what = offer->system}, "Special Cargo",
                     format_text("%s The fee is %s Cr. %s%s", where.text,
                                 format_credits(offer->fee_tenths).text, RULE, warning)
                         .text,
                     "Sign");
}

static void frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    ContractOffer offers[CONTRACT_OFFERS_MAX];
    int count = contract_offers(&career_of(context)->commander, offers);
    int running = career_state_contract_system(career_of(context));
    page_begin(context, ui, &PAGE_CONTRACTS, "Special Cargo");
    if (running >= 0) {
        show_job(career_of(context), context->screens, ui, running);
    } else if (count > 0) {
        show_offers(context->connection, context->screens, ui, offers, count);
    } else {
        page_say_empty(ui, "Nobody here needs a courier today.");
    }
    page_end(career_of(context), context->screens, ui);
}

const Screen PAGE_CONTRACTS = {.name = "contracts",
                               .contexts = PAGE_CONTEXTS,
                               .background = BACKGROUND_SCREEN_BELOW,
                               .frame = frame};
