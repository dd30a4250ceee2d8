#include "server/store/wing_table.h"

#include "common/base/text.h"
#include "server/store/key_change.h"

static const Column MEMBER_COLUMNS[] = {
    COLUMN(WingMemberRow, "key", key.bytes),       COLUMN(WingMemberRow, "name", name),
    COLUMN(WingMemberRow, "wing", wing),           COLUMN(WingMemberRow, "wing_name", wing_name),
    COLUMN(WingMemberRow, "seniority", seniority),
};
static const Table MEMBERS = TABLE("wing_members", WingMemberRow, MEMBER_COLUMNS, 1);

bool wing_table_set(SharedWriter *writer, const WingMemberRow *row)
{
    return (row->wing ? table_put : table_delete)(writer->database, &MEMBERS, row, writer->error);
}

bool wing_table_rename(SharedWriter *writer, const WingMemberRow *row)
{
    return table_execute(writer->database, &MEMBERS,
                         "UPDATE wing_members SET wing_name = :wing_name WHERE wing = :wing", row,
                         writer->error);
}

bool wing_table_read(Database *database, const PublicKey *key, WingRoster *roster, Error *error)
{
    Query mates = {.clause = "WHERE wing = (SELECT wing FROM wing_members WHERE key = :key) "
                             "ORDER BY seniority",
                   .parameters = &(WingMemberRow){.key = *key}};
    roster->count = table_select(database, &MEMBERS, mates, roster->rows, WING_SIZE_MAX, error);
    for (int i = 0; i < roster->count; i++) { /* a row may have been edited by hand */
        text_make_plain(roster->rows[i].name, roster->rows[i].name, NAME_SIZE);
        text_make_plain(roster->rows[i].wing_name, roster->rows[i].wing_name, NAME_SIZE);
    }
    return roster->count >= 0;
}

bool wing_table_change_key(Database *database, const PublicKey *from, const PublicKey *to,
                           Error *error)
{
    return key_change_run(database,
                          to ? "UPDATE wing_members SET key = :new_key WHERE key = :old_key"
                             : "DELETE FROM wing_members WHERE key = :old_key",
                          from, to, error);
}
