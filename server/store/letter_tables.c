#include "server/store/letter_tables.h"

#include <stdio.h>

#include "common/base/util.h"
#include "server/store/commander_table.h"
#include "server/store/key_change.h"

enum { DAY_S = 24 * 60 * 60, BLOCKS_MAX = MAILBOX_SIZE - LETTERS_KEPT };

#define LETTER(name, field) COLUMN(LetterRow, name, letter.field)

static const Column LETTER_COLUMNS[] = {
    LETTER("id", id),
    COLUMN(LetterRow, "recipient", recipient.bytes),
    COLUMN(LetterRow, "sender", sender.bytes),
    LETTER("kind", kind),
    LETTER("sent_s", sent_s),
    LETTER("signature", from),
    LETTER("words", text),
    LETTER("cash_tenths", parcel.cash_tenths),
    LETTER("good", parcel.good),
    LETTER("units", parcel.units),
    COLUMN(LetterRow, "worth_tenths", worth_tenths),
    LETTER("galaxy", station.galaxy),
    LETTER("station", station.index),
    LETTER("collected", collected),
};
static const Table LETTERS = TABLE("letters", LetterRow, LETTER_COLUMNS, 1);

/* A block stops all of a sender's post, but shows only on letters with the signature that it was
 * made for. Otherwise blocking a scrambled sender would point out the letters that name them. */
static const Column BLOCK_COLUMNS[] = {
    COLUMN(LetterRow, "recipient", recipient.bytes),
    COLUMN(LetterRow, "sender", sender.bytes),
    LETTER("signature", from),
    COLUMN(LetterRow, "since_s", letter.sent_s),
};
static const Table BLOCKS = TABLE("blocks", LetterRow, BLOCK_COLUMNS, 3);

#define BLOCKS_OF_SENDER "WHERE recipient = :recipient AND sender = :sender"

/* A block is lifted through a letter, so the last that each one covers stays in the mailbox. */
#define IS_PINNED                                                                         \
    "id IN (SELECT MAX(id) FROM letters JOIN blocks USING (recipient, sender, signature)" \
    " WHERE recipient = :recipient GROUP BY sender, signature)"
#define IS_SPENT "recipient = :recipient AND collected = 1 AND NOT " IS_PINNED

static const Column NEW_LETTER_COLUMNS[] = {
    COLUMN(NewLetter, "id", id),
    COLUMN(NewLetter, "recipient", recipient.bytes),
};
static const Table NEW_LETTERS = TABLE("letters", NewLetter, NEW_LETTER_COLUMNS, 0);

bool letter_tables_deliver(SharedWriter *writer, const LetterRow *row)
{
    LetterRow stamped = *row;
    stamped.letter.id = shared_next_revision(writer);
    stamped.letter.sent_s = writer->now_s;
    return table_put(writer->database, &LETTERS, &stamped, writer->error);
}

/* Finds the `place`th letter, counting from 1, that the clause selects. */
static LoadResult find_nth(SharedWriter *writer, const char *clause, LetterRow *row, int place)
{
    int count = table_select(writer->database, &LETTERS, (Query){clause, row, place - 1}, row, 1,
                             writer->error);
    return count < 0 ? LOAD_FAILED : count ? LOAD_FOUND : LOAD_ABSENT;
}

/* LOAD_FOUND, with the reason, if the letter must go back. */
static LoadResult find_obstacle(SharedWriter *writer, const LetterRow *row, const char **reason)
{
    *reason = "that is you";
    if (public_key_equal(&row->recipient, &row->sender))
        return LOAD_FOUND;

    *reason = "they are not taking post from you";
    LetterRow block = *row;
    LoadResult result =
        table_find(writer->database, &BLOCKS, BLOCKS_OF_SENDER, &block, writer->error);
    if (result != LOAD_ABSENT)
        return result;

    *reason = "you have sent all the letters that one day allows";
    LetterRow today = {.letter.sent_s = writer->now_s - DAY_S, .sender = row->sender};
    result =
        find_nth(writer, "WHERE sender = :sender AND sent_s > :sent_s", &today, LETTERS_PER_DAY);
    if (result != LOAD_ABSENT)
        return result;

    *reason = "their mailbox is full";
    return find_nth(writer, "WHERE recipient = :recipient AND collected = 0",
                    &(LetterRow){.recipient = row->recipient}, LETTERS_WAITING_MAX);
}

bool letter_tables_route(SharedWriter *writer, const LetterRow *row, const char *to)
{
    CommanderSummary addressee;
    LoadResult known = commander_table_find_name(writer->database, to, &addressee, writer->error);
    if (known == LOAD_FAILED)
        return false;
    LetterRow addressed = *row;
    addressed.recipient = addressee.key;
    const char *reason = "no commander has that name";
    LoadResult obstacle =
        known == LOAD_FOUND ? find_obstacle(writer, &addressed, &reason) : LOAD_FOUND;
    if (obstacle != LOAD_FOUND)
        return obstacle == LOAD_ABSENT && letter_tables_deliver(writer, &addressed);

    LetterRow returned = {.letter = {.kind = LETTER_RETURNED,
                                     .from = "The post office",
                                     .parcel = row->letter.parcel,
                                     .station = row->letter.station},
                          .recipient = row->sender};
    snprintf(returned.letter.text, sizeof returned.letter.text,
             "Your letter to %s has come back: %s.", to, reason);
    return letter_tables_deliver(writer, &returned);
}

