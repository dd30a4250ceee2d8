#include "common/base/options.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/base/fatal.h"
#include "common/base/suggestion.h"
#include "common/base/util.h"
#include "common/base/whitespace.h"

enum { DESCRIPTION_SIZE = 256 };

bool parse_integer(const char *text, int low, int high, int *value, Error *error)
{
    char *end = NULL;
    long long number = strtoll(text, &end, 10);
    if (end == text || *end)
        return error_set(error, "'%.64s' is not a whole number from %d to %d", text, low, high);
    if (number < low || number > high)
        return error_set(error, "%.64s is outside %d to %d; the nearest is %d", text, low, high,
                         number < low ? low : high);
    *value = (int)number;
    return true;
}

static bool parse_switch(const char *text, bool *value, Error *error)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (int i = 0; i < COUNT_OF(words); i++) {
        if (strcasecmp(text, words[i]) == 0) {
            *value = i % 2;
            return true;
        }
    }
    return error_set(error, "'%.64s' is neither true nor false", text);
}

static bool parse_choice(const Option *option, const char *text, void *field, Error *error)
{
    assert(option->size == sizeof(int));
    Suggestion suggestion = {.typed = text};
    for (int i = 0; i <= option->high; i++) {
        if (!option->choices[i])
            continue;
        if (strcasecmp(text, option->choices[i]) == 0) {
            memcpy(field, &i, sizeof i);
            return true;
        }
        suggestion_consider(&suggestion, option->choices[i]);
    }
    char choices[DESCRIPTION_SIZE];
    option_describe(option, choices, sizeof choices);
    return error_set(error, "'%.64s' is not a choice (%s); did you mean %s?", text, choices,
                     suggestion.best);
}

static bool parse_text(const Option *option, const char *text, char *field, Error *error)
{
    if (strlen(text) >= option->size)
        return error_set(error, "it is longer than %zu bytes", option->size - 1);
    if (option->check && !option->check(text, error))
        return false;
    if (strpbrk(text, "\r\n"))
        return error_set(error, "it must be one line");
    snprintf(field, option->size, "%s", text);
    return true;
}

static bool add_word(const Option *option, const char *word, char *list, Error *error)
{
    if (option->check && !option->check(word, error))
        return false;
    size_t used = strlen(list), room = option->size - used;
    if ((size_t)snprintf(list + used, room, "%s%s", used ? " " : "", word) >= room)
        return error_set(error, "the list is longer than %zu bytes", option->size - 1);
    return true;
}

static bool parse_list(const Option *option, const char *text, char *list, Error *error)
{
    size_t old_length = strlen(list);
    for (const char *at = word_list_skip_gap(text); *at; at = word_list_skip_gap(at)) {
        size_t length = word_list_word_length(at);
        char *word = memcpy(allocate(length + 1, 1), at, length);
        bool added = add_word(option, word, list, error);
        free(word);
        at += length;
        if (!added) {
            list[old_length] = '\0';
            return false;
        }
    }
    return true;
}

static bool parse_value(const Option *option, const char *text, void *field, Error *error)
{
    switch (option->type) {
    case OPTION_TYPE_SWITCH:
        return parse_switch(text, field, error);
    case OPTION_TYPE_INTEGER:
        return parse_integer(text, option->low, option->high, field, error);
    case OPTION_TYPE_CHOICE:
        return parse_choice(option, text, field, error);
    case OPTION_TYPE_TEXT:
        return parse_text(option, text, field, error);
    case OPTION_TYPE_LIST:
        return parse_list(option, text, field, error);
    }
    abort();
}

/* Returns a copy, to be freed, without the blanks and the pair of double quotes around it. */
static char *copy_bare(const char *text, size_t length)
{
    const char *end = text + whitespace_trim_end(text, length);
    if (end > text)
        text = whitespace_skip(text);
    length = (size_t)(end - text);
    if (length >= 2 && text[0] == '"' && text[length - 1] == '"') {
        text++;
        length -= 2;
    }
    return memcpy(allocate(length + 1, 1), text, length);
}

static const char *key_of(const char *name)
{
    const char *dot = strchr(name, '.');
    return dot ? dot + 1 : name;
}

const char *option_key(const Option *option)
{
    return key_of(option->name);
}

