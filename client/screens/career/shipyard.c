#include "client/screens/career/outfit.h"
#include "client/screens/career/page.h"
#include "client/screens/career/requests.h"
#include "client/screens/hud/hud.h"

enum { STATS = 8, COMPARISON_COLUMNS = 31 };

typedef struct {
    const char *label;
    int decimals;
    double value;
} Figure;

typedef struct {
    Figure stats[STATS];
} HullStats;

static HullStats hull_stats(HullId id)
{
    const Hull *hull = hull_spec(id);
    HullRatings ratings = shipyard_ratings(id);
    return (HullStats){{{"Speed, LM", 2, ratings.speed_lm},
                        {"Agility, %", 0, ratings.agility_percent},
                        {"Shields, %", 0, ratings.shield_percent},
                        {"Recharge", 0, hull->recharge},
                        {"Laser mounts", 0, hull->laser_mounts},
                        {"Missiles", 0, hull->missiles},
                        {"Range, LY", 1, hull->tank_tenths / 10.0},
                        {"Hold, t", 0, hull->hold_t}}};
}

static void draw_comparison(Ui *ui, HullId offered, HullId own)
{
    static const UiColumn COLUMNS[] = {{"", 0, ALIGN_LEFT},
                                       {"This", 6, ALIGN_RIGHT},
                                       {"", 1, ALIGN_LEFT},
                                       {"Yours", 6, ALIGN_RIGHT}};
    HullStats theirs = hull_stats(offered), ours = hull_stats(own);
    hud_draw_ship(ui, ui_cut_top(ui, ui_rows(ui) - STATS - 1), hull_spec(offered)->type);
    UiTable table = ui_passive_table(ui, COLUMNS, COUNT_OF(COLUMNS), STATS);
    while (ui_table_row(ui, &table)) {
        Figure figure = theirs.stats[table.list.row];
        double own_value = ours.stats[table.list.row].value;
        int better = (figure.value > own_value) - (figure.value < own_value);
        Ink ink = better ? page_gain_ink(better) : INK_TEXT;
        ui_cell(ui, &table, INK_DIM, "%s", figure.label);
        ui_cell(ui, &table, ink, "%.*f", figure.decimals, figure.value);
        ui_cell(ui, &table, ink, "%s", better > 0 ? "▲" : better < 0 ? "▼" : "");
        ui_cell(ui, &table, INK_TEXT, "%.*f", figure.decimals, own_value);
    }
}

static ShortText sale_text(const DealListing *sale)
{
    if (sale->deal.kind == DEAL_SELL_GOODS)
        return format_text("%s of %s", format_units(sale->deal.what, sale->deal.units).text,
                           sale->name);
    return sale->deal.what == EQUIPMENT_MISSILE ? format_count(sale->deal.units, sale->name)
                                                : format_text("%s", sale->name);
}

static ShortText balance_text(int64_t cost_tenths)
{
    return format_text("%s %s Cr", cost_tenths < 0 ? "you receive" : "you pay",
                       format_credits(cost_tenths < 0 ? -cost_tenths : cost_tenths).text);
}

/* Asks the player to confirm. Lists whatever must be sold first, which the deal includes. */
static void confirm_purchase(Connection *connection, ScreenStack *screens, Deal deal)
{
    DealListing sales[DEAL_LIST_MAX];
    int count = deal_clearance(&connection->server_state.career_state.commander, deal.what, sales);
    char text[UI_TEXT_SIZE] = "";
    int64_t proceeds = 0;
    for (int i = 0; i < count; i++) {
        SDL_strlcat(text, i ? ", " : "These must be sold first: ", sizeof text);
        SDL_strlcat(text, sale_text(&sales[i]).text, sizeof text);
        proceeds += sales[i].price_tenths;
    }
    if (count > 0)
        SDL_strlcat(text,
                    format_text(". They fetch %s Cr.\n\n", format_credits(proceeds).text).text,
                    sizeof text);
    SDL_strlcat(
        text,
        format_text(
            "With your ship traded in, %s. The new one comes fuelled and unarmed.",
            balance_text(request_quote(&connection->server_state.career_state, deal).cost_tenths)
                .text)
            .text,
        sizeof text);
    confirm_deal(connection, screens, deal, shipyard_hull_name(deal.what), text,
                 count ? "Sell them and buy it" : "Buy it");
}

static Deal deal_for(HullId hull)
{
    return (Deal){.kind = DEAL_CLEAR_AND_BUY_HULL, .what = (uint8_t)hull};
}

static void draw_terms(const CareerState *career_state, Ui *ui, HullId hull)
{
    const Commander *commander = &career_state->commander;
    DealQuote quote = request_quote(career_state, deal_for(hull));
    ui_text(
        ui, INK_DIM, ALIGN_LEFT, "Yours trades in at %s Cr",
        format_whole_credits(shipyard_trade_in(commander, &career_state->rules.house.deals)).text);
    if (quote.result == DEAL_DONE)
        ui_text(ui, INK_GOOD, ALIGN_LEFT, "%s, %s.",
                deal_clearance(commander, hull, (DealListing[DEAL_LIST_MAX]){0})
                    ? "After selling what must go"
                    : "In all",
                balance_text(quote.cost_tenths).text);
    else if (quote.result == DEAL_NO_CASH)
        ui_text(ui, INK_CAUTION, ALIGN_LEFT, "You are %s Cr short.",
                format_credits(quote.cost_tenths - commander->cash_tenths).text);
    else
        ui_text(ui, INK_CAUTION, ALIGN_LEFT, "%s", deal_result_text(quote.result));
}

static void frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    static const UiColumn COLUMNS[] = {{"Hull", 0, ALIGN_LEFT}, {"Price", 10, ALIGN_RIGHT}};
    const CareerState *career_state = career_of(context);
    HullId hulls[HULL_COUNT];
    int count = shipyard_stock(career_state_here(career_state), hulls);
    page_begin(context, ui, &PAGE_SHIPYARD, "Shipyard");
    Rect showroom = ui_cut_right(ui, max_int(ui_columns(ui) / 2, COMPARISON_COLUMNS));
    ui_cut_right(ui, 3);
    Rect terms = ui_cut_bottom(ui, 4);
    outfit_draw(ui, ui_cut_bottom(ui, ui_rows(ui) - count - 2), &career_state->commander,
                OUTFIT_NOTHING_CHOSEN);
    UiTable table = ui_table(ui, COLUMNS, COUNT_OF(COLUMNS), count);
    while (ui_table_row(ui, &table)) {
        HullId hull = hulls[table.list.row];
        Ink ink = request_quote(career_of(context), deal_for(hull)).result == DEAL_DONE ? INK_TEXT
                                                                                        : INK_DIM;
        ui_cell(ui, &table, ink, "%s", shipyard_hull_name(hull));
        ui_cell(ui, &table, ink, "%s",
                format_whole_credits(shipyard_price(hull, &career_state->rules.house.deals)).text);
    }
    if (count > 0) {
        HullId hull = hulls[max_int(table.list.selected, 0)];
        ui->area = terms;
        draw_terms(career_of(context), ui, hull);
        ui->area = showroom;
        draw_comparison(ui, hull, career_state->commander.hull);
        if (ui_hint(ui, ACTION_ACCEPT, "Buy") || table.chosen)
            confirm_purchase(context->connection, context->screens, deal_for(hull));
    }
    page_end(career_of(context), context->screens, ui);
}

const Screen PAGE_SHIPYARD = {.name = "shipyard",
                              .contexts = PAGE_CONTEXTS,
                              .background = BACKGROUND_SCREEN_BELOW,
                              .frame = frame};
