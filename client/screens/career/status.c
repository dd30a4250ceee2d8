/* The pages about the commander's own affairs: status, inventory and the launch bay. */
#include "client/screens/career/advice.h"
#include "client/screens/career/outfit.h"
#include "client/screens/career/page.h"
#include "client/screens/career/pictures.h"
#include "client/screens/career/requests.h"
#include "client/screens/training/training.h"
#include "client/ui/widgets.h"

enum { EQUIPMENT_COLUMNS = 26, LAUNCH_COLUMNS = 60, LAUNCH_ROWS = 8 };

static void draw_condition(Ui *ui, const Commander *commander, const ViewState *view_state)
{
    bool ships_near = false;
    for (int i = 0; view_state && i < view_state->contact_count; i++)
        ships_near |= object_kind(view_state->contacts[i].type) == KIND_SHIP ||
                      view_state->contacts[i].type == TYPE_MISSILE;
    if (commander->docked || !view_state)
        page_fact(ui, "Condition", INK_TEXT, "Docked");
    else if (!ships_near)
        page_fact(ui, "Condition", INK_GOOD, "Green");
    else if (view_state->cockpit.energy > GAUGE_MAX / 2)
        page_fact(ui, "Condition", INK_CAUTION, "Yellow");
    else
        page_fact(ui, "Condition", INK_WARNING, "Red");
}

static void draw_commander(Ui *ui, const CareerState *career_state, const ViewState *view_state)
{
    const Commander *commander = &career_state->commander;
    int points = commander_points(commander);
    Rank rank = rank_for_points(points);
    LegalStatus legal = legal_status(commander->legal_record);
    ui_heading(ui, format_text("%s %s", shipyard_hull_name(commander->hull),
                               format_registration(commander_shown_registration(commander)).text)
                       .text);
    page_fact(ui, "System", INK_TEXT, "%s, galaxy %d",
              commander->in_witchspace ? "Witchspace" : career_state_here(career_state)->name,
              commander->system.galaxy + 1);
    page_fact(ui, "Hyperspace", INK_TEXT, "%s",
              career_state_has_destination(career_state)
                  ? career_state->galaxy.systems[career_state_target(career_state)].name
                  : "-");
    draw_condition(ui, commander, view_state);
    page_fact(ui, "Legal status", page_legal_ink(legal), "%s",
              commander->legal_record
                  ? format_text("%s (%d)", legal_status_name(legal), commander->legal_record).text
                  : legal_status_name(legal));
    page_fact(ui, "Rating", INK_ACCENT, "%s", rank_name(rank));
    page_fact(ui, "Kill points", INK_TEXT, "%s",
              rank == RANK_ELITE
                  ? format_text("%d", points).text
                  : format_text("%d, next rank %d", points, rank_points(rank + 1)).text);
    page_fact(
        ui, "Worth", INK_TEXT, "%s Cr",
        format_whole_credits(commander_wealth(commander, &career_state->rules.house.deals)).text);
    if (career_state_is_novice(career_state))
        page_fact(ui, "Novice", INK_GOOD, "Safe from pilots");
}

static void draw_equipment(Ui *ui, const Commander *commander)
{
    ui_heading(ui, format_text("Equipment, %d t", hold_equipment_weight(commander)).text);
    for (View mount = 0; mount < VIEW_COUNT; mount++)
        if (commander->lasers[mount] != LASER_NONE)
            ui_text(ui, INK_TEXT, ALIGN_LEFT, "%s %s", mount_name(mount),
                    equipment_spec(equipment_for_laser(commander->lasers[mount]))->name);
    if (commander->missiles > 0)
        ui_text(ui, INK_TEXT, ALIGN_LEFT, "%s", format_count(commander->missiles, "Missile").text);
    for (Equipment item = 0; item < EQUIPMENT_COUNT; item++)
        if (commander_has(commander, equipment_spec(item)->fitting))
            ui_text(ui, INK_TEXT, ALIGN_LEFT, "%s", equipment_spec(item)->name);
}

static void offer_save(Connection *connection, Ui *ui)
{
    const CareerState *career_state = &connection->server_state.career_state;
    const MsgSavedGame *saved = &career_state->saved_game;
    if (!career_state->has_saved_game)
        return;
    ui_text(ui, INK_CAUTION, ALIGN_LEFT, "Last save: %s, %s Cr", system_at(saved->station).name,
            format_credits(saved->cash_tenths).text);
    if (career_state->commander.docked && ui_hint(ui, ACTION_SAVE_GAME, "Save"))
        request_save(connection);
}

