#include "common/platform/options_file.h"

#include <errno.h>
#include <ini.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/ini_value.h"
#include "common/base/util.h"
#include "common/base/whitespace.h"
#include "common/platform/files.h"

enum { NAME_SIZE = 256, LINE_BYTES_MAX = 20000 };

typedef struct {
    const OptionTable *table;
    void *values;
    const char *path;
    OptionsReport *report;
    FILE *file;
    int line_number;
    int refused_line; /* the first, or 0 */
    char line[LINE_BYTES_MAX + 1];
} Parser;

static void refuse_line(Parser *parser, const Error *error)
{
    if (parser->refused_line)
        return;
    parser->refused_line = parser->line_number;
    error_set(&parser->report->mistake, "%s, line %d: %s", parser->path, parser->line_number,
              error->text);
}

/* Refuses what inih would misread silently. `length` counts every byte that the line had. */
static bool check_line(const char *line, size_t length, Error *error)
{
    if (strlen(line) < length && strlen(line) < LINE_BYTES_MAX)
        return error_set(error, "this is not UTF-8 text; save the file as UTF-8");
    const char *carriage_return = strchr(line, '\r');
    if (carriage_return && carriage_return[strspn(carriage_return, "\r")])
        return error_set(error, "lines end with CR alone; save the file with LF or CRLF");
    if (length > LINE_BYTES_MAX)
        return error_set(error, "the line is longer than %d bytes", LINE_BYTES_MAX);
    const char *bracket = *whitespace_skip(line) == '[' ? strchr(line, ']') : NULL;
    const char *rest = bracket ? whitespace_skip(bracket + 1) : "";
    if (*rest != ';' && *rest != '#' && strchr(rest, '='))
        return error_set(error, "put the setting on its own line, below the [section]");
    return true;
}

/* inih finds the sections and keys, from as much of each line as its buffer holds. It is given no
 * indentation, which it would take to continue the line above. Values are taken from our own copy
 * of the line, because inih knows nothing of quotes. */
static char *read_line(char *for_inih, int size, void *context)
{
    Parser *parser = context;
    size_t length = 0;
    int byte = EOF;
    /* The limit on `length` ends a line from an endless source, such as /dev/zero. */
    while (length <= LINE_BYTES_MAX && (byte = getc(parser->file)) != EOF && byte != '\n')
        parser->line[length++] = (char)byte;
    if (byte == EOF && length == 0)
        return NULL;
    parser->line[min_int((int)length, LINE_BYTES_MAX)] = '\0';
    parser->line_number++;
    Error error;
    if (!check_line(parser->line, length, &error)) {
        refuse_line(parser, &error);
        parser->line[0] = '\0';
    }
    if (length > LINE_BYTES_MAX)
        return NULL;
    parser->line[whitespace_trim_end(parser->line, strlen(parser->line))] = '\0';
    snprintf(for_inih, size, "%.*s\n", size - 3, whitespace_skip(parser->line));
    return for_inih;
}

/* A comment may be a lost part of the value only if the setting could have held it. */
static bool could_hold_comment(const Option *option, const char *whole, const char *comment)
{
    Error ignored;
    if (option->type == OPTION_TYPE_TEXT)
        return !option->check || option->restricts_access || option->check(whole, &ignored);
    if (option->type != OPTION_TYPE_LIST || !option->check)
        return false;
    char word[NAME_SIZE];
    comment = word_list_skip_gap(comment);
    snprintf(word, sizeof word, "%.*s", (int)word_list_word_length(comment), comment);
    return *word && option->check(word, &ignored);
}

/* Never quotes the value: it may be a password. */
static bool refuse_cut_value(const Option *option, Error *error)
{
    const char *key = option_key(option);
    if (option->type == OPTION_TYPE_LIST)
        return error_set(error,
                         "%s: a space and a ';' start a comment, which leaves this line empty. "
                         "Remove the ';', or put a # before the whole line",
                         option->name);
    return error_set(error,
                     "%s: a space and a ';' start a comment, which would cut it short. Put it in "
                     "double quotes, as in %s = \"a ;b\", with any comment after them. If it "
                     "holds a quote before the ';', use three on each side",
                     option->name, key);
}

