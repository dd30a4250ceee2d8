#include "common/base/options_print.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/ini_value.h"
#include "common/base/util.h"
#include "common/base/whitespace.h"

enum { PHRASE_SIZE = 256, COMMENT_COLUMNS = 96 };

static int section_length(const Option *option)
{
    return (int)strcspn(option->name, ".");
}

static bool opens_section(const OptionTable *table, const Option *option)
{
    return option == table->rows ||
           strncmp(option->name, option[-1].name, section_length(option) + 1) != 0;
}

static void write_comment(const char *text, TextBuffer *output)
{
    while (*text) {
        int length = (int)strnlen(text, COMMENT_COLUMNS);
        while (length > 1 && text[length] && text[length] != ' ')
            length--;
        text_buffer_printf(output, "# %.*s\n", length, text);
        text += length + (text[length] == ' ');
    }
}

/* A list takes a line for each word, which is easier to edit. */
static void write_list(const char *key, const char *words, TextBuffer *output)
{
    for (const char *word = words; *word; word = word_list_skip_gap(word)) {
        int length = (int)word_list_word_length(word);
        text_buffer_printf(output, "%s = %.*s\n", key, length, word);
        word += length;
    }
}

static void write_text(const char *key, const char *text, TextBuffer *output)
{
    text_buffer_printf(output, "%s = ", key);
    ini_value_quote(text, output);
    text_buffer_puts(output, "\n");
}

static void write_value(const Option *option, const void *values, TextBuffer *output)
{
    const char *key = option_key(option);
    size_t size = option->size + PHRASE_SIZE;
    char *value = allocate(size, 1);
    option_format(option, values, value, size);
    if (strcmp(value, option->by_default ? option->by_default : "") == 0)
        text_buffer_printf(output, "#%s =%s%s\n", key, *value ? " " : "", value);
    else if (option->type == OPTION_TYPE_LIST)
        write_list(key, value, output);
    else if (option->type == OPTION_TYPE_TEXT)
        write_text(key, value, output);
    else
        text_buffer_printf(output, "%s = %s\n", key, value);
    free(value);
}

void options_write_ini(const OptionTable *table, const void *values, TextBuffer *output)
{
    for (const Option *option = table->rows; option < table->rows + table->count; option++) {
        if (opens_section(table, option))
            text_buffer_printf(output, "\n[%.*s]\n", section_length(option), option->name);
        char range[PHRASE_SIZE];
        option_describe(option, range, sizeof range);
        text_buffer_puts(output, "\n");
        write_comment(option->help, output);
        text_buffer_printf(output, "# (%s)\n", range);
        write_value(option, values, output);
    }
}

void options_write_manual(const OptionTable *table, TextBuffer *output)
{
    for (const Option *option = table->rows; option < table->rows + table->count; option++) {
        if (opens_section(table, option))
            text_buffer_printf(output,
                               "\n## [%.*s]\n\n| Key | Default | Values | Live | Meaning |\n"
                               "|---|---|---|---|---|\n",
                               section_length(option), option->name);
        char range[PHRASE_SIZE];
        option_describe(option, range, sizeof range);
        text_buffer_printf(output, "| `%s` | %s | %s | %s | %s |\n", option_key(option),
                           option->by_default ? option->by_default : "", range,
                           option->live ? "yes" : "no", option->help);
    }
}
