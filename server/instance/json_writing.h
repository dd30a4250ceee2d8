/* What the commands and the web API both need of cJSON. */
#pragma once

#include <cJSON.h>

/* Adds an object to an array, and returns the object. */
static inline cJSON *json_add_row(cJSON *array)
{
    cJSON *row = cJSON_CreateObject();
    cJSON_AddItemToArray(array, row);
    return row;
}
