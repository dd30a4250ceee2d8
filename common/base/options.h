/* Settings declared once. A table says where each field of a struct lives, what it is called and
 * what it may hold; defaults, parsing, error messages and the manual all come from that table.
 *
 *     {"match.missiles", OPTION_INTEGER(Settings, match.missiles, 0, 4), .by_default = "3",
 *      .help = "Missiles that a ship starts with."},
 *
 * Names and choices ignore letter case. Rows of one section stand together. */
#pragma once

#include <stddef.h>

#include "common/base/error.h"

typedef enum {
    OPTION_TYPE_SWITCH,  /* bool */
    OPTION_TYPE_INTEGER, /* int */
    OPTION_TYPE_CHOICE,  /* an enum, which indexes `choices` */
    OPTION_TYPE_TEXT,    /* char[] */
    OPTION_TYPE_LIST,    /* char[] of words between spaces; setting it again adds to it */
} OptionType;

typedef struct {
    const char *name; /* section.key */
    OptionType type;
    size_t offset, size;
    int low, high;
    const char *const *choices; /* a null entry cannot be chosen */
    const char *by_default;     /* as it would be typed; null for empty */
    const char *help;
    bool live;             /* may change while the program runs */
    bool restricts_access; /* a file's line is refused if a slip in it could let strangers in */
    /* Optional: checks a text, or each word of a list. */
    bool (*check)(const char *text, Error *error);
} Option;

#define OPTION_FIELD(kind, Struct, field) \
    .type = (kind), .offset = offsetof(Struct, field), .size = sizeof(((Struct *)NULL)->field)
#define OPTION_SWITCH(Struct, field) OPTION_FIELD(OPTION_TYPE_SWITCH, Struct, field)
#define OPTION_TEXT(Struct, field) OPTION_FIELD(OPTION_TYPE_TEXT, Struct, field)
#define OPTION_LIST(Struct, field) OPTION_FIELD(OPTION_TYPE_LIST, Struct, field)
#define OPTION_INTEGER(Struct, field, least, most) \
    OPTION_FIELD(OPTION_TYPE_INTEGER, Struct, field), .low = (least), .high = (most)
#define OPTION_CHOICE(Struct, field, names)          \
    OPTION_FIELD(OPTION_TYPE_CHOICE, Struct, field), \
        .choices = (names), .high = (int)(sizeof(names) / sizeof((names)[0])) - 1

typedef struct {
    const Option *rows;
    int count;
} OptionTable;

/* Null if there is none, and then the error suggests the nearest name. */
const Option *options_find(const OptionTable *table, const char *name, Error *error);

/* The name without its section. */
const char *option_key(const Option *option);

/* In all of these, `values` is the struct that the table describes. */
void options_reset(const OptionTable *table, void *values);

/* Blanks around the text, and then one pair of double quotes, are removed. A refused value changes
 * nothing, and the error names the nearest valid key or choice. */
bool options_set(const OptionTable *table, void *values, const char *name, const char *text,
                 Error *error);

/* The same from "section.key=value". */
bool options_assign(const OptionTable *table, void *values, const char *assignment, Error *error);

bool option_differs(const Option *option, const void *values, const void *others);
void option_copy(const Option *option, void *to_values, const void *from_values);

/* The value as it would be typed. */
void option_format(const Option *option, const void *values, char *text, size_t size);

/* What it may hold, such as "0 to 4". */
void option_describe(const Option *option, char *text, size_t size);

/* A decimal number in a range, and nothing else. */
bool parse_integer(const char *text, int low, int high, int *value, Error *error);
