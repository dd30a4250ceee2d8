/* Standard output is the browser's console, which never makes a writer wait. */
#include "common/platform/console.h"

#include <stdio.h>

bool console_write(const char *text)
{
    return fputs(text, stdout) >= 0;
}

void console_flush(void)
{
    fflush(stdout);
}

bool console_is_journal(void)
{
    return false;
}
