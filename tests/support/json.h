/* Reads what programs print as JSON. A path is keys and array indexes between dots, such as
 * "contacts.0.name". A field that is missing or of another type fails the test. */
#pragma once

#include <cJSON.h>
#include <stdbool.h>

/* The result lasts until the test program exits. */
const cJSON *json_parse(const char *text);

/* Null, and no failure, if there is no such field. */
const cJSON *json_find(const cJSON *json, const char *path);

double json_number(const cJSON *json, const char *path);
const char *json_text(const cJSON *json, const char *path);
bool json_bool(const cJSON *json, const char *path);
int json_count(const cJSON *json, const char *path);
