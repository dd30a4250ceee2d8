#include "client/state/radio.h"

#include <stdio.h>
#include <string.h>

#include "common/base/util.h"

enum { DESCRIBED_LINES = 10 };

static const char *const CALLS[RADIO_CODE_COUNT] = {
    [RADIO_TRADER] = "CLEAR SKIES AND FAT MARGINS, COMMANDER",
    "NOTHING ABOARD BUT FOOD. DULL, DULL FOOD",
    "IF YOU ARE SELLING TRUMBLES, KEEP FLYING",
    [RADIO_PIRATE] = "THAT HOLD LOOKS HEAVY. ALLOW US",
    "WE TAKE CASH, CARGO OR WRECKAGE",
    "HOLD STILL. CANISTERS DENT SO EASILY",
    [RADIO_HUNTER] = "NOTHING PERSONAL. I HAVE A SHIP TO PAY OFF",
    "YOU LOOKED BIGGER ON THE POSTER",
    "IT SAYS DEAD OR ALIVE, AND I HAVE NO SPARE BUNK",
    [RADIO_POLICE] = "CUT YOUR ENGINES. THE FORMS ARE FILLED IN",
    "GIVE UP NOW AND SAVE US THE SWEEPING",
    "HEAVE TO. OUR NEXT WARNING IS A LASER",
    [RADIO_SCRAMBLED] = "SCRAM PIRATE!",
    "RUN PIRATE!",
    "DIE PIRATE!",
    [RADIO_DOCK_OR_LEAVE] = "DOCK OR LEAVE",
};

static const char *const REFUSALS[CHAT_REFUSAL_COUNT] = {
    [CHAT_TOO_FAST] = "Not sent: you are calling too fast. Wait two seconds.",
    [CHAT_MUTED] = "Not sent: the host has muted you.",
    [CHAT_NOBODY_THERE] = "Not sent: nobody online has that name or registration.",
    [CHAT_NO_SIDE] = "Not sent: you are in no wing or team.",
};

RadioEntry *radio_add_entry(Radio *radio, RadioEntryKind kind, double now_s, const char *format,
                            ...)
{
    RadioEntry *logged = &radio->log[radio->logged++ % RADIO_LOG_LINES];
    *logged = (RadioEntry){.kind = kind};
    va_list arguments;
    va_start(arguments, format);
    timed_text_vset(&logged->line, now_s, format, arguments);
    va_end(arguments);
    radio->beep |= kind != RADIO_ENTRY_SENT;
    return logged;
}

int radio_log_count(const Radio *radio)
{
    return min_int(radio->logged, RADIO_LOG_LINES);
}

const RadioEntry *radio_log_line(const Radio *radio, int age)
{
    return &radio->log[(radio->logged - 1 - age) % RADIO_LOG_LINES];
}

const char *radio_audience_name(const Radio *radio, Audience audience)
{
    static const char *const NAMES[AUDIENCE_COUNT][2] = {
        [AUDIENCE_LOCAL] = {"Match", "System"},
        [AUDIENCE_SIDE] = {"Team", "Wing"},
        [AUDIENCE_EVERYONE] = {"Everyone", "Everyone"},
        [AUDIENCE_ONE] = {"Private", "Private"},
        [AUDIENCE_SPECTATORS] = {"Spectators", "Spectators"},
    };
    return NAMES[audience][radio->mode == MODE_UNIVERSE];
}

const char *radio_display_name(const char *name)
{
    return *name ? name : "\?\?-\?\?\?";
}

static void apply_call(Radio *radio, const RadioCall *call, double now_s)
{
    char sender[REGISTRATION_TEXT_SIZE], recipient[REGISTRATION_TEXT_SIZE];
    registration_print(call->sender, sender);
    registration_print(call->recipient, recipient);
    timed_text_set(&radio->call, now_s, "%s:%s, %s", sender, recipient, CALLS[call->code]);
    radio->call_waiting = radio->beep = true;
}

