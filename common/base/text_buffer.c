#include "common/base/text_buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"

/* Lengthens the text by `length` bytes, and returns where they go. */
static char *extend(TextBuffer *buffer, size_t length)
{
    size_t needed = buffer->length + length + 1;
    if (needed > buffer->capacity) {
        buffer->bytes = array_grow(buffer->bytes, buffer->capacity, 2 * needed, 1);
        buffer->capacity = 2 * needed;
    }
    char *end = buffer->bytes + buffer->length;
    buffer->length += length;
    end[length] = '\0';
    return end;
}

void text_buffer_append(TextBuffer *buffer, const char *bytes, size_t length)
{
    memcpy(extend(buffer, length), bytes, length);
}

void text_buffer_puts(TextBuffer *buffer, const char *text)
{
    text_buffer_append(buffer, text, strlen(text));
}

void text_buffer_printf(TextBuffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length <= 0)
        return;
    va_start(arguments, format);
    vsnprintf(extend(buffer, (size_t)length), (size_t)length + 1, format, arguments);
    va_end(arguments);
}

const char *text_buffer_text(const TextBuffer *buffer)
{
    return buffer->bytes ? buffer->bytes : "";
}

void text_buffer_free(TextBuffer *buffer)
{
    free(buffer->bytes);
    *buffer = (TextBuffer){0};
}
