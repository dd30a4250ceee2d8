#include "tests/support/check.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/text_buffer.h"
#include "common/platform/console.h"
#include "common/platform/log.h"

enum { LINES = 20000, HANG_SECONDS = 60 };

/* Reads until the log has `part` in it. */
static void read_until(int reading_end, TextBuffer *log, const char *part)
{
    while (!strstr(text_buffer_text(log), part)) {
        char bytes[1 << 16];
        ssize_t count = read(reading_end, bytes, sizeof bytes);
        if (count <= 0)
            return;
        text_buffer_append(log, bytes, (size_t)count);
    }
}

/* If logging or flushing waited for the pipe, which nobody is reading, the alarm would go off. */
TEST(a_log_that_nobody_reads_never_blocks_and_owns_up_to_what_it_dropped)
{
    int ends[2], output = dup(STDOUT_FILENO);
    assert_int_equal(pipe(ends), 0);
    fflush(stdout);
    dup2(ends[1], STDOUT_FILENO);
    alarm(HANG_SECONDS);
    for (int i = 0; i < LINES; i++)
        log_info("line %05d", i);
    console_flush();

    TextBuffer log = {0};
    read_until(ends[0], &log, "line 05000\n");
    log_info("the end");
    read_until(ends[0], &log, "the end\n");
    console_flush();
    alarm(0);
    dup2(output, STDOUT_FILENO);

    int accounted_for = 0, dropped = 0;
    char *rest = NULL;
    for (char *line = strtok_r(log.bytes, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        const char *number = strstr(line, " line "), *gap = strstr(line, "warning: ");
        if (number)
            assert_int_equal(strtol(number + strlen(" line "), NULL, 10), accounted_for++);
        int missing = gap ? (int)strtol(gap + strlen("warning: "), NULL, 10) : 0;
        accounted_for += missing;
        dropped += missing;
    }
    assert_true(dropped > 0);
    assert_int_equal(accounted_for, LINES);
    text_buffer_free(&log);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_log_that_nobody_reads_never_blocks_and_owns_up_to_what_it_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
