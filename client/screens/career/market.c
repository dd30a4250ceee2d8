/* The three pages of goods: buying, selling and prices. */
#include "client/screens/career/advice.h"
#include "client/screens/career/community.h"
#include "client/screens/career/page.h"
#include "client/screens/career/requests.h"

static void name_cell(Ui *ui, UiTable *table, Good good, bool available)
{
    ui_cell(ui, table, available ? INK_TEXT : INK_DIM, "%s%s", good_name(good),
            good_contraband(good) ? " !" : "");
}

static void gain_cell(Ui *ui, UiTable *table, int gain, bool available)
{
    ui_cell(ui, table, available ? page_gain_ink(gain) : INK_DIM, "%s", format_gain(gain).text);
}

/* What goods are compared with: the chosen system's usual price, or else the galaxy's. */
static int price_elsewhere(const CareerState *career_state, Good good)
{
    return career_state_has_destination(career_state)
               ? market_average_price(good,
                                      career_state->galaxy.systems[career_state->chosen].economy)
               : advice_galactic_price(good);
}

static const char *name_of_elsewhere(const CareerState *career_state)
{
    return career_state_has_destination(career_state)
               ? career_state->galaxy.systems[career_state->chosen].name
               : "Average";
}

static void draw_note(const ScreenContext *context, Ui *ui, Rect note, Good good, bool selling,
                      const char *otherwise)
{
    ShortText reason =
        events_explain_price(&context->connection->server_state, good, selling, context->now_s);
    ui->area = note;
    if (reason.text[0])
        ui_text(ui, INK_ACCENT, ALIGN_LEFT, "%s", reason.text);
    if (good_contraband(good))
        ui_text(ui, INK_CAUTION, ALIGN_LEFT, "! Contraband: launching with it marks your record.");
    ui_text(ui, INK_INFO, ALIGN_LEFT, "%s", otherwise);
}

/* Enter asks how many units, and Right trades one. */
static void handle_keys(Connection *connection, ScreenStack *screens, Ui *ui, const UiTable *table,
                        Deal most, const char *verb)
{
    if (ui_hint(ui, ACTION_ACCEPT, verb) || table->chosen)
        prompt_for_amount(connection, screens, most);
    most.units = 1;
    if (ui_hint(ui, ACTION_RIGHT, "One"))
        request_deal(connection, most);
}

static void buy_frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    const CareerState *career_state = career_of(context);
    const Commander *commander = &career_state->commander;
    page_begin(context, ui, &PAGE_BUY, "Buy cargo");
    Rect note = ui_cut_bottom(ui, 2);
    const UiColumn columns[] = {
        {"Product", 14, ALIGN_LEFT},  {"Price", 0, ALIGN_RIGHT},
        {"For sale", 0, ALIGN_RIGHT}, {name_of_elsewhere(career_state), 0, ALIGN_RIGHT},
        {"Gain", 0, ALIGN_RIGHT},     {"Aboard", 0, ALIGN_RIGHT}};
    UiTable table = ui_table(ui, columns, COUNT_OF(columns), GOOD_COUNT);
    while (ui_table_row(ui, &table)) {
        Good good = (Good)table.list.row;
        int price = deal_buy_price(commander, good),
            elsewhere = price_elsewhere(career_state, good);
        bool stocked = commander->stock[good] > 0;
        Ink ink = stocked ? INK_TEXT : INK_DIM;
        name_cell(ui, &table, good, stocked);
        ui_cell(ui, &table, ink, "%s", format_credits(price).text);
        ui_cell(ui, &table, ink, "%s", format_units(good, commander->stock[good]).text);
        ui_cell(ui, &table, INK_DIM, "%s", format_credits(elsewhere).text);
        gain_cell(ui, &table, elsewhere - price, stocked);
        ui_cell(ui, &table, commander->cargo[good] ? INK_ACCENT : INK_DIM, "%s",
                format_units(good, commander->cargo[good]).text);
    }
    Good good = (Good)max_int(table.list.selected, 0);
    draw_note(context, ui, note, good, false,
              career_state_has_destination(career_state)
                  ? advice_trade(career_state).text
                  : "Choose a system on a chart to compare its prices.");

    /* If none can be bought, ask for one anyway, so that the player is told why. */
    Deal most = {DEAL_BUY_GOODS, (uint8_t)good,
                 (uint8_t)max_int(deal_most_units(commander, good), 1), 0};
    handle_keys(context->connection, context->screens, ui, &table, most, "Buy");
    if (ui_hint(ui, ACTION_ALTERNATE, "Buy all"))
        request_deal(context->connection, most);
    page_end(career_of(context), context->screens, ui);
}

