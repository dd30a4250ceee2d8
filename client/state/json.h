/* Helpers for the JSON that describes the client's state to a script. */
#pragma once

#include <cJSON.h>
#include <math.h>

/* Adds a new object to an array, and returns it. */
static inline cJSON *json_add_item(cJSON *array)
{
    cJSON *item = cJSON_CreateObject();
    cJSON_AddItemToArray(array, item);
    return item;
}

/* Adds a number, rounded to two decimal places. */
static inline void json_add_rounded(cJSON *object, const char *name, double value)
{
    cJSON_AddNumberToObject(object, name, round(value * 100) / 100);
}
