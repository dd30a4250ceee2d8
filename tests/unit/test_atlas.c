#include <stdlib.h>
#include <string.h>

#include "server/ctl/atlas.h"
#include "server/ctl/read_commander.h"
#include "tests/support/check.h"
#include "tests/support/reference.h"
#include "tests/support/scratch.h"

typedef int Command(int argc, char **argv, FILE *out, FILE *err);

/* Runs a command on the words of `line`, and returns all that it printed after a newline, so that
 * whole lines can be looked for. */
static const char *run(Command *command, const char *line, int exit_code)
{
    char *words = strdup(line), *argv[8];
    int argc = 0;
    for (char *word = strtok(words, "\t"); word; word = strtok(NULL, "\t"))
        argv[argc++] = word;
    ScratchStream out = scratch_stream_open();
    int actual = command(argc, argv, out.file, out.file);
    const char *text = scratch_text("\n%s", scratch_stream_close(out));
    free(words);
    assert_int_equal(actual, exit_code);
    return text;
}

static int count_lines(const char *text)
{
    int lines = -1;
    for (; *text; text++)
        lines += *text == '\n';
    return lines;
}

TEST(the_atlas_prints_its_pages)
{
    const char *text = run(atlas_run, "systems", 0);
    assert_int_equal(count_lines(text), 1 + 2048);
    assert_contains(text, "\n1,7,LAVE,20,173,5,3,5,25,7000,4116\n");
    assert_contains(text, "\n8,143,CECEES,");
    assert_contains(run(atlas_run, "market\t1\t7\t255", 0), "\n1,7,LAVE,255,Food,40,17\n");
    text = run(atlas_run, "system\t1\t7", 0);
    assert_contains(text, "\nstation C1-007\n");
    assert_contains(text, "\nshipyard Adder,Gecko,Moray,Cobra Mk I\n");
    text = run(atlas_run, "hulls", 0);
    assert_int_equal(count_lines(text), 2 + 13);
    assert_contains(text,
                    "\n| Cobra Mk III | 100000 | 0.35 | 100.0% | 100.0% | 25 | 35 | 4 | 4 | 7.0 |");
}

TEST(wrong_calls_and_files_are_named)
{
    assert_contains(run(atlas_run, "", 2), "one of");
    assert_contains(run(atlas_run, "system\t0\t7", 2), "GALAXY: 0 is outside 1 to 8");
    assert_contains(run(atlas_run, "system\t1\t256", 2), "INDEX");
    assert_contains(run(atlas_run, "market\t1\t7\t1x", 2), "BYTE");
    assert_contains(run(read_commander_run, "", 2), "FILE");
    const char *folder = scratch_folder();
    assert_contains(run(read_commander_run, folder, 1), "directory");
    assert_contains(run(read_commander_run, scratch_text("%s/none", folder), 1), "cannot read");
    assert_contains(run(read_commander_run, scratch_write(folder, "a", "hello"), 1), "too short");
}

TEST(systems_match_the_reference)
{
    const char *expected = scratch_read(reference_path("systems.csv"));
    assert_memory_equal(run(atlas_run, "systems", 0) + 1, expected, strlen(expected));
}

TEST(markets_match_the_reference)
{
    const char *expected = scratch_read(reference_path("markets.csv"));
    Reference row;
    for (reference_open(&row, "markets.csv"); reference_next(&row);) {
        const char *call = scratch_text("market\t%s\t%s\t%s", row.values[0], row.values[1],
                                        reference_text(&row, "market_byte"));
        const char *header = run(atlas_run, call, 0) + 1, *rows = strchr(header, '\n');
        assert_memory_equal(header, expected, rows - header);
        assert_int_equal(count_lines(rows), 17);
        assert_contains(expected, rows);
    }
}

/* Real saves are other people's work, so the repository has none. WITCHSPACE_SAVES may name a
 * folder of them, with an expected.csv that has a row of values for each file. */
TEST(commanders_match_the_reference)
{
    const char *folder = getenv("WITCHSPACE_SAVES");
    if (!folder)
        skip();
    Reference row;
    reference_open_path(&row, scratch_text("%s/expected.csv", folder));
    while (reference_next(&row)) {
        const char *file = scratch_text("%s/%s", folder, reference_text(&row, "file"));
        const char *text = run(read_commander_run, file, 0);
        for (int i = 0; i < row.columns; i++)
            if (strcmp(row.names[i], "file") != 0 && strcmp(row.names[i], "origin") != 0)
                assert_contains(text, scratch_text("\n%s %s\n", row.names[i], row.values[i]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_atlas_prints_its_pages),
        cmocka_unit_test(wrong_calls_and_files_are_named),
        cmocka_unit_test(systems_match_the_reference),
        cmocka_unit_test(markets_match_the_reference),
        cmocka_unit_test(commanders_match_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
