#include "server/modes/universe/inbox.h"

#include "common/rules/career/earnings.h"
#include "common/rules/career/hold.h"
#include "server/modes/universe/save_queue.h"

InboxRead inbox_begin_read(Career *career)
{
    const Commander *commander = &career->pilot.commander;
    InboxRead inbox = {.key = career->key,
                       .docked = commander->docked,
                       .station = commander->station,
                       .with_mailbox = career->community.mailbox_due};
    career->community.inbox_due = career->community.mailbox_due = false;
    return inbox;
}

/* A row that was edited by hand can hold values that no rule or message could take. */
static bool is_sound(const LetterRow *row)
{
    const Letter *letter = &row->letter;
    return letter->kind < LETTER_KINDS && letter->parcel.good < GOOD_COUNT &&
           letter->parcel.cash_tenths >= 0 && letter->parcel.cash_tenths <= CASH_TENTHS_MAX &&
           row->worth_tenths >= 0 && row->worth_tenths <= CASH_TENTHS_MAX &&
           letter->station.galaxy < GALAXY_COUNT && letter->sent_s >= 0 &&
           letter->sent_s <= TIME_S_MAX;
}

static Message message_for(const LetterRow *row, bool is_new)
{
    Message message = {MSG_LETTER, .letter = {row->letter, is_new}};
    Letter *letter = &message.letter.letter;
    text_make_plain(letter->from, letter->from, sizeof letter->from);
    text_make_plain(letter->blocked ? "" : letter->text, letter->text, sizeof letter->text);
    return message;
}

static bool can_load(const Commander *commander, const Letter *letter)
{
    return letter->parcel.units == 0 ||
           (commander->docked && system_id_equal(commander->station, letter->station) &&
            letter->parcel.units <= hold_room_for(commander, letter->parcel.good));
}

static void collect(Career *career, LetterRow row)
{
    Commander *commander = &career->pilot.commander;
    const Parcel *parcel = &row.letter.parcel;
    if (row.letter.kind == LETTER_REWARD)
        commander_earn(commander, parcel->cash_tenths);
    else if (row.letter.kind == LETTER_RETURNED)
        commander_take_back(commander, parcel->cash_tenths);
    else
        commander_add_cash(commander, parcel->cash_tenths);
    commander->cargo[parcel->good] += parcel->units;
    commander_count_earnings(commander, -row.worth_tenths);

    save_queue_share(career->universe,
                     (SharedChange){SHARED_COLLECT, .inbox = {career->key, row.letter.id}});
    row.letter.collected = true;
    Message message = message_for(&row, true);
    career_send_after_commit(career, &message);
}

/* Returns whether it took any. */
static bool collect_due(Career *career, const InboxRead *inbox)
{
    bool took = false;
    career->community.crate_left = false;
    for (int i = 0; i < inbox->due_count; i++) {
        const LetterRow *row = &inbox->due[i];
        if (is_sound(row) && can_load(&career->pilot.commander, &row->letter)) {
            collect(career, *row);
            took = true;
        } else {
            career->community.crate_left = true;
        }
    }
    return took;
}

static void send_mailbox(Career *career, const InboxRead *inbox)
{
    int64_t *told = &career->community.last_letter_told;
    for (int i = inbox->mailbox_count - 1; i >= 0; i--) {
        const LetterRow *row = &inbox->mailbox[i];
        bool is_new = !row->letter.collected && row->letter.id > *told;
        if (is_new)
            *told = row->letter.id;
        if (is_sound(row) && (is_new || inbox->with_mailbox)) {
            Message message = message_for(row, is_new);
            career_send(career, &message);
        }
    }
}

/* Nothing is collected during a pending change, because undoing that would undo the letter too. The
 * mailbox waits until nothing more is due, so that it shows what is really left. */
void inbox_finish_read(Career *career, const InboxRead *inbox, bool ok)
{
    if (!career->player)
        return;
    bool again = !ok || (inbox->due_count > 0 &&
                         (career->pending_change.open || collect_due(career, inbox)));
    career->community.inbox_due |= again;
    career->community.mailbox_due |= again && inbox->with_mailbox;
    if (!again)
        send_mailbox(career, inbox);
}
