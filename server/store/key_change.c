#include "server/store/key_change.h"

#include "server/store/table.h"

typedef struct {
    PublicKey from, to;
} KeyChange;

static const Column COLUMNS[] = {
    COLUMN(KeyChange, "old_key", from.bytes),
    COLUMN(KeyChange, "new_key", to.bytes),
};
static const Table PARAMETERS = TABLE("", KeyChange, COLUMNS, 0);

bool key_change_run(Database *database, const char *sql, const PublicKey *from, const PublicKey *to,
                    Error *error)
{
    return table_execute(database, &PARAMETERS, sql, &(KeyChange){*from, to ? *to : *from}, error);
}
