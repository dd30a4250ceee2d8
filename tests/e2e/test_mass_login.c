/* Many logins at one moment, at a real server. */
#include "tests/support/ctl.h"

enum { PILOTS = 100 };

static int count_lines(const char *text)
{
    int count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

TEST(a_crowd_gets_in_all_at_once_and_comes_back_as_the_same_commanders)
{
    const char *pilots = scratch_text("%d", PILOTS);
    TestServer server =
        test_server_start(ARGS("--set", scratch_text("server.max_pilots=%d", PILOTS)));
    for (int visit = 0; visit < 2; visit++) {
        Outcome load =
            program_run("witchspace-load", ARGS(server.address, "--pilots", pilots, "--at-once",
                                                pilots, "--regulars", "--seconds", "1"));
        assert_int_equal(load.status, 0);
        assert_contains(load.output, scratch_text("pilots_connected %d\n", PILOTS));
    }
    test_server_stop(&server);
    assert_int_equal(count_lines(ctl(&server, ARGS("commanders"))), PILOTS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(a_crowd_gets_in_all_at_once_and_comes_back_as_the_same_commanders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
