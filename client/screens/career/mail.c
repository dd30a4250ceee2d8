/* The page of letters, and the form for writing one. */
#include "client/screens/career/community.h"
#include "client/screens/career/pictures.h"
#include "client/ui/widgets.h"
#include "common/rules/career/earnings.h"

enum { LETTER_ROWS = 5, FORM_COLUMNS = 54, FORM_ROWS = 11, CREDITS_DIGITS_MAX = 12 };

bool mail_offered(const ServerState *server_state)
{
    const Community *community = &server_state->community;
    return community->rules.mail || community->rules.gifts || community->letter_count > 0;
}

int mail_unread(const ServerState *server_state)
{
    return server_state->community.letters_unseen;
}

typedef struct {
    MsgPost post;
    int gift; /* an index into the choices: nothing, cash, and then each good aboard */
    char amount[CREDITS_DIGITS_MAX + 1];
    bool sent;
    int answers_before;
    const char *problem;
} LetterForm;

enum { GIFT_NOTHING, GIFT_CASH, GIFT_FIRST_GOOD };

/* Fills in the parcel. Returns what is wrong with the amount, or NULL. */
static const char *read_parcel(LetterForm *form, Good good)
{
    form->post.parcel = (Parcel){0};
    if (form->gift == GIFT_NOTHING)
        return NULL;
    char *end = NULL;
    int64_t amount = SDL_strtoll(form->amount, &end, 10);
    if (*end || amount <= 0)
        return "The amount must be a whole number, such as 25.";
    if (form->gift == GIFT_CASH)
        form->post.parcel.cash_tenths = 10 * amount;
    else if (amount > UINT8_MAX)
        return post_result_text(POST_NOT_ABOARD);
    else
        form->post.parcel = (Parcel){.good = good, .units = (uint8_t)amount};
    return NULL;
}

/* Returns the good that is chosen, if one is, and whether Enter was pressed in the amount. */
static bool choose_gift(Ui *ui, LetterForm *form, const Commander *commander, Good *chosen)
{
    const char *names[GIFT_FIRST_GOOD + GOOD_COUNT] = {"Nothing", "Cash"};
    Good goods[COUNT_OF(names)] = {0};
    int count = GIFT_FIRST_GOOD;
    for (Good good = 0; good < GOOD_COUNT; good++) {
        if (commander->cargo[good] > 0 && !good_contraband(good)) {
            goods[count] = good;
            names[count++] = good_name(good);
        }
    }
    form->gift = min_int(form->gift, count - 1);
    ui_choice(ui, "Gift", &form->gift, names, count);
    *chosen = goods[form->gift];
    return form->gift != GIFT_NOTHING && ui_field(ui, form->gift == GIFT_CASH ? "Credits" : "Units",
                                                  form->amount, sizeof form->amount);
}

static ShortText gift_help(const LetterForm *form, const CareerState *career_state, Good good)
{
    const Commander *commander = &career_state->commander;
    if (form->gift == GIFT_CASH)
        return format_text("You have earned %s Cr that you can give.",
                           format_whole_credits(commander_giveable(commander) / 10 * 10).text);
    if (form->gift >= GIFT_FIRST_GOOD)
        return format_text("You have %s. It will wait for them here at %s.",
                           format_units(good, commander->cargo[good]).text,
                           career_state_here(career_state)->name);
    return format_text("It will be waiting when they next play.");
}

/* The form stays open until the letter is taken, so that a refusal loses nothing. */
static void form_frame(ScreenContext *context, Ui *ui, void *state)
{
    LetterForm *form = state;
    const Community *community = community_of(context);
    CareerState *career_state = career_of(context);
    bool answered = form->sent && community->post_answers != form->answers_before;
    if (answered && community->post_answer.result == POST_SENT) {
        if (!career_state->refused) /* it may have come back already */
            career_state_remark(career_state, context->now_s, false, "Posted to %s.",
                                form->post.to);
        screens_pop(context->screens);
        return;
    }
    if (answered) {
        form->problem = post_result_text(community->post_answer.result);
        form->sent = false;
    }

    ui_panel(ui, "Write a letter", FORM_COLUMNS, FORM_ROWS);
    Good good = 0;
    bool send = ui_field(ui, "To", form->post.to, sizeof form->post.to);
    if (community->rules.mail)
        send |= ui_field(ui, "Message", form->post.text, sizeof form->post.text);
    if (community->rules.gifts)
        send |= choose_gift(ui, form, &career_state->commander, &good);
    ui_cut_top(ui, 1);
    send |= ui_button(ui, "Post it");
    ui_cut_top(ui, 1);
    ui_text(ui, INK_DIM, ALIGN_LEFT, "%s", gift_help(form, career_state, good).text);
    if (form->problem)
        ui_text(ui, INK_CAUTION, ALIGN_LEFT, "%s", form->problem);

    if (send && !form->sent && !(form->problem = read_parcel(form, good))) {
        form->sent = true;
        form->answers_before = community->post_answers;
        career_state->refused = false;
        connection_send(context->connection, &(Message){MSG_POST, .post = form->post});
    }
    if (ui_hint(ui, ACTION_BACK, "Cancel"))
        screens_pop(context->screens);
}

