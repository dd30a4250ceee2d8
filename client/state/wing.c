#include "client/state/wing.h"

#include <stdio.h>

#include "client/state/json.h"

/* Each line is the first text, then a pilot's name and the second text if there is one. */
static const char *const NEWS[WING_NEWS_COUNT][2] = {
    [WING_INVITED_BY] = {"", " invites you to fly as a wing."},
    [WING_INVITATION_SENT] = {"You have invited ", " to your wing."},
    [WING_DECLINED] = {"", " declines your invitation."},
    [WING_JOINED] = {"", " has joined the wing."},
    [WING_YOU_JOINED] = {"You have joined the wing led by ", "."},
    [WING_LEFT] = {"", " has left the wing."},
    [WING_YOU_LEFT] = {"You have left the wing."},
    [WING_NEW_LEADER] = {"", " now leads the wing."},
    [WING_FUEL_GIVEN] = {"You have passed fuel to ", ":"},
    [WING_FUEL_RECEIVED] = {"", " has passed you fuel:"},
    [WING_FUEL_BILLED] = {"", " has passed you a novice's fuel, billed at station prices:"},
    [WING_NOBODY_THERE] = {"No other pilot online has that name or registration."},
    [WING_NOBODY_IN_SIGHTS] = {"There is no pilot in your sights."},
    [WING_ALREADY_IN_ONE] = {"", " is in your wing already."},
    [WING_FULL] = {"The wing is full."},
    [WING_NO_INVITATION] = {"That invitation has lapsed."},
    [WING_TOO_FAR] = {"Fuel passes only to a wingmate on your scanner."},
    [WING_NO_FUEL] = {"You have no fuel to pass."},
    [WING_TANK_FULL] = {"", " has a full tank."},
    [WING_BUSY] = {"The server cannot save that just now. Try again."},
    [WING_CANNOT_PAY] = {"", " cannot pay for a novice's fuel."},
};

static void apply_news(Radio *radio, const MsgWingNews *news, double now_s)
{
    const char *const *parts = NEWS[news->news];
    char amount[16] = "";
    if (news->fuel_tenths)
        snprintf(amount, sizeof amount, " %.1f LY.", news->fuel_tenths / 10.0);
    radio_add_entry(radio, news->news >= WING_NOBODY_THERE ? RADIO_ENTRY_REFUSAL : RADIO_ENTRY_NEWS,
                    now_s, "%s%s%s%s", parts[0], parts[1] ? radio_display_name(news->name) : "",
                    parts[1] ? parts[1] : "", amount);
}

void wing_apply(MsgWing *wing, Radio *radio, const Message *message, double now_s)
{
    if (message->type == MSG_WING_NEWS)
        apply_news(radio, &message->wing_news, now_s);
    if (message->type == MSG_WING)
        *wing = message->wing;
}

void wing_describe(const MsgWing *wing, cJSON *json)
{
    static const char *const FOLLOWS[FOLLOW_COUNT] = {"", "jump", "hyperspace", "locked on"};
    cJSON *object = cJSON_AddObjectToObject(json, "wing");
    cJSON_AddStringToObject(object, "invited_by",
                            wing->invited ? radio_display_name(wing->inviter) : "");
    cJSON_AddStringToObject(object, "follow", FOLLOWS[wing->follow]);
    cJSON *mates = cJSON_AddArrayToObject(object, "mates");
    for (int i = 0; i < wing->mate_count; i++) {
        const WingMate *mate = &wing->mates[i];
        StarSystem system = system_at(mate->system);
        cJSON *item = json_add_item(mates);
        cJSON_AddStringToObject(item, "name", mate->name);
        cJSON_AddStringToObject(item, "system", system.name);
        cJSON_AddNumberToObject(item, "fuel_tenths", mate->fuel_tenths);
    }
}
