/* Every commander's inbox, and whom they have blocked. */
#pragma once

#include "server/store/shared_writer.h"

/* Puts a letter in its recipient's inbox, with a new id and the present time. */
bool letter_tables_deliver(SharedWriter *writer, const LetterRow *row);

/* Delivers a personal letter to the commander called `to`, or returns it to its sender. */
bool letter_tables_route(SharedWriter *writer, const LetterRow *row, const char *to);

bool letter_tables_collect(SharedWriter *writer, const PublicKey *recipient, int64_t letter);

bool letter_tables_block(SharedWriter *writer, const PublicKey *recipient, int64_t letter,
                         bool blocked);

bool letter_tables_read_inbox(Database *database, InboxRead *inbox, Error *error);
bool letter_tables_read_new(Database *database, SharedUpdate *update, Error *error);

/* Moves a commander's letters and blocks to a new key, or deletes them if `to` is NULL. */
bool letter_tables_change_key(Database *database, const PublicKey *from, const PublicKey *to,
                              Error *error);