static const Option *find_option(const OptionTable *table, const char *name, Error *error)
{
    for (const Option *option = table->rows; option < table->rows + table->count; option++)
        if (strcasecmp(name, option->name) == 0)
            return option;
    Suggestion suggestion = {.typed = name};
    const char *in_other_section = NULL;
    for (const Option *option = table->rows; option < table->rows + table->count; option++) {
        if (!in_other_section && strcasecmp(key_of(name), key_of(option->name)) == 0)
            in_other_section = option->name;
        suggestion_consider(&suggestion, option->name);
    }
    bool likely_typo = suggestion.edits <= 2;
    error_set(error, "there is no setting '%.64s'; did you mean %s?", name,
              in_other_section && !likely_typo ? in_other_section : suggestion.best);
    return NULL;
}

const Option *options_find(const OptionTable *table, const char *name, Error *error)
{
    char *bare_name = copy_bare(name, strlen(name));
    const Option *option = find_option(table, bare_name, error);
    free(bare_name);
    return option;
}

bool options_set(const OptionTable *table, void *values, const char *name, const char *text,
                 Error *error)
{
    const Option *option = options_find(table, name, error);
    if (!option)
        return false;
    char *bare = copy_bare(text, strlen(text));
    bool parsed = parse_value(option, bare, (char *)values + option->offset, error);
    free(bare);
    return parsed || error_set(error, "%s: %s", option->name, error->text);
}

bool options_assign(const OptionTable *table, void *values, const char *assignment, Error *error)
{
    const char *equals = strchr(assignment, '=');
    if (!equals)
        return error_set(error, "'%.64s' is not of the form SECTION.KEY=VALUE", assignment);
    char *name = copy_bare(assignment, (size_t)(equals - assignment));
    bool set = options_set(table, values, name, equals + 1, error);
    free(name);
    return set;
}

void options_reset(const OptionTable *table, void *values)
{
    for (const Option *option = table->rows; option < table->rows + table->count; option++) {
        memset((char *)values + option->offset, 0, option->size);
        Error error;
        if (option->by_default &&
            !options_set(table, values, option->name, option->by_default, &error))
            fatal("a default is not valid: %s", error.text);
    }
}

static bool holds_text(const Option *option)
{
    return option->type == OPTION_TYPE_TEXT || option->type == OPTION_TYPE_LIST;
}

bool option_differs(const Option *option, const void *values, const void *others)
{
    const char *one = (const char *)values + option->offset;
    const char *other = (const char *)others + option->offset;
    return holds_text(option) ? strcmp(one, other) != 0 : memcmp(one, other, option->size) != 0;
}

void option_copy(const Option *option, void *to_values, const void *from_values)
{
    memcpy((char *)to_values + option->offset, (const char *)from_values + option->offset,
           option->size);
}

void option_format(const Option *option, const void *values, char *text, size_t size)
{
    const void *field = (const char *)values + option->offset;
    if (holds_text(option))
        snprintf(text, size, "%s", (const char *)field);
    else if (option->type == OPTION_TYPE_SWITCH)
        snprintf(text, size, "%s", *(const bool *)field ? "true" : "false");
    else if (option->type == OPTION_TYPE_CHOICE)
        snprintf(text, size, "%s", option->choices[*(const int *)field]);
    else
        snprintf(text, size, "%d", *(const int *)field);
}

static void list_choices(const Option *option, char *text, size_t size)
{
    text[0] = '\0';
    for (int i = 0; i <= option->high; i++) {
        size_t used = strlen(text);
        if (option->choices[i])
            snprintf(text + used, size - used, "%s%s", used ? ", " : "", option->choices[i]);
    }
}

void option_describe(const Option *option, char *text, size_t size)
{
    switch (option->type) {
    case OPTION_TYPE_SWITCH:
        snprintf(text, size, "true or false");
        break;
    case OPTION_TYPE_INTEGER:
        snprintf(text, size, "%d to %d", option->low, option->high);
        break;
    case OPTION_TYPE_CHOICE:
        list_choices(option, text, size);
        break;
    case OPTION_TYPE_TEXT:
        snprintf(text, size, "text of up to %zu bytes", option->size - 1);
        break;
    case OPTION_TYPE_LIST:
        snprintf(text, size, "a list, which each further line adds to");
        break;
    }
}