static void warn_of_cut_value(const Parser *parser, const Option *option, const char *whole)
{
    TextBuffer advice = {0};
    if (option->type == OPTION_TYPE_LIST) {
        text_buffer_puts(&advice, "separate the entries with spaces or commas");
    } else {
        text_buffer_printf(&advice, "write %s = ", option_key(option));
        ini_value_quote(whole, &advice);
    }
    Error warning;
    error_set(&warning,
              "%s, line %d: %s is cut short, because a space and a ';' start a comment. To keep "
              "all of it, %s",
              parser->path, parser->line_number, option->name, text_buffer_text(&advice));
    text_buffer_printf(&parser->report->warnings, "%s\n", warning.text);
    text_buffer_free(&advice);
}

static bool is_empty(const IniValue *value)
{
    size_t length = whitespace_trim_end(value->text, value->length);
    return length == 0 || (length == 2 && strncmp(value->text, "\"\"", 2) == 0);
}

/* `written` is all that follows the '='. */
static bool check_nothing_is_lost(const Parser *parser, const Option *option, const char *written,
                                  const IniValue *value, Error *error)
{
    bool is_text = option->type == OPTION_TYPE_TEXT;
    char whole[sizeof error->text];
    bool quoted = *whitespace_skip(written) == '"' && written[strlen(written) - 1] == '"';
    snprintf(whole, sizeof whole, "%.*s", (int)strlen(whitespace_skip(written)) - 2 * quoted,
             whitespace_skip(written) + quoted);
    if (value->may_be_cut && could_hold_comment(option, whole, value->comment)) {
        if (option->restricts_access && (is_text || is_empty(value)))
            return refuse_cut_value(option, error);
        warn_of_cut_value(parser, option, whole);
    }
    const char *earlier = (const char *)parser->values + option->offset;
    return !(option->restricts_access && is_text && is_empty(value) && *earlier) ||
           error_set(error, "%s: this line would erase what an earlier line sets; remove one",
                     option->name);
}

static bool set_from_line(const Parser *parser, const char *name, Error *error)
{
    const Option *option = options_find(parser->table, name, error);
    const char *written = parser->line + strcspn(parser->line, "=:") + 1;
    IniValue value;
    if (!option || !ini_value_parse(written, &value, error) ||
        !check_nothing_is_lost(parser, option, written, &value, error))
        return false;
    char *text = memcpy(allocate(value.length + 1, 1), value.text, value.length);
    bool set = options_set(parser->table, parser->values, option->name, text, error);
    free(text);
    return set;
}

static int on_setting(void *context, const char *section, const char *key, const char *value UNUSED)
{
    Parser *parser = context;
    section = whitespace_skip(section);
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%.*s%s%s", (int)whitespace_trim_end(section, strlen(section)),
             section, *section ? "." : "", key);
    Error error;
    if (!set_from_line(parser, name, &error))
        refuse_line(parser, &error);
    return true;
}

bool options_read_file(const OptionTable *table, void *values, const char *path,
                       OptionsReport *report, Error *error)
{
    *report = (OptionsReport){0};
    Parser parser = {.table = table, .values = values, .path = path, .report = report};
    parser.file = file_open(path, FILE_OPEN_READ, error);
    if (!parser.file)
        return false;
    int garbled_line = ini_parse_stream(read_line, &parser, on_setting, &parser);
    int read_error = ferror(parser.file) ? errno : 0;
    fclose(parser.file);
    if (garbled_line && (!parser.refused_line || garbled_line < parser.refused_line))
        error_set(&report->mistake, "%s, line %d: expected [section], key = value or a # comment",
                  path, garbled_line);
    return !read_error || error_set(error, "cannot read %s: %s", path, strerror(read_error));
}
