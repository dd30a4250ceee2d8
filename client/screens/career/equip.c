/* Buying and selling equipment. */
#include "client/screens/career/outfit.h"
#include "client/screens/career/page.h"
#include "client/screens/career/requests.h"

enum { MOUNTS_COLUMNS = 52 };

static const char *laser_name(LaserKind laser)
{
    return laser == LASER_NONE ? "Empty" : equipment_spec(equipment_for_laser(laser))->name;
}

static bool is_equipment(Deal deal)
{
    return deal.kind == DEAL_BUY_EQUIPMENT || deal.kind == DEAL_SELL_EQUIPMENT;
}

static Equipment equipment_in(Deal deal)
{
    return is_equipment(deal) ? (Equipment)deal.what : OUTFIT_NOTHING_CHOSEN;
}

static bool is_laser(Deal deal)
{
    return is_equipment(deal) && equipment_spec(deal.what)->laser != LASER_NONE;
}

static void mounts_frame(ScreenContext *context, Ui *ui, void *state)
{
    static const UiColumn COLUMNS[] = {
        {"Mount", 8, ALIGN_LEFT}, {"Now", 0, ALIGN_LEFT}, {"To pay", 12, ALIGN_RIGHT}};
    const Commander *commander = &career_of(context)->commander;
    Deal deal = *(Deal *)state;
    int mounts = hull_spec(commander->hull)->laser_mounts;
    ui_panel(ui, equipment_spec(deal.what)->name, MOUNTS_COLUMNS, mounts + 3);
    ui_print(ui, ui_cut_bottom(ui, 1), ui_ink(ui, INK_DIM), ALIGN_LEFT,
             "An old laser is credited at its full price.");
    UiTable table = ui_table(ui, COLUMNS, COUNT_OF(COLUMNS), mounts);
    while (ui_table_row(ui, &table)) {
        deal.mount = (uint8_t)table.list.row;
        DealQuote quote = request_quote(career_of(context), deal);
        Ink ink = quote.result == DEAL_DONE ? INK_TEXT : INK_DIM;
        ui_cell(ui, &table, ink, "%s", mount_name(deal.mount));
        ui_cell(ui, &table, ink, "%s", laser_name(commander->lasers[deal.mount]));
        ui_cell(ui, &table, ink, "%s",
                quote.cost_tenths ? format_credits(quote.cost_tenths).text : "-");
    }
    bool fit = ui_hint(ui, ACTION_ACCEPT, "Fit") || table.chosen;
    deal.mount = (uint8_t)max_int(table.list.selected, 0);
    if (fit)
        request_deal(context->connection, deal);
    if (ui_hint(ui, ACTION_BACK, "Cancel") || fit)
        screens_pop(context->screens);
}

static const Screen SCREEN_MOUNTS = {.name = "mounts",
                                     .contexts = CONTEXT_MENU,
                                     .background = BACKGROUND_SCREEN_BELOW,
                                     .state_size = sizeof(Deal),
                                     .frame = mounts_frame};

/* A laser counts as available if it can be fitted to any mount. */
static DealResult best_result(const CareerState *career_state, Deal deal)
{
    DealResult result = request_quote(career_state, deal).result;
    int mounts = hull_spec(career_state->commander.hull)->laser_mounts;
    if (deal.kind != DEAL_BUY_EQUIPMENT || !is_laser(deal))
        return result;
    for (deal.mount = 1; deal.mount < mounts && result != DEAL_DONE; deal.mount++) {
        DealResult other = request_quote(career_state, deal).result;
        result = other == DEAL_DONE || result == DEAL_ALREADY_FITTED ? other : result;
    }
    return result;
}

static const char *purpose(Deal deal)
{
    if (deal.kind == DEAL_BUY_FUEL)
        return "Fills the tank, as far as your cash goes.";
    if (deal.kind == DEAL_SCRAMBLE)
        return "Hides who you are. Pirates may take you for one of their own, and so do lawful "
               "stations.";
    return equipment_spec(deal.what)->purpose;
}

static ShortText aboard_text(const Commander *commander, Deal deal)
{
    const Hull *hull = hull_spec(commander->hull);
    if (deal.kind == DEAL_BUY_FUEL)
        return format_text("%.1f of %.1f", commander->fuel_tenths / 10.0, hull->tank_tenths / 10.0);
    if (deal.kind == DEAL_SCRAMBLE)
        return (ShortText){"-"};
    if (deal.what == EQUIPMENT_MISSILE)
        return format_text("%d of %d", commander->missiles, hull->missiles);
    if (deal.kind == DEAL_SELL_EQUIPMENT && is_laser(deal))
        return format_text("%s", mount_name(deal.mount));
    int count = equipment_aboard(commander, deal.what);
    return count == 0   ? (ShortText){"-"}
           : count == 1 ? (ShortText){"Fitted"}
                        : format_text("%d fitted", count);
}

