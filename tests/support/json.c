#include "tests/support/json.h"

#include <stdlib.h>
#include <string.h>

#include "tests/support/check.h"
#include "tests/support/scratch.h"

/* Holds every result, because a failed assertion jumps out of the test, past any owner. */
static cJSON *parsed;

const cJSON *json_parse(const char *text)
{
    cJSON *json = cJSON_Parse(text);
    if (!json)
        fail_msg("this is not JSON: %s", text);
    if (!parsed)
        parsed = cJSON_CreateArray();
    cJSON_AddItemToArray(parsed, json);
    return json;
}

const cJSON *json_find(const cJSON *json, const char *path)
{
    while (json && *path) {
        int length = (int)strcspn(path, ".");
        json = cJSON_IsArray(json)
                   ? cJSON_GetArrayItem(json, (int)strtol(path, NULL, 10))
                   : cJSON_GetObjectItemCaseSensitive(json, scratch_text("%.*s", length, path));
        path += length + (path[length] == '.');
    }
    return json;
}

static const cJSON *require(const cJSON *json, const char *path,
                            cJSON_bool (*has_type)(const cJSON *), const char *type)
{
    const cJSON *field = json_find(json, path);
    if (!has_type(field))
        fail_msg("there is no %s at '%s' in %s", type, path, cJSON_PrintUnformatted(json));
    return field;
}

double json_number(const cJSON *json, const char *path)
{
    return cJSON_GetNumberValue(require(json, path, cJSON_IsNumber, "number"));
}

const char *json_text(const cJSON *json, const char *path)
{
    return cJSON_GetStringValue(require(json, path, cJSON_IsString, "text"));
}

bool json_bool(const cJSON *json, const char *path)
{
    return cJSON_IsTrue(require(json, path, cJSON_IsBool, "boolean"));
}

int json_count(const cJSON *json, const char *path)
{
    return cJSON_GetArraySize(require(json, path, cJSON_IsArray, "array"));
}