static void status_frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    const CareerState *career_state = career_of(context);
    const Commander *commander = &career_state->commander;
    page_begin(context, ui, &PAGE_STATUS, format_text("Commander %s", commander->name).text);
    Rect whole = ui->area;
    ui->area = ui_cut_right(ui, max_int(EQUIPMENT_COLUMNS, ui_columns(ui) * 4 / 9));
    Rect left = {whole.x, whole.y, ui->area.x - whole.x - 2 * ui->cell_width, whole.height};
    draw_equipment(ui, commander);
    int listed_to = ui->area.y;

    ui->area = left;
    draw_commander(ui, career_state, context->connection->view_state);
    offer_save(context->connection, ui);
    const char *orders = mission_orders(commander);
    ui_cut_top(ui, 1);
    if (orders) {
        ui_heading(ui, "Navy orders");
        ui_text(ui, INK_ACCENT, ALIGN_LEFT, "%s", orders);
        if (mission_clue(commander))
            ui_text(ui, INK_INFO, ALIGN_LEFT, "There is gossip on this system's Data page.");
    }
    if (context->training->course == COURSE_NONE) {
        ui_heading(ui, "What next");
        ui_text(ui, INK_GOOD, ALIGN_LEFT, "%s", advice_next_step(career_state).text);
    }
    /* The ship goes under whichever column leaves it more room. */
    Rect stage = {whole.x + left.width, listed_to, whole.width - left.width,
                  whole.y + whole.height - listed_to};
    if (min_int(ui->area.width, ui->area.height) > min_int(stage.width, stage.height))
        stage = ui->area;
    outfit_draw(ui, stage, commander, OUTFIT_NOTHING_CHOSEN);

    if (commander->docked && ui_hint(ui, ACTION_ALTERNATE, "Start over"))
        confirm_order(context->screens, ORDER_START_OVER, 0, "Start over",
                      "Give up this ship, its cargo, your cash and your rank, and begin again "
                      "at Lave? It cannot be undone.",
                      "Start over");
    if (!commander->docked && ui_hint(ui, ACTION_ALTERNATE, "Self-destruct"))
        confirm_order(
            context->screens, ORDER_SELF_DESTRUCT, 0, "Self-destruct",
            career_state->has_saved_game
                ? "The last way home for a stranded pilot. It returns you to your last save."
                : "The last way home for a stranded pilot. It costs your cargo and a tenth "
                  "of your cash.",
            "Start the countdown");
    page_end(career_of(context), context->screens, ui);
}

static void draw_load(Ui *ui, const CareerState *career_state)
{
    const Commander *commander = &career_state->commander;
    int capacity = hold_capacity(commander), cargo = hold_cargo_weight(commander);
    int equipment = hold_equipment_weight(commander),
        contract = career_state_contract_system(career_state);
    ui_text(ui, INK_TEXT, ALIGN_LEFT, "Hold %d t: %d t of cargo, %d t of equipment, %d t free",
            capacity, cargo, equipment, hold_free(commander));
    Rect bar = ui_cut_top(ui, 1);
    int full = bar.width, scale = max_int(max_int(capacity, cargo + equipment), 1);
    bar.y += bar.height / 4;
    bar.height /= 3;
    canvas_fill(&ui->canvas, bar, ui_ink(ui, INK_FAINT));
    bar.width = full * (cargo + equipment) / scale;
    canvas_fill(&ui->canvas, bar, ui_ink(ui, INK_INFO));
    bar.width = full * cargo / scale;
    canvas_fill(&ui->canvas, bar, ui_ink(ui, INK_ACCENT));
    if (contract >= 0)
        ui_text(ui, INK_INFO, ALIGN_LEFT, "Special Cargo for %s, worth %s Cr",
                career_state->galaxy.systems[contract].name,
                format_credits(commander->contract.value_tenths).text);
    if (commander->trumbles > 0)
        ui_text(ui, INK_CAUTION, ALIGN_LEFT, "%s",
                format_count(commander->trumbles, "Trumble").text);
}

/* Empty where it is legal. */
static const char *jettison_warning(const Connection *connection)
{
    const CareerState *career_state = &connection->server_state.career_state;
    bool policed = connection->view_state && !career_state->commander.docked &&
                   (connection->view_state->cockpit.lamps & LAMP_SAFE_ZONE) &&
                   career_state_here(career_state)->government != GOVERNMENT_ANARCHY;
    return policed ? "Jettisoning in the safe zone marks your record." : "";
}