static void draw_listing(const CareerState *career_state, Ui *ui, UiTable *table,
                         const DealListing *listing)
{
    Deal deal = listing->deal;
    Ink ink = best_result(career_state, deal) == DEAL_DONE ? INK_TEXT : INK_DIM;
    int weight_t = is_equipment(deal) ? equipment_spec(deal.what)->weight_t : 0;
    ShortText aboard = aboard_text(&career_state->commander, deal);
    ui_cell(ui, table, ink, "%s", listing->name);
    ui_cell(ui, table, aboard.text[0] == '-' ? INK_DIM : INK_ACCENT, "%s", aboard.text);
    ui_cell(ui, table, INK_DIM, "%s", weight_t ? format_text("%d t", weight_t).text : "-");
    ui_cell(ui, table, ink, "%s", format_credits(listing->price_tenths).text);
}

static void choose(Connection *connection, ScreenStack *screens, const DealListing *listing)
{
    Deal deal = listing->deal;
    ShortText price = format_credits(listing->price_tenths);
    if (deal.kind == DEAL_SELL_EQUIPMENT)
        confirm_deal(connection, screens, deal, "Sell equipment",
                     format_text("Sell your %s for %s Cr?", listing->name, price.text).text,
                     "Sell it");
    else if (deal.kind == DEAL_SCRAMBLE)
        confirm_deal(
            connection, screens, deal, listing->name,
            format_text("%s Only a new ship undoes it. Pay %s Cr?", purpose(deal), price.text).text,
            "Scramble");
    else if (is_laser(deal))
        *(Deal *)screens_push(screens, &SCREEN_MOUNTS) = deal;
    else
        request_deal(connection, deal);
}

static void frame(ScreenContext *context, Ui *ui, void *state)
{
    bool *selling = state;
    const CareerState *career_state = career_of(context);
    DealListing list[DEAL_LIST_MAX];
    int count = *selling
                    ? deal_resales(&career_state->commander, list)
                    : deal_shop(&career_state->commander, &career_state->rules.house.deals, list);
    Rect stage =
        page_begin_with_side(context, ui, &PAGE_EQUIP, *selling ? "Sell equipment" : "Equip ship");
    Rect note = ui_cut_bottom(ui, 3);
    /* A short list leaves a better place for the ship than the side does. */
    Rect below = ui_cut_bottom(ui, ui_rows(ui) - count - 1);
    if (below.height >= min_int(stage.width, stage.height) * 3 / 4) {
        page_draw_whereabouts(career_state, ui, stage);
        stage = below;
    }
    const UiColumn columns[] = {{"Item", 22, ALIGN_LEFT},
                                {"Aboard", 0, ALIGN_RIGHT},
                                {"Weight", 0, ALIGN_RIGHT},
                                {*selling ? "Offer" : "Price", 0, ALIGN_RIGHT}};
    UiTable table = ui_table(ui, columns, COUNT_OF(columns), count);
    while (ui_table_row(ui, &table))
        draw_listing(career_of(context), ui, &table, &list[table.list.row]);

    outfit_draw(ui, stage, &career_state->commander,
                count > 0 ? equipment_in(list[max_int(table.list.selected, 0)].deal)
                          : OUTFIT_NOTHING_CHOSEN);
    ui->area = note;
    if (count == 0) {
        ui_text(ui, INK_DIM, ALIGN_LEFT, "You have nothing left to sell.");
    } else {
        const DealListing *listing = &list[max_int(table.list.selected, 0)];
        DealResult result = best_result(career_of(context), listing->deal);
        ui_text(ui, INK_INFO, ALIGN_LEFT, "%s", purpose(listing->deal));
        if (result != DEAL_DONE)
            ui_text(ui, INK_DIM, ALIGN_LEFT, "%s", deal_result_text(result));
        if (ui_hint(ui, ACTION_ACCEPT, *selling ? "Sell" : "Buy") || table.chosen)
            choose(context->connection, context->screens, listing);
    }
    if (ui_hint(ui, ACTION_ALTERNATE, *selling ? "Buy equipment" : "Sell equipment")) {
        *selling = !*selling;
        ui->memory->focus = 0;
    }
    page_end(career_of(context), context->screens, ui);
}

void page_open_resales(ScreenStack *screens)
{
    screens_pop_to(screens, 1);
    *(bool *)screens_push(screens, &PAGE_EQUIP) = true;
}

const Screen PAGE_EQUIP = {.name = "equip",
                           .contexts = PAGE_CONTEXTS,
                           .background = BACKGROUND_SCREEN_BELOW,
                           .state_size = sizeof(bool),
                           .frame = frame};
