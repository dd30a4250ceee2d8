#include "tests/support/disk.h"

static void limit_files(const Program *program, const char *size)
{
    Outcome outcome = program_run("prlimit", ARGS(scratch_text("--pid=%d", program_pid(program)),
                                                  scratch_text("--fsize=%s:", size)));
    assert_int_equal(outcome.status, 0);
}

void disk_fill(const Program *program, long bytes)
{
    limit_files(program, scratch_text("%ld", bytes));
}

void disk_clear(const Program *program)
{
    limit_files(program, "unlimited");
}
