/* The best invasions as JSON, for witchspace-ctl and the web page. */
#pragma once

#include <cJSON.h>

#include "server/store/database.h"

/* Adds "records" to `json`, from the rounds that had ended by `until_s`. */
bool records_json(Database *database, int64_t until_s, cJSON *json, Error *error);
