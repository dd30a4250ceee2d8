/* A string that grows as text is added to it. A zeroed TextBuffer is empty. */
#pragma once

#include <stddef.h>

#include "common/base/error.h"

typedef struct {
    char *bytes; /* null until something is added; text_buffer_text() is never null */
    size_t length, capacity;
} TextBuffer;

void text_buffer_append(TextBuffer *buffer, const char *bytes, size_t length);
void text_buffer_puts(TextBuffer *buffer, const char *text); /* adds no newline */
void text_buffer_printf(TextBuffer *buffer, const char *format, ...) PRINTF_LIKE(2);

/* Valid until the buffer next changes. */
const char *text_buffer_text(const TextBuffer *buffer);

/* Leaves the buffer empty and ready to use again. */
void text_buffer_free(TextBuffer *buffer);
