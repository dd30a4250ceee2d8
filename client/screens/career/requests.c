#include "client/screens/career/requests.h"

#include "client/screens/career/career.h"
#include "client/screens/career/page.h"
#include "client/ui/dialog.h"
#include "client/ui/widgets.h"

enum { AMOUNT_COLUMNS = 40, AMOUNT_ROWS = 3, AMOUNT_PAGE_STEP = 10 };

DealQuote request_quote(const CareerState *career_state, Deal deal)
{
    return deal_quote(&career_state->commander, deal, &career_state->rules.house.deals);
}

void request_deal(Connection *connection, Deal deal)
{
    CareerState *career_state = &connection->server_state.career_state;
    DealResult result = request_quote(&connection->server_state.career_state, deal).result;
    /* While an answer is awaited, our copy of the commander may be behind the server's. */
    if (result != DEAL_DONE && career_state->deals_pending == 0) {
        Message refusal = {.type = MSG_DEAL_ANSWER, .deal_answer = {deal, result, 0}};
        server_state_apply(&connection->server_state, &refusal, connection->updated_s);
        return;
    }
    career_state->deals_pending++;
    connection_send(connection, &(Message){.type = MSG_DEAL, .deal = deal});
}

void request_order(Connection *connection, OrderKind kind, int what)
{
    MsgOrder order = {kind, (uint8_t)what};
    bool counts =
        kind == ORDER_HYPERSPACE || kind == ORDER_GALACTIC_JUMP || kind == ORDER_SELF_DESTRUCT;
    if (counts && !cockpit_countdown_text(connection).text[0])
        connection->server_state.career_state.countdown = order;
    connection_send(connection, &(Message){.type = MSG_ORDER, .order = order});
}

void request_save(Connection *connection)
{
    connection_send(connection, &(Message){.type = MSG_SAVE_GAME});
}

void request_work(Connection *connection, WorkOrderKind kind, uint32_t what)
{
    connection_send(connection, &(Message){MSG_WORK_ORDER, .work_order = {kind, what}});
}

typedef struct {
    const char *title, *yes;
    char text[UI_TEXT_SIZE];
    Message request;
} Question;

static void question_frame(ScreenContext *context, Ui *ui, void *state)
{
    const Question *question = state;
    Answer answer = ui_confirm(ui, question->title, question->text, question->yes, "Not now");
    if (answer == ANSWER_NOT_YET)
        return;
    screens_pop(context->screens);
    const Message *request = &question->request;
    if (answer != ANSWER_YES)
        return;
    if (request->type == MSG_DEAL)
        request_deal(context->connection, request->deal);
    else if (request->type == MSG_ORDER)
        request_order(context->connection, request->order.kind, request->order.what);
    else
        connection_send(context->connection, request);
}

static const Screen SCREEN_QUESTION = {.name = "question",
                                       .contexts = CONTEXT_MENU,
                                       .background = BACKGROUND_SCREEN_BELOW,
                                       .state_size = sizeof(Question),
                                       .frame = question_frame};

void confirm_message(ScreenStack *screens, const Message *message, const char *title,
                     const char *text, const char *yes)
{
    Question *question = screens_push(screens, &SCREEN_QUESTION);
    question->title = title;
    question->yes = yes;
    SDL_strlcpy(question->text, text, sizeof question->text);
    question->request = *message;
}

void confirm_deal(Connection *connection, ScreenStack *screens, Deal deal, const char *title,
                  const char *question, const char *yes)
{
    if (request_quote(&connection->server_state.career_state, deal).result != DEAL_DONE) {
        request_deal(connection, deal);
        return;
    }
    confirm_message(screens, &(Message){MSG_DEAL, .deal = deal}, title, question, yes);
}

void confirm_order(ScreenStack *screens, OrderKind kind, int what, const char *title,
                   const char *question, const char *yes)
{
    confirm_message(screens, &(Message){MSG_ORDER, .order = {kind, (uint8_t)what}}, title, question,
                    yes);
}

typedef struct {
    Deal deal;
    int units;
    bool typed; /* the first digit replaces the suggestion */
} Amount;

static void type_amount(Ui *ui, Amount *amount)
{
    ui->memory->typing = true;
    for (const char *typed = ui->events.typed; *typed; typed++) {
        if (*typed < '0' || *typed > '9')
            continue;
        amount->units =
            min_int((amount->typed ? amount->units * 10 : 0) + *typed - '0', amount->deal.units);
        amount->typed = true;
    }
    while (ui_pressed(ui, ACTION_ERASE)) {
        amount->units /= 10;
        amount->typed = true;
    }
}

static void amount_frame(ScreenContext *context, Ui *ui, void *state)
{
    Amount *amount = state;
    Deal deal = amount->deal;
    const char *verb = deal.kind == DEAL_BUY_GOODS ? "Buy" : "Sell";
    ui_panel(ui, format_text("%s %s", verb, good_name(deal.what)).text, AMOUNT_COLUMNS,
             AMOUNT_ROWS);
    type_amount(ui, amount);
    bool agreed = ui_hint(ui, ACTION_ACCEPT, verb), left = ui_hint(ui, ACTION_BACK, "Cancel");
    int step = ui_stepper(
        ui, "Type or step",
        format_text("%d of %s", amount->units, format_units(deal.what, deal.units).text).text);
    step += AMOUNT_PAGE_STEP * (ui_pressed(ui, ACTION_PAGE_UP) - ui_pressed(ui, ACTION_PAGE_DOWN));
    amount->units = clamp_int(amount->units + step - sign_int(ui->events.wheel), 0, deal.units);

    deal.units = (uint8_t)amount->units;
    int64_t cost = request_quote(career_of(context), deal).cost_tenths;
    ui_labelled_value(ui, "Comes to", "%s Cr", format_credits(cost < 0 ? -cost : cost).text);
    ui_labelled_value(ui, "Cash afterwards", "%s Cr",
                      format_credits(career_of(context)->commander.cash_tenths - cost).text);
    if (agreed || left)
        screens_pop(context->screens);
    if (agreed && deal.units > 0)
        request_deal(context->connection, deal);
}

static const Screen SCREEN_AMOUNT = {.name = "amount",
                                     .contexts = CONTEXT_MENU,
                                     .background = BACKGROUND_SCREEN_BELOW,
                                     .state_size = sizeof(Amount),
                                     .frame = amount_frame};

void prompt_for_amount(Connection *connection, ScreenStack *screens, Deal deal)
{
    if (request_quote(&connection->server_state.career_state, deal).result != DEAL_DONE)
        request_deal(connection, deal);
    else
        *(Amount *)screens_push(screens, &SCREEN_AMOUNT) =
            (Amount){.deal = deal, .units = deal.units};
}
