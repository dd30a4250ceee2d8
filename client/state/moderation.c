#include "client/state/moderation.h"

#include "client/state/json.h"
#include "common/base/util.h"

void moderation_apply(Moderation *moderation, Radio *radio, const Message *message, double now_s)
{
    static const char *const GREETINGS[STAFF_ROLE_COUNT] = {
        "You are no longer on the staff.", "You are a moderator here. Say /help for commands.",
        "You are an owner here. Say /help for commands."};
    switch (message->type) {
    case MSG_ROLE:
        moderation->role = message->role.role;
        radio_add_entry(radio, RADIO_ENTRY_HOST, now_s, "%s", GREETINGS[moderation->role]);
        break;
    case MSG_COMMAND_REPLY:
        radio_add_entry(radio,
                        message->command_reply.succeeded ? RADIO_ENTRY_HOST : RADIO_ENTRY_REFUSAL,
                        now_s, "%s", message->command_reply.text);
        break;
    case MSG_PEOPLE:
        moderation->people = message->people;
        break;
    case MSG_DISMISSAL:
        moderation->dismissed = true;
        moderation->dismissal = message->dismissal;
        break;
    default:
        break;
    }
}

/* It rounds up, so that whoever waits that long is let in. */
static void explain_ban(uint32_t seconds, Error *explanation)
{
    static const struct {
        uint32_t seconds;
        const char *name;
    } UNITS[] = {{24 * 60 * 60, "day"}, {60 * 60, "hour"}, {60, "minute"}, {1, "second"}};
    int unit = 0;
    while (unit + 1 < COUNT_OF(UNITS) && seconds < 2 * UNITS[unit].seconds)
        unit++;
    unsigned count = (seconds - 1) / UNITS[unit].seconds + 1;
    error_set(explanation, "You are banned from this server for another %u %s%s.", count,
              UNITS[unit].name, count == 1 ? "" : "s");
}

void moderation_explain(const Moderation *moderation, bool banned, Error *explanation)
{
    const MsgDismissal *dismissal = &moderation->dismissal;
    if (!moderation->dismissed)
        return;
    if (banned && dismissal->seconds_left > 0)
        explain_ban(dismissal->seconds_left, explanation);
    if (dismissal->reason[0])
        error_set(explanation, "%s The reason given: %s", explanation->text, dismissal->reason);
}

void moderation_describe(const Moderation *moderation, cJSON *json)
{
    cJSON_AddStringToObject(json, "role", STAFF_ROLE_NAMES[moderation->role]);
    cJSON *people = cJSON_AddArrayToObject(json, "people");
    for (int i = 0; i < moderation->people.row_count; i++) {
        const Person *person = &moderation->people.rows[i];
        cJSON *item = json_add_item(people);
        cJSON_AddStringToObject(item, "name", person->name);
        cJSON_AddStringToObject(item, "role", STAFF_ROLE_NAMES[person->role]);
        cJSON_AddBoolToObject(item, "muted", person->muted);
    }
}
