/* What the host's settings come to, once the preset has filled their gaps. */
#pragma once

#include "common/base/error.h"
#include "server/core/settings.h"

StartingKit preset_kit(const Settings *settings);
HouseRules preset_house_rules(const Settings *settings);

/* Judges one word of the starting equipment. */
bool preset_check_fitting(const char *word, Error *error);
