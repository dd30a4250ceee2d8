/* Standard output for a program that must never wait for it, even when its terminal is paused with
 * Ctrl+S or nobody reads its pipe. Text is queued, and a thread writes it. */
#pragma once

#include <stdbool.h>

enum {
    CONSOLE_QUEUE_BYTES = 256 * 1024,
    CONSOLE_PATIENCE_MS = 1000,
};

/* Returns false, and queues none of the text, if the queue has no room for it. Any thread may call
 * this. */
bool console_write(const char *text);

/* Waits until the queue is written, or until nothing could be written for CONSOLE_PATIENCE_MS. This
 * also happens when the program exits. */
void console_flush(void);

/* Whether standard output goes to systemd's journal. */
bool console_is_journal(void);