static void discard_call(Radio *radio)
{
    radio->call = (TimedText){0};
    radio->call_waiting = false;
}

static void apply_chat(Radio *radio, const MsgChat *chat, double now_s)
{
    char registration[REGISTRATION_TEXT_SIZE] = "";
    if (!*chat->name || registration_valid(chat->registration))
        registration_print(chat->registration, registration);

    RadioEntryKind kind = chat->own ? RADIO_ENTRY_SENT : RADIO_ENTRY_RECEIVED;
    RadioEntry *logged =
        chat->own && chat->audience == AUDIENCE_ONE
            ? radio_add_entry(radio, kind, now_s, "[To %s] %s", chat->to, chat->text)
            : radio_add_entry(radio, kind, now_s, "[%s] %s%s%s: %s",
                              radio_audience_name(radio, chat->audience), registration,
                              *registration && *chat->name ? " " : "", chat->name, chat->text);
    logged->audience = chat->audience;
    memcpy(logged->name, chat->name, sizeof logged->name);
}

void radio_apply(Radio *radio, const Message *message, double now_s)
{
    switch (message->type) {
    case MSG_WELCOME:
        radio->mode = message->welcome.mode;
        radio->spectator = message->welcome.spectator;
        radio->draft.audience = radio->spectator ? AUDIENCE_SPECTATORS : AUDIENCE_LOCAL;
        if (message->welcome.greeting[0])
            radio_add_entry(radio, RADIO_ENTRY_HOST, now_s, "%s", message->welcome.greeting);
        break;
    case MSG_ANNOUNCEMENT:
        radio_add_entry(radio, RADIO_ENTRY_HOST, now_s, "Host: %s", message->announcement.text);
        break;
    case MSG_RADIO_CALL:
        apply_call(radio, &message->radio_call, now_s);
        break;
    case MSG_CHAT:
        apply_chat(radio, &message->chat, now_s);
        break;
    case MSG_CHAT_REFUSED:
        radio_add_entry(radio, RADIO_ENTRY_REFUSAL, now_s, "%s",
                        REFUSALS[message->chat_refused.why]);
        break;
    case MSG_TRAVEL:
        discard_call(radio);
        break;
    case MSG_KILL:
        if (message->kill.you_died)
            discard_call(radio);
        break;
    default:
        break;
    }
}

double radio_show_call(Radio *radio, double now_s)
{
    if (radio->call_waiting)
        radio->call.since_s = now_s;
    radio->call_waiting = false;
    return timed_text_opacity(&radio->call, now_s, RADIO_CALL_SECONDS);
}

const RadioEntry *radio_fresh_line(const Radio *radio, double now_s)
{
    const RadioEntry *newest = radio->logged ? radio_log_line(radio, 0) : NULL;
    return newest && timed_text_opacity(&newest->line, now_s, RADIO_LINE_SECONDS) > 0 ? newest
                                                                                      : NULL;
}

void radio_describe(const Radio *radio, double now_s, cJSON *json)
{
    bool calling =
        radio->call_waiting || timed_text_opacity(&radio->call, now_s, RADIO_CALL_SECONDS) > 0;
    const TimedText *newest = calling ? &radio->call : NULL;
    const RadioEntry *said = radio_fresh_line(radio, now_s);
    if (said && (!newest || said->line.since_s > newest->since_s))
        newest = &said->line;
    cJSON_AddStringToObject(json, "radio", newest ? newest->text : "");
    cJSON_AddStringToObject(json, "radio_call", calling ? radio->call.text : "");

    cJSON *log = cJSON_AddArrayToObject(json, "radio_log");
    for (int age = 0; age < min_int(radio_log_count(radio), DESCRIBED_LINES); age++)
        cJSON_AddItemToArray(log, cJSON_CreateString(radio_log_line(radio, age)->line.text));
}
