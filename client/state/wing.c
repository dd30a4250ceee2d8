#include "client/state/wing.h"

#include <string.h>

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
    [WING_TOO_FAR] = {"Fuel passes only to a wingmate or a caller on your scanner."},
    [WING_NO_FUEL] = {"You have no fuel to pass."},
    [WING_TANK_FULL] = {"", " has a full tank."},
    [WING_BUSY] = {"The server cannot save that just now. Try again."},
    [WING_CANNOT_PAY] = {"", " cannot pay for a novice's fuel."},
};

static void add_news(Radio *radio, bool refusal, const char *const parts[2], const char *name,
                     const char *amount, double now_s)
{
    radio_add_entry(radio, refusal ? RADIO_ENTRY_REFUSAL : RADIO_ENTRY_NEWS, now_s, "%s%s%s%s",
                    parts[0], parts[1] ? radio_display_name(name) : "", parts[1] ? parts[1] : "",
                    amount);
}

static void apply_news(Radio *radio, const MsgWingNews *news, double now_s)
{
    ShortText fuel = format_text(" %s.", format_distance(news->fuel_tenths).text);
    add_news(radio, news->news >= WING_NOBODY_THERE, NEWS[news->news], news->name,
             news->fuel_tenths ? fuel.text : "", now_s);
}

static void apply_friend_news(Radio *radio, const MsgFriendNews *news, double now_s)
{
    static const char *const LINES[FRIEND_NEWS_COUNT][2] = {
        [FRIEND_SIGNED_ON] = {"", " is back on the wing's channel."},
        [FRIEND_SIGNED_OFF] = {"", " has signed off."},
        [FRIEND_RENAMED] = {"The wing now flies as ", "."},
        [FRIEND_DISMISSED] = {"", " is struck off the wing's roster."},
        [FRIEND_STARTED_BESIDE] = {"A freighter has carried you to the station of ", "."},
        [FRIEND_CALL_SENT] = {"Your call for fuel is going out. Stay in flight."},
        [FRIEND_CALL_ANSWERED] = {"", " is coming with fuel."},
        [FRIEND_REWARD_PAID] = {"You have paid ", " a reward of"},
        [FRIEND_REWARD_RECEIVED] = {"", " has paid you a reward of"},
        [FRIEND_BAD_NAME] = {"A wing's name needs 1 to 16 characters."},
        [FRIEND_NOT_LEADER] = {"Only the wing's leader can do that."},
        [FRIEND_NOT_NEWCOMER] = {"Free passage is only for a new commander with an empty hold."},
        [FRIEND_NOT_STRANDED] = {"You can call only in flight, when your fuel reaches no system."},
        [FRIEND_NOT_IN_SYSTEM] = {"You must both be flying in the same system."},
        [FRIEND_SWITCHED_OFF] = {"The host has switched that off."},
    };
    ShortText reward = format_text(" %s Cr.", format_credits(news->tenths).text);
    add_news(radio, news->news >= FRIEND_BAD_NAME, LINES[news->news], news->name,
             news->tenths ? reward.text : "", now_s);
}

const WingMate *wing_mate_at(const MsgWing *wing, const Friends *friends, int index)
{
    bool known = index >= 0 && index < wing->mate_count && index < friends->condition.count;
    return known ? &wing->mates[index] : NULL;
}

static void apply_condition(const MsgWing *wing, Friends *friends, Radio *radio,
                            const MsgWingCondition *now, double now_s)
{
    MsgWingCondition was = friends->condition;
    friends->condition = *now;
    for (int i = 0; wing_mate_at(wing, friends, i); i++)
        if (now->mates[i].attacked && !was.mates[i].attacked)
            radio_add_entry(radio, RADIO_ENTRY_NEWS, now_s, "%s is under attack!",
                            wing->mates[i].name);
}

ShortText distress_whereabouts(const MsgDistress *call)
{
    return format_text("%s %s", call->witchspace ? "in witchspace off" : "at",
                       system_at(call->system).name);
}

static void apply_distress(MsgDistress *known, Radio *radio, const MsgDistress *call, double now_s)
{
    if (call->open && !(known->open && strcmp(known->name, call->name) == 0))
        radio_add_entry(radio, RADIO_ENTRY_NEWS, now_s, "Mayday: %s is out of fuel %s. See Wing.",
                        call->name, distress_whereabouts(call).text);
    *known = *call;
}

void wing_apply(MsgWing *wing, Friends *friends, Radio *radio, const Message *message, double now_s)
{
    if (message->type == MSG_WING_NEWS)
        apply_news(radio, &message->wing_news, now_s);
    else if (message->type == MSG_WING)
        *wing = message->wing;
    else if (message->type == MSG_FRIEND_NEWS)
        apply_friend_news(radio, &message->friend_news, now_s);
    else if (message->type == MSG_WING_ROSTER)
        friends->roster = message->wing_roster;
    else if (message->type == MSG_WING_CONDITION)
        apply_condition(wing, friends, radio, &message->wing_condition, now_s);
    else if (message->type == MSG_DISTRESS)
        apply_distress(&friends->distress, radio, &message->distress, now_s);
}

void wing_describe(const MsgWing *wing, const Friends *friends, cJSON *json)
{
    static const char *const FOLLOWS[FOLLOW_COUNT] = {"", "jump", "hyperspace", "locked on"};
    cJSON *object = cJSON_AddObjectToObject(json, "wing");
    cJSON_AddStringToObject(object, "invited_by",
                            wing->invited ? radio_display_name(wing->inviter) : "");
    cJSON_AddStringToObject(object, "follow", FOLLOWS[wing->follow]);
    cJSON_AddStringToObject(object, "name", friends->roster.name);
    cJSON *absent = cJSON_AddArrayToObject(object, "absent");
    for (int i = 0; i < friends->roster.absent_count; i++)
        cJSON_AddItemToArray(absent, cJSON_CreateString(friends->roster.absent[i]));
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
