/* The starting kit and house rules that result from the host's settings and the preset's
 * defaults. */
#pragma once

#include "common/base/error.h"
#include "common/rules/career/hard_rules.h"
#include "server/core/settings.h"

StartingKit preset_kit(const Settings *settings);
HouseRules preset_house_rules(const Settings *settings);

/* Checks one word of the `universe.equipment` setting. */
bool preset_check_fitting(const char *word, Error *error);

HardRules preset_hard_rules(const Settings *settings);

/* Training has none of these, and nor has the 1984 preset unless the host says so. */
PlayRules preset_play_rules(const Settings *settings);
CommunityRules preset_community_rules(const Settings *settings);
