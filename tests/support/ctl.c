#include "tests/support/ctl.h"

#include "tests/support/check.h"
#include "tests/support/scratch.h"

const char *ctl(const TestServer *server, const char *const *words)
{
    Outcome outcome = test_server_ctl(server, words);
    assert_string_equal(outcome.errors, "");
    assert_int_equal(outcome.status, 0);
    return outcome.output;
}

const char *ctl_refusal(const TestServer *server, const char *const *words)
{
    Outcome outcome = test_server_ctl(server, words);
    assert_int_equal(outcome.status, 1);
    return outcome.errors;
}

const char *key_of(const Identity *identity)
{
    char key[PUBLIC_KEY_TEXT_SIZE];
    return scratch_text("%s", public_key_to_text(&identity->public_key, key));
}
