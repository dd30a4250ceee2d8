#include "common/platform/options_file.h"

#include <errno.h>
#include <ini.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/blanks.h"
#include "common/base/util.h"

enum { PHRASE_SIZE = 256, COMMENT_COLUMNS = 96 };

typedef struct {
    const OptionTable *table;
    void *values;
    FILE *file;
    int line;
    char as_written[INI_MAX_LINE];
    int bad_line; /* the first that we refused, or 0 */
    Error fault;
} Reading;

/* Refuses what inih would misread without a word. */
static bool check_line(const char *line, int size, bool is_last, Error *error)
{
    const char *carriage_return = strchr(line, '\r');
    if (carriage_return && carriage_return[strspn(carriage_return, "\r\n")])
        return error_set(error, "lines end with CR alone; save the file with LF or CRLF");
    if (strchr(line, '\n') || is_last)
        return true;
    if (strlen(line) == (size_t)size - 1)
        return error_set(error, "the line is longer than %d bytes", size - 3);
    return error_set(error, "this is not UTF-8 text; save the file as UTF-8");
}

static bool check_value(const char *value, Error *error)
{
    if (*value == '"' && !strchr(value + 1, '"'))
        return error_set(error, "no closing quote");
    const char *unquoted = *value == '"' ? strrchr(value, '"') : value;
    if (strstr(unquoted, " # "))
        return error_set(error, "start a comment after a value with ';', or put a value "
                                "that holds ' # ' in double quotes");
    return true;
}

static void refuse_line(Reading *reading, const Error *error)
{
    if (reading->bad_line)
        return;
    reading->bad_line = reading->line;
    reading->fault = *error;
}

/* Feeds inih, which counts no lines for us and would take an indented line to continue the one
 * above. */
static char *read_line(char *line, int size, void *context)
{
    Reading *reading = context;
    if (!fgets(line, size, reading->file))
        return NULL;
    reading->line++;
    Error error;
    if (!check_line(line, size, feof(reading->file), &error)) {
        refuse_line(reading, &error);
        for (int c = strchr(line, '\n') ? '\n' : 0; c != '\n' && c != EOF;)
            c = getc(reading->file);
        *line = '\0';
    }
    snprintf(reading->as_written, sizeof reading->as_written, "%s", line);
    const char *start = blanks_skip(line);
    return memmove(line, start, strlen(start) + 1);
}

/* inih cuts a value short at " ;", even between quotes. */
static const char *whole_value(Reading *reading, const char *value)
{
    if (*value != '"' || strchr(value + 1, '"'))
        return value;
    strrchr(reading->as_written, '"')[1] = '\0';
    return strchr(reading->as_written, '"');
}

static int take_value(void *context, const char *section, const char *key, const char *value)
{
    Reading *reading = context;
    section = blanks_skip(section);
    char name[PHRASE_SIZE];
    snprintf(name, sizeof name, "%.*s%s%s", (int)blanks_trim_end(section, strlen(section)), section,
             *section ? "." : "", key);
    value = whole_value(reading, blanks_skip(value));
    Error error;
    if (!check_value(value, &error) ||
        !options_set(reading->table, reading->values, name, value, &error))
        refuse_line(reading, &error);
    return true;
}

bool options_salvage_file(const OptionTable *table, void *values, const char *path, Error *mistake,
                          Error *error)
{
    Reading reading = {.table = table, .values = values, .file = fopen(path, "r")};
    if (!reading.file)
        return error_set(error, "cannot read %s: %s", path, strerror(errno));
    int garbled_line = ini_parse_stream(read_line, &reading, take_value, &reading);
    int read_error = ferror(reading.file) ? errno : 0;
    fclose(reading.file);
    if (read_error)
        return error_set(error, "cannot read %s: %s", path, strerror(read_error));
    if (reading.bad_line && (!garbled_line || reading.bad_line <= garbled_line))
        error_set(mistake, "%s, line %d: %s", path, reading.bad_line, reading.fault.text);
    else if (garbled_line)
        error_set(mistake, "%s, line %d: expected [section], key = value or a # comment", path,
                  garbled_line);
    return true;
}

bool options_read_file(const OptionTable *table, void *values, const char *path, Error *error)
{
    Error mistake = {""};
    return options_salvage_file(table, values, path, &mistake, error) &&
           (!mistake.text[0] || error_set(error, "%s", mistake.text));
}

static int section_length(const Option *option)
{
    return (int)strcspn(option->name, ".");
}

static const char *option_key(const Option *option)
{
    return option->name + section_length(option) + 1;
}

static bool opens_section(const OptionTable *table, const Option *option)
{
    return option == table->rows ||
           strncmp(option->name, option[-1].name, section_length(option) + 1) != 0;
}

static void write_comment(const char *text, FILE *file)
{
    while (*text) {
        int length = (int)strnlen(text, COMMENT_COLUMNS);
        while (length > 1 && text[length] && text[length] != ' ')
            length--;
        fprintf(file, "# %.*s\n", length, text);
        text += length + (text[length] == ' ');
    }
}

/* A list takes a line for each word, because lines are short. */
static void write_list(const char *key, char *words, FILE *file)
{
    char *rest = NULL;
    for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        fprintf(file, "%s = %s\n", key, word);
}

static void write_value(const Option *option, const void *values, FILE *file)
{
    const char *key = option_key(option);
    size_t size = option->size + PHRASE_SIZE;
    char *value = allocate(size, 1);
    option_format(option, values, value, size);
    if (strcmp(value, option->preset ? option->preset : "") == 0)
        fprintf(file, "#%s =%s%s\n", key, *value ? " " : "", value);
    else if (option->type == OPTION_TYPE_LIST)
        write_list(key, value, file);
    else if (option->type == OPTION_TYPE_TEXT)
        fprintf(file, "%s = \"%s\"\n", key, value);
    else
        fprintf(file, "%s = %s\n", key, value);
    free(value);
}

void options_write_ini(const OptionTable *table, const void *values, FILE *file)
{
    for (const Option *option = table->rows; option < table->rows + table->count; option++) {
        if (opens_section(table, option))
            fprintf(file, "\n[%.*s]\n", section_length(option), option->name);
        char range[PHRASE_SIZE];
        option_describe(option, range, sizeof range);
        fputc('\n', file);
        write_comment(option->help, file);
        fprintf(file, "# (%s)\n", range);
        write_value(option, values, file);
    }
}

void options_write_manual(const OptionTable *table, FILE *file)
{
    for (const Option *option = table->rows; option < table->rows + table->count; option++) {
        if (opens_section(table, option))
            fprintf(file,
                    "\n## [%.*s]\n\n| Key | Default | Values | Live | Meaning |\n"
                    "|---|---|---|---|---|\n",
                    section_length(option), option->name);
        char range[PHRASE_SIZE];
        option_describe(option, range, sizeof range);
        fprintf(file, "| `%s` | %s | %s | %s | %s |\n", option_key(option),
                option->preset ? option->preset : "", range, option->live ? "yes" : "no",
                option->help);
    }
}