static const Screen SCREEN_LETTER = {.name = "letter",
                                     .contexts = CONTEXT_MENU,
                                     .background = BACKGROUND_SCREEN_BELOW,
                                     .state_size = sizeof(LetterForm),
                                     .frame = form_frame};

static void write_to(ScreenStack *screens, const char *name)
{
    LetterForm *form = screens_push(screens, &SCREEN_LETTER);
    SDL_strlcpy(form->post.to, name, sizeof form->post.to);
}

/* The first row is for writing a new letter. */
static void draw_row(Ui *ui, UiTable *table, const Community *community, int64_t time_s)
{
    if (table->list.row == 0) {
        ui_cell(ui, table, INK_ACCENT, "Write a letter");
        return;
    }
    const Letter *letter = &community->letters[table->list.row - 1];
    ui_cell(ui, table, letter->blocked ? INK_DIM : INK_TEXT, "%s", letter->from);
    ui_cell(ui, table, INK_DIM, "%s", format_duration(time_s - letter->sent_s).text);
    ShortText parcel = community_parcel_text(&letter->parcel);
    if (parcel.text[0])
        ui_cell(ui, table, letter->collected ? INK_GOOD : INK_CAUTION, "%s", parcel.text);
    else
        ui_cell(ui, table, INK_DIM, "%s", letter->blocked ? "(blocked)" : letter->text);
}

static void show_letter(ScreenContext *context, Ui *ui, const Letter *letter, bool chosen)
{
    ui_text(ui, INK_TEXT, ALIGN_LEFT, "%s",
            letter->blocked ? "You are not taking post from them." : letter->text);
    if (!letter->collected)
        ui_text(ui, INK_CAUTION, ALIGN_LEFT, "Dock at %s with room for %s.",
                system_at(letter->station).name, community_parcel_text(&letter->parcel).text);
    if (letter->kind != LETTER_PERSONAL)
        return;
    if (ui_hint(ui, ACTION_ACCEPT, "Reply") || chosen)
        write_to(context->screens, letter->from);
    if (ui_hint(ui, ACTION_ALTERNATE, letter->blocked ? "Unblock" : "Block"))
        connection_send(context->connection,
                        &(Message){MSG_BLOCK, .block = {letter->id, !letter->blocked}});
}

static ShortText giveable_text(const Commander *commander)
{
    int64_t short_tenths = commander->earnings.given_tenths - commander->earnings.net_tenths;
    return short_tenths > 0
               ? format_text("Earn %s Cr first", format_credits(short_tenths).text)
               : format_text("%s Cr", format_credits(commander_giveable(commander)).text);
}

static void mail_frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    Community *community = community_of(context);
    const Commander *commander = &career_of(context)->commander;
    community->letters_unseen = 0;
    page_begin(context, ui, &PAGE_MAIL, "Mail");
    Rect body = ui_cut_bottom(ui, LETTER_ROWS);
    const UiColumn columns[] = {
        {"From", 17, ALIGN_LEFT}, {"Age", 8, ALIGN_LEFT}, {"Contents", 0, ALIGN_LEFT}};
    UiTable table = ui_table(ui, columns, COUNT_OF(columns), 1 + community->letter_count);
    while (ui_table_row(ui, &table))
        draw_row(ui, &table, community, community_time_s(community, context->now_s));
    picture_of_letter(ui, ui->area, career_state_here(career_of(context)));
    page_begin_detail(ui, body);
    if (table.list.selected > 0) {
        show_letter(context, ui, &community->letters[table.list.selected - 1], table.chosen);
    } else {
        ui_text(ui, INK_INFO, ALIGN_LEFT,
                "Send words, cash or cargo to any commander, online or not.");
        page_fact(ui, "Earned", INK_TEXT, "%s Cr",
                  format_credits(commander_earned(commander)).text);
        page_fact(ui, "Yours to give", INK_TEXT, "%s", giveable_text(commander).text);
        if (ui_hint(ui, ACTION_ACCEPT, "Write") || table.chosen)
            write_to(context->screens, "");
    }
    page_end(career_of(context), context->screens, ui);
}

const Screen PAGE_MAIL = {.name = "mail",
                          .contexts = PAGE_CONTEXTS,
                          .background = BACKGROUND_SCREEN_BELOW,
                          .frame = mail_frame};
