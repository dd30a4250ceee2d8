#include "client/script/script.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/input_stream.h"

#define BLANKS " \t\r\n"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

struct Script {
    InputStream *input;
    bool at_end;
    int line;
    size_t length;
    char unread[SCRIPT_LINE_SIZE];
};

static const char *const VERBS[] = {
    [STEP_NOTHING] = "",    [STEP_DOWN] = "down", [STEP_UP] = "up",       [STEP_PRESS] = "press",
    [STEP_TYPE] = "type",   [STEP_WAIT] = "wait", [STEP_UNTIL] = "until", [STEP_SHOT] = "shot",
    [STEP_STATE] = "state", [STEP_QUIT] = "quit", [STEP_IDLE] = "idle",   [STEP_PLUG] = "plug",
    [STEP_CLICK] = "click", [STEP_TIME] = "time", [STEP_DROP] = "drop",
};

static char *trim(char *text)
{
    text += strspn(text, BLANKS);
    for (size_t end = strlen(text); end > 0 && strchr(BLANKS, text[end - 1]); end--)
        text[end - 1] = '\0';
    return text;
}

/* Ends `text` after its first word, and returns the rest. */
static char *split_word(char *text)
{
    char *rest = text + strcspn(text, BLANKS);
    if (*rest)
        *rest++ = '\0';
    return trim(rest);
}

static bool parse_number(const char *text, double *number)
{
    char *end;
    *number = strtod(text, &end);
    return end != text && !*end && isfinite(*number);
}

static bool parse_seconds(const char *text, Step *step)
{
    return parse_number(text, &step->seconds) && step->seconds >= 0;
}

static bool parse_share(const char *text, double *share)
{
    return parse_number(text, share) && *share >= 0 && *share <= 1;
}

static bool parse_place(char *words, Step *step)
{
    return parse_share(split_word(words), &step->down) && parse_share(words, &step->across);
}

/* The value lies between the first word and the last, and may hold spaces. */
static bool parse_until(char *words, Step *step)
{
    char *value = split_word(words);
    char *last = value + strlen(value);
    while (last > value && !strchr(BLANKS, last[-1]))
        last--;
    if (last == value || !parse_seconds(last, step))
        return false;
    *last = '\0';
    SDL_strlcpy(step->field, words, sizeof step->field);
    SDL_strlcpy(step->text, trim(value), sizeof step->text);
    return true;
}

/* Returns what the step should have been followed by, or NULL if all is well. */
static const char *parse_arguments(char *rest, Step *step)
{
    switch (step->kind) {
    case STEP_DOWN:
    case STEP_UP:
    case STEP_PRESS:
        step->control = control_from_name(rest);
        return step->control ? NULL : "an SDL key name, such as A, Space or Return";
    case STEP_TYPE:
    case STEP_DROP:
    case STEP_SHOT:
        SDL_strlcpy(step->text, rest, sizeof step->text);
        return *rest ? NULL : step->kind == STEP_TYPE ? "some text" : "a file name";
    case STEP_WAIT:
    case STEP_IDLE:
    case STEP_TIME:
        return parse_seconds(rest, step) ? NULL : "a number of seconds";
    case STEP_CLICK:
        return parse_place(rest, step) ? NULL : "two numbers from 0 to 1, across and down";
    case STEP_UNTIL:
        return parse_until(rest, step) ? NULL : "FIELD VALUE SECONDS";
    default:
        return *rest ? "nothing after it" : NULL;
    }
}

bool script_parse(const char *line, Step *step, Error *error)
{
    char copy[SCRIPT_LINE_SIZE], given[SCRIPT_LINE_SIZE];
    size_t mark = strlen(BYTE_ORDER_MARK);
    SDL_strlcpy(copy, line + (strncmp(line, BYTE_ORDER_MARK, mark) == 0 ? mark : 0), sizeof copy);
    char *verb = trim(copy);
    *step = (Step){.kind = STEP_NOTHING};
    if (*verb == '#')
        return true;
    char *rest = split_word(verb);
    SDL_strlcpy(given, rest, sizeof given);
    for (int kind = 0; kind < COUNT_OF(VERBS); kind++) {
        if (SDL_strcasecmp(verb, VERBS[kind]) != 0)
            continue;
        step->kind = (StepKind)kind;
        const char *wanted = parse_arguments(rest, step);
        return !wanted || error_set(error, "%s needs %s, not \"%s\"", verb, wanted, given);
    }
    return error_set(
        error,
        "\"%.40s\" is not a step: use down, up, press, plug, click, type, drop, wait, idle, "
        "until, shot, time, state or quit",
        verb);
}

const cJSON *script_field(const cJSON *state, const char *path)
{
    char copy[SCRIPT_LINE_SIZE], *rest = NULL;
    SDL_strlcpy(copy, path, sizeof copy);
    for (char *part = strtok_r(copy, ".", &rest); part && state; part = strtok_r(NULL, ".", &rest))
        state = cJSON_IsArray(state) && isdigit((unsigned char)*part)
                    ? cJSON_GetArrayItem(state, SDL_atoi(part))
                    : cJSON_GetObjectItem(state, part);
    return state;
}

bool script_matches(const cJSON *field, const char *value)
{
    double number;
    if (cJSON_IsNumber(field))
        return parse_number(value, &number) && number == field->valuedouble;
    if (cJSON_IsString(field))
        return SDL_strcasecmp(field->valuestring, strcmp(value, "\"\"") == 0 ? "" : value) == 0;
    if (cJSON_IsBool(field))
        return SDL_strcasecmp(value, cJSON_IsTrue(field) ? "true" : "false") == 0;
    return cJSON_IsNull(field) && SDL_strcasecmp(value, "null") == 0;
}

Script *script_open(const char *path, Error *error)
{
    InputStream *input = input_stream_open(path, error);
    if (!input) {
        error_set(error, "cannot open script %s: %s", path, error->text);
        return NULL;
    }
    Script *script = allocate(1, sizeof *script);
    script->input = input;
    return script;
}

void script_close(Script *script)
{
    if (script)
        input_stream_close(script->input);
    free(script);
}

/* Reads whatever has arrived, until there is a whole line. */
static bool read_more(Script *script, Error *error)
{
    while (!script->at_end && !strchr(script->unread, '\n')) {
        size_t room = sizeof script->unread - 1 - script->length, count;
        if (room == 0)
            return error_set(error, "the line is too long");
        InputStatus status =
            input_stream_read(script->input, script->unread + script->length, room, &count, error);
        if (status == INPUT_WAITING || status == INPUT_FAILED)
            return status == INPUT_WAITING;
        script->at_end = status == INPUT_ENDED;
        script->length += count;
        script->unread[script->length] = '\0';
        if (strlen(script->unread) < script->length)
            return error_set(error, "this is not UTF-8 text");
    }
    return true;
}

ScriptStatus script_next(Script *script, Step *step, Error *error)
{
    if (!read_more(script, error)) {
        script->line++;
        return SCRIPT_FAILED;
    }
    char *newline = strchr(script->unread, '\n');
    if (!newline && !script->at_end)
        return SCRIPT_WAITING;
    if (script->length == 0)
        return SCRIPT_ENDED;
    size_t used = newline ? (size_t)(newline - script->unread) + 1 : script->length;
    if (newline)
        *newline = '\0';
    script->line++;
    bool parsed = script_parse(script->unread, step, error);
    script->length -= used;
    memmove(script->unread, script->unread + used, script->length + 1);
    return parsed ? SCRIPT_STEP : SCRIPT_FAILED;
}

int script_line(const Script *script)
{
    return script->line;
}