bool letter_tables_collect(SharedWriter *writer, const PublicKey *recipient, int64_t letter)
{
    LetterRow row = {.letter.id = letter, .recipient = *recipient};
    if (!table_execute(writer->database, &LETTERS,
                       "UPDATE letters SET collected = 1 WHERE id = :id", &row, writer->error))
        return false;
    LoadResult surplus =
        find_nth(writer, "WHERE " IS_SPENT " ORDER BY id DESC", &row, LETTERS_KEPT + 1);
    if (surplus != LOAD_FOUND)
        return surplus == LOAD_ABSENT;
    return table_execute(writer->database, &LETTERS,
                         "DELETE FROM letters WHERE id <= :id AND " IS_SPENT, &row, writer->error);
}

/* The oldest block gives way, so that a pest with many keys cannot leave anybody unable to block.
 */
static bool add_block(SharedWriter *writer, const LetterRow *row)
{
    if (!table_put(writer->database, &BLOCKS, row, writer->error))
        return false;
    Query past_limit = {"WHERE recipient = :recipient ORDER BY since_s DESC", row, BLOCKS_MAX};
    LetterRow oldest;
    int count = table_select(writer->database, &BLOCKS, past_limit, &oldest, 1, writer->error);
    return count == 0 ||
           (count > 0 && table_delete(writer->database, &BLOCKS, &oldest, writer->error));
}

bool letter_tables_block(SharedWriter *writer, const PublicKey *recipient, int64_t letter,
                         bool blocked)
{
    LetterRow row = {.letter = {.id = letter, .kind = LETTER_PERSONAL}, .recipient = *recipient};
    LoadResult result =
        find_nth(writer, "WHERE id = :id AND recipient = :recipient AND kind = :kind", &row, 1);
    if (result != LOAD_FOUND)
        return result == LOAD_ABSENT;
    row.letter.sent_s = writer->now_s;
    return blocked ? add_block(writer, &row)
                   : table_delete(writer->database, &BLOCKS, &row, writer->error);
}

static bool read_mailbox(Database *database, InboxRead *inbox, const LetterRow *own, Error *error)
{
    Query latest = {.clause = inbox->with_mailbox
                                  ? "WHERE recipient = :recipient AND (collected = 1 OR units > 0)"
                                    " ORDER BY " IS_PINNED " DESC, id DESC"
                                  : "WHERE recipient = :recipient AND collected = 0 AND units > 0"
                                    " ORDER BY id DESC",
                    .parameters = own};
    inbox->mailbox =
        table_select_new(database, &LETTERS, latest, MAILBOX_SIZE, &inbox->mailbox_count, error);
    for (int i = 0; i < inbox->mailbox_count; i++) {
        LetterRow row = inbox->mailbox[i];
        LoadResult block = table_find(database, &BLOCKS,
                                      BLOCKS_OF_SENDER " AND signature = :signature", &row, error);
        if (block == LOAD_FAILED)
            return false;
        inbox->mailbox[i].letter.blocked = block == LOAD_FOUND;
    }
    return inbox->mailbox != NULL;
}

/* The smallest loads come first, so cargo that does not fit holds up nothing else. */
bool letter_tables_read_inbox(Database *database, InboxRead *inbox, Error *error)
{
    LetterRow own = {.letter.station = inbox->station, .recipient = inbox->key};
    Query due = {.clause = inbox->docked
                               ? "WHERE recipient = :recipient AND collected = 0 AND (units = 0"
                                 " OR (galaxy = :galaxy AND station = :station)) ORDER BY units, id"
                               : "WHERE recipient = :recipient AND collected = 0 AND units = 0"
                                 " ORDER BY id",
                 .parameters = &own};
    inbox->due =
        table_select_new(database, &LETTERS, due, LETTERS_PER_COLLECTION, &inbox->due_count, error);
    return inbox->due && read_mailbox(database, inbox, &own, error);
}

bool letter_tables_read_new(Database *database, SharedUpdate *update, Error *error)
{
    Query fresh = {.clause = "WHERE id > :id AND collected = 0",
                   .parameters = &(NewLetter){.id = update->since}};
    update->letters =
        table_select_new(database, &NEW_LETTERS, fresh, ROWS_ALL, &update->letter_count, error);
    return update->letters != NULL;
}

bool letter_tables_change_key(Database *database, const PublicKey *from, const PublicKey *to,
                              Error *error)
{
    static const char *const deletions[] = {
        "DELETE FROM letters WHERE recipient = :old_key",
        "DELETE FROM blocks WHERE recipient = :old_key",
    };
    static const char *const moves[] = {
        "UPDATE letters SET recipient = :new_key WHERE recipient = :old_key",
        "UPDATE letters SET sender = :new_key WHERE sender = :old_key",
        "UPDATE blocks SET recipient = :new_key WHERE recipient = :old_key",
        "DELETE FROM blocks WHERE sender = :new_key",
        "UPDATE blocks SET sender = :new_key WHERE sender = :old_key",
    };
    for (int i = 0; i < (to ? COUNT_OF(moves) : COUNT_OF(deletions)); i++)
        if (!key_change_run(database, to ? moves[i] : deletions[i], from, to, error))
            return false;
    return true;
}
