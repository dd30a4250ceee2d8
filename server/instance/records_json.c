#include "server/instance/records_json.h"

#include "server/instance/json_writing.h"
#include "server/store/sql_match_store.h"

bool records_json(Database *database, int64_t until_s, cJSON *json, Error *error)
{
    MsgRecords records;
    if (!sql_match_store_read_records(database, until_s, &records, error))
        return false;
    cJSON *list = cJSON_AddArrayToObject(json, "records");
    for (const RecordRow *row = records.rows; row < records.rows + records.count; row++) {
        cJSON *record = json_add_row(list);
        cJSON_AddNumberToObject(record, "waves", row->waves);
        cJSON_AddNumberToObject(record, "seconds", row->seconds);
        cJSON_AddNumberToObject(record, "ships", row->ships);
        cJSON_AddStringToObject(record, "crew", row->crew);
    }
    return true;
}