static void draw_sale(Ui *ui, UiTable *table, const CareerState *career_state, Good good)
{
    int units = career_state->commander.cargo[good], paid = career_state->paid_tenths[good];
    int price = deal_sell_price(&career_state->commander, good);
    name_cell(ui, table, good, true);
    ui_cell(ui, table, INK_ACCENT, "%s", format_units(good, units).text);
    ui_cell(ui, table, INK_TEXT, "%s", format_credits(price).text);
    ui_cell(ui, table, INK_DIM, "%s", format_credits(price_elsewhere(career_state, good)).text);
    ui_cell(ui, table, INK_DIM, "%s", paid ? format_credits(paid).text : "-");
    if (paid)
        gain_cell(ui, table, units * (price - paid), true);
}

static void sell_frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    const CareerState *career_state = career_of(context);
    const Commander *commander = &career_state->commander;
    page_begin(context, ui, &PAGE_SELL, "Sell cargo");
    Good aboard[GOOD_COUNT];
    int count = page_list_cargo(ui, commander, aboard);
    if (count > 0) {
        Rect note = ui_cut_bottom(ui, 2);
        const UiColumn columns[] = {
            {"Product", 14, ALIGN_LEFT}, {"Aboard", 0, ALIGN_RIGHT},
            {"Price", 0, ALIGN_RIGHT},   {name_of_elsewhere(career_state), 0, ALIGN_RIGHT},
            {"Paid", 0, ALIGN_RIGHT},    {"Profit", 0, ALIGN_RIGHT}};
        UiTable table = ui_table(ui, columns, COUNT_OF(columns), count);
        while (ui_table_row(ui, &table))
            draw_sale(ui, &table, career_state, aboard[table.list.row]);

        Good good = aboard[max_int(table.list.selected, 0)];
        Deal all = {.kind = DEAL_SELL_ALL_GOODS};
        ShortText sum = format_credits(-request_quote(career_of(context), all).cost_tenths);
        draw_note(context, ui, note, good, true,
                  format_text("The whole cargo fetches %s Cr.", sum.text).text);
        handle_keys(context->connection, context->screens, ui, &table,
                    (Deal){DEAL_SELL_GOODS, (uint8_t)good, commander->cargo[good], 0}, "Sell");
        if (ui_hint(ui, ACTION_ALTERNATE, "Sell everything"))
            request_deal(context->connection, all);
    }
    page_end(career_of(context), context->screens, ui);
}

/* Today's prices are known only where the commander last docked; elsewhere, the usual ones. */
static void prices_frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    const CareerState *career_state = career_of(context);
    const Commander *commander = &career_state->commander;
    const StarSystem *here = career_state_here(career_state);
    bool known = system_id_equal(commander->station, commander->system);
    page_begin(context, ui, &PAGE_PRICES,
               format_text("%s %s prices", here->name, known ? "market" : "usual").text);
    const UiColumn columns[] = {{"Product", 14, ALIGN_LEFT},
                                {"Price", 0, ALIGN_RIGHT},
                                {"For sale", 0, ALIGN_RIGHT},
                                {"Usually", 0, ALIGN_RIGHT},
                                {name_of_elsewhere(career_state), 0, ALIGN_RIGHT},
                                {"Gain", 0, ALIGN_RIGHT}};
    UiTable table = ui_table(ui, columns, COUNT_OF(columns), GOOD_COUNT);
    while (ui_table_row(ui, &table)) {
        Good good = (Good)table.list.row;
        int usual = market_average_price(good, here->economy);
        int price = known ? deal_buy_price(commander, good) : usual;
        int elsewhere = price_elsewhere(career_state, good);
        name_cell(ui, &table, good, true);
        ui_cell(ui, &table, INK_TEXT, "%s", known ? format_credits(price).text : "?");
        ui_cell(ui, &table, INK_TEXT, "%s",
                known ? format_units(good, commander->stock[good]).text : "?");
        ui_cell(ui, &table, known ? INK_DIM : INK_TEXT, "%s", format_credits(usual).text);
        ui_cell(ui, &table, INK_DIM, "%s", format_credits(elsewhere).text);
        gain_cell(ui, &table, elsewhere - price, true);
    }
    page_end(career_of(context), context->screens, ui);
}

const Screen PAGE_BUY = {.name = "buy",
                         .contexts = PAGE_CONTEXTS,
                         .background = BACKGROUND_SCREEN_BELOW,
                         .frame = buy_frame};
const Screen PAGE_SELL = {.name = "sell",
                          .contexts = PAGE_CONTEXTS,
                          .background = BACKGROUND_SCREEN_BELOW,
                          .frame = sell_frame};
const Screen PAGE_PRICES = {.name = "prices",
                            .contexts = PAGE_CONTEXTS,
                            .background = BACKGROUND_SCREEN_BELOW,
                            .frame = prices_frame};
