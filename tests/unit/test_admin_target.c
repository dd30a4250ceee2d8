#include "server/admin/target.h"

#include <stdlib.h>

#include "common/base/util.h"
#include "tests/support/check.h"

#define WORDS(...) ((char *const[]){__VA_ARGS__, NULL})
#define KEY(digit) digit "000000000000000000000000000000000000000000000000000000000000000"

/* The key or address that the words mean, or else the error. */
static const char *find(char *const *words, TargetSyntax syntax, int words_expected)
{
    static const char *const people[][2] = {{KEY("1"), "Jameson"},    {KEY("2"), "Jameson 77"},
                                            {KEY("3"), "10.0.0.5"},   {KEY("4"), "Ada"},
                                            {KEY("5"), "--name Ada"}, {KEY("6"), "--address"},
                                            {KEY("7"), "Twin"},       {KEY("8"), "twin"},
                                            {"192.0.2.1", ""},        {KEY("9"), "1.2.3.4 x"}};
    TargetList list = {0};
    for (int i = 0; i < COUNT_OF(people); i++)
        target_list_add(&list, people[i][0], people[i][1]);
    static Target target;
    static Error error;
    int taken = target_find(&target, words, syntax, &list, "unknown", &error);
    free(list.items);
    assert_int_equal(taken, words_expected);
    return taken ? target.who.text : error.text;
}

TEST(words_with_one_meaning_give_it_and_leave_the_reason)
{
    assert_string_equal(find(WORDS("JAMESON"), TARGET_ANY_THEN_TEXT, 1), KEY("1"));
    assert_string_equal(find(WORDS("Jameson", "78", "x"), TARGET_ANY_THEN_TEXT, 1), KEY("1"));
    assert_string_equal(find(WORDS("Jameson", "77 kills"), TARGET_ANY_THEN_TEXT, 1), KEY("1"));
    assert_string_equal(find(WORDS("Jameson  77", "x"), TARGET_ANY_THEN_TEXT, 1), KEY("2"));
    assert_string_equal(find(WORDS(KEY("a"), "x"), TARGET_ANY_THEN_TEXT, 1), KEY("a"));
    assert_string_equal(find(WORDS("192.0.2.9:80", "x"), TARGET_ANY_THEN_TEXT, 1), "192.0.2.9");
}

TEST(without_a_reason_all_the_words_are_the_target_and_it_must_be_listed)
{
    assert_string_equal(find(WORDS("Jameson", "77"), TARGET_LISTED, 2), KEY("2"));
    assert_string_equal(find(WORDS("10.0.0.5"), TARGET_LISTED, 1), KEY("3"));
    assert_string_equal(find(WORDS("192.0.2.1"), TARGET_LISTED, 1), "192.0.2.1");
    assert_contains(find(WORDS("Jameson", "78"), TARGET_LISTED, 0), "is unknown");
    assert_contains(find(WORDS("192.0.2.9"), TARGET_LISTED, 0), "is unknown");
}

TEST(words_with_two_meanings_are_refused_with_both)
{
    const char *error = find(WORDS("Jameson", "77", "x"), TARGET_ANY_THEN_TEXT, 0);
    assert_contains(error, "Jameson (" KEY("1") ") or Jameson 77 (" KEY("2") ")");
    assert_contains(find(WORDS("10.0.0.5"), TARGET_ANY_THEN_TEXT, 0), "the address 10.0.0.5");
    assert_contains(find(WORDS("1.2.3.4", "x"), TARGET_ANY_THEN_TEXT, 0), KEY("9"));
    assert_contains(find(WORDS("TWIN"), TARGET_LISTED, 0), KEY("8"));
}

TEST(no_name_can_subvert_the_options)
{
    assert_string_equal(find(WORDS("--name", "10.0.0.5", "x"), TARGET_ANY_THEN_TEXT, 2), KEY("3"));
    assert_string_equal(find(WORDS("--address", "10.0.0.5"), TARGET_ANY_THEN_TEXT, 2), "10.0.0.5");
    assert_string_equal(find(WORDS("--address", "rude"), TARGET_ANY_THEN_TEXT, 1), KEY("6"));
    assert_contains(find(WORDS("--name", "Ada"), TARGET_ANY_THEN_TEXT, 0), "could mean");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_with_one_meaning_give_it_and_leave_the_reason),
        cmocka_unit_test(without_a_reason_all_the_words_are_the_target_and_it_must_be_listed),
        cmocka_unit_test(words_with_two_meanings_are_refused_with_both),
        cmocka_unit_test(no_name_can_subvert_the_options),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
