#include <string.h>

#include "client/script/script.h"
#include "common/base/util.h"
#include "tests/support/check.h"
#include "tests/support/json.h"
#include "tests/support/scratch.h"

static void a_file_from_notepad_is_read(void **state)
{
    (void)state;
    Error error;
    Step step;
    Script *script = script_open(
        scratch_write(scratch_folder(), "steps",
                      "\xEF\xBB\xBF Press  left shift \r\n\r\nuntil message ENERGY LOW 2.5\r\nfly"),
        &error);
    assert_int_equal(script_next(script, &step, &error), SCRIPT_STEP);
    assert_int_equal(step.kind, STEP_PRESS);
    assert_int_equal(step.control, SDL_SCANCODE_LSHIFT);
    assert_int_equal(script_next(script, &step, &error), SCRIPT_STEP);
    assert_int_equal(step.kind, STEP_NOTHING);
    assert_int_equal(script_next(script, &step, &error), SCRIPT_STEP);
    assert_string_equal(step.field, "message");
    assert_string_equal(step.text, "ENERGY LOW");
    assert_true(step.seconds == 2.5);
    assert_int_equal(script_next(script, &step, &error), SCRIPT_FAILED);
    assert_int_equal(script_line(script), 4);
    assert_int_equal(script_next(script, &step, &error), SCRIPT_ENDED);
    script_close(script);
}

static void bad_steps_say_what_is_wanted(void **state)
{
    (void)state;
    static const char *const CASES[][2] = {
        {"press Spacebar", "key name"}, {"wait -1", "seconds"},
        {"wait nan", "seconds"},        {"time", "seconds"},
        {"until screen 5", "VALUE"},    {"until a b soon", "VALUE"},
        {"shot", "file name"},          {"quit now", "nothing"},
        {"jump", "not a step"},         {"jump", "drop"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Error error;
        Step step;
        assert_false(script_parse(CASES[i][0], &step, &error));
        assert_non_null(strstr(error.text, CASES[i][1]));
    }
}

static void fields_are_found_by_dotted_path(void **state)
{
    (void)state;
    const cJSON *json = json_parse("{\"ship\":{\"speed\":40,\"wrecked\":false},"
                                   "\"contacts\":[{\"name\":\"\"},{\"name\":\"Ann Lee\"}]}");
    assert_true(script_matches(script_field(json, "ship.speed"), "40.0"));
    assert_false(script_matches(script_field(json, "ship.speed"), "4"));
    assert_true(script_matches(script_field(json, "ship.wrecked"), "false"));
    assert_true(script_matches(script_field(json, "contacts.1.name"), "ann lee"));
    assert_true(script_matches(script_field(json, "contacts.0.name"), "\"\""));
    assert_false(script_matches(script_field(json, "contacts.2.name"), "\"\""));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_from_notepad_is_read),
        cmocka_unit_test(bad_steps_say_what_is_wanted),
        cmocka_unit_test(fields_are_found_by_dotted_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