static void inventory_frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    static const UiColumn COLUMNS[] = {{"Product", 14, ALIGN_LEFT},
                                       {"Aboard", 0, ALIGN_RIGHT},
                                       {"Paid", 0, ALIGN_RIGHT},
                                       {"Usually worth", 0, ALIGN_RIGHT}};
    const CareerState *career_state = career_of(context);
    const Commander *commander = &career_state->commander;
    const char *warning = jettison_warning(context->connection);
    page_begin(context, ui, &PAGE_INVENTORY, "Inventory");
    draw_load(ui, career_state);
    Good aboard[GOOD_COUNT];
    int count = page_list_cargo(ui, commander, aboard);
    if (count > 0) {
        if (*warning)
            ui_print(ui, ui_cut_bottom(ui, 1), ui_ink(ui, INK_CAUTION), ALIGN_LEFT, warning);
        ui_cut_top(ui, ui_rows(ui) > count + 1);
        UiTable table = ui_table(ui, COLUMNS, COUNT_OF(COLUMNS), count);
        while (ui_table_row(ui, &table)) {
            Good good = aboard[table.list.row];
            int units = commander->cargo[good], paid = career_state->paid_tenths[good];
            ui_cell(ui, &table, INK_TEXT, "%s%s", good_name(good),
                    good_contraband(good) ? " !" : "");
            ui_cell(ui, &table, INK_ACCENT, "%s", format_units(good, units).text);
            ui_cell(ui, &table, INK_DIM, "%s", paid ? format_credits(units * paid).text : "-");
            ui_cell(ui, &table, INK_TEXT, "%s",
                    format_credits(units * advice_galactic_price(good)).text);
        }
        Good good = aboard[max_int(table.list.selected, 0)];
        if (!commander->docked && voyage_can_jettison(commander, good) &&
            ui_hint(ui, ACTION_ALTERNATE, "Jettison a tonne"))
            confirm_order(context->screens, ORDER_JETTISON, good, "Jettison",
                          format_text("Throw out a tonne of %s? %s", good_name(good), warning).text,
                          "Jettison it");
    }
    page_end(career_of(context), context->screens, ui);
}

static void launch_frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    const CareerState *career_state = career_of(context);
    const Commander *commander = &career_state->commander;
    const Hull *hull = hull_spec(commander->hull);
    Deal fuel = {.kind = DEAL_BUY_FUEL};
    DealQuote quote = request_quote(career_of(context), fuel);
    bool away = career_state_has_destination(career_state),
         smuggling = hold_contraband(commander) > 0;
    page_begin(context, ui, &PAGE_LAUNCH, "Launch bay");
    Rect bay = ui_cut_top(ui, ui_rows(ui) - LAUNCH_ROWS);
    bay.height -= ui->cell_height / 3;
    picture_of_launch_bay(ui, bay, career_state_here(career_state));
    outfit_draw_from_astern(
        ui, (Rect){bay.x, bay.y + bay.height * 3 / 10, bay.width, bay.height * 7 / 10}, commander);
    ui_narrow(ui, LAUNCH_COLUMNS);
    page_fact(ui, "Destination", away ? INK_TEXT : INK_CAUTION, "%s",
              away ? career_state->galaxy.systems[career_state->chosen].name : "None chosen");
    page_fact(ui, "Route", INK_TEXT, "%s", away ? advice_route(career_state).text : "-");
    page_fact(ui, "Fuel", commander->fuel_tenths < hull->tank_tenths ? INK_CAUTION : INK_TEXT,
              "%s of %s", format_distance(commander->fuel_tenths).text,
              format_distance(hull->tank_tenths).text);
    page_fact(ui, "Weapons", commander->lasers[VIEW_FRONT] ? INK_TEXT : INK_WARNING, "%s, %s",
              commander->lasers[VIEW_FRONT]
                  ? equipment_spec(equipment_for_laser(commander->lasers[VIEW_FRONT]))->name
                  : "No front laser",
              format_count(commander->missiles, "missile").text);
    page_fact(ui, "Cargo", smuggling ? INK_WARNING : INK_TEXT, "%d t%s",
              hold_cargo_weight(commander), smuggling ? ", with contraband" : "");
    offer_save(context->connection, ui);
    ui_cut_top(ui, !career_state->has_saved_game);
    bool launch = ui_button(ui, "Launch");
    if (quote.result == DEAL_DONE &&
        ui_button(ui, format_text("Refuel for %s Cr", format_credits(quote.cost_tenths).text).text))
        request_deal(context->connection, fuel);
    if (ui_hint(ui, ACTION_LAUNCH, "Launch") || launch)
        request_order(context->connection, ORDER_LAUNCH, 0);
    page_end(career_of(context), context->screens, ui);
}

const Screen PAGE_STATUS = {.name = "status",
                            .contexts = PAGE_CONTEXTS,
                            .background = BACKGROUND_SCREEN_BELOW,
                            .frame = status_frame};
const Screen PAGE_INVENTORY = {.name = "inventory",
                               .contexts = PAGE_CONTEXTS,
                               .background = BACKGROUND_SCREEN_BELOW,
                               .frame = inventory_frame};
const Screen PAGE_LAUNCH = {.name = "launch",
                            .contexts = PAGE_CONTEXTS,
                            .background = BACKGROUND_SCREEN_BELOW,
                            .frame = launch_frame};
