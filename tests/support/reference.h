/* The tables in tests/reference, which hold the figures of the original games. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

enum { REFERENCE_LINE_SIZE = 1024, REFERENCE_COLUMNS_MAX = 40 };

/* A CSV file with a header and no quoting, read a row at a time. */
typedef struct {
    FILE *file;
    char header[REFERENCE_LINE_SIZE], row[REFERENCE_LINE_SIZE];
    const char *names[REFERENCE_COLUMNS_MAX], *values[REFERENCE_COLUMNS_MAX];
    int columns, rows_read;
} Reference;

const char *reference_path(const char *name);

void reference_open(Reference *table, const char *name);
void reference_open_path(Reference *table, const char *path);

/* False after the last row. The test fails if there were none. */
bool reference_next(Reference *table);

const char *reference_text(const Reference *table, const char *column);
double reference_number(const Reference *table, const char *column);
