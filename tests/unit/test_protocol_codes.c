/* docs/protocol/codes.md is printed from the game's own tables. UPDATE_DOCS=1 rewrites it. */
#include "tests/support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/rules/flight/mover.h"
#include "common/rules/flight/notice.h"
#include "tests/support/scratch.h"

static void print_codes(FILE *out)
{
    fputs("# Protocol codes\n\nThe numbers that [the protocol](README.md) uses. A test prints this "
          "page from the game's tables.\n",
          out);
    fputs("\n## Types\n\n| Type | Name | Target radius |\n|---|---|---|\n", out);
    for (ObjectType type = 1; type < TYPE_COUNT; type++)
        fprintf(out, "| %d | %s | %d |\n", type, object_spec(type)->name,
                object_spec(type)->target_radius);

    fputs(
        "\n## Handling\n\n| Hull | Name | Top speed | Stick limit | Greatest roll | Greatest pitch "
        "|\n|---|---|---|---|---|---|\n",
        out);
    for (int helm = 0; helm <= HELM_CLASSIC; helm++) {
        Handling handling = helm_handling((Helm)helm);
        if (helm == HELM_CLASSIC)
            fputs("| | Classic, in matches ", out);
        else
            fprintf(out, "| %d | %s ", helm, object_spec(hull_spec((HullId)helm)->type)->name);
        fprintf(out, "| %d | %d | %d | %d |\n", handling.top_speed, handling.stick_limit,
                handling.max_roll, handling.max_pitch);
    }

    fputs("\n## Notices\n\n| Code | Words |\n|---|---|\n", out);
    for (Notice notice = 1; notice < NOTICE_COUNT; notice++)
        fprintf(out, "| %d | %s |\n", notice, notice_words(notice));

    fputs("\n## Causes\n\n| Code | Words |\n|---|---|\n", out);
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++)
        fprintf(out, "| %d | %s |\n", cause, cause_words(cause));
}

TEST(the_page_of_codes_follows_the_tables)
{
    const char *path = SOURCE_DIR "/docs/protocol/codes.md";
    ScratchStream out = scratch_stream_open();
    print_codes(out.file);
    const char *text = scratch_stream_close(out);
    if (getenv("UPDATE_DOCS"))
        scratch_write(SOURCE_DIR "/docs/protocol", "codes.md", text);
    if (strcmp(scratch_read(path), text) != 0)
        fail_msg("%s is stale: run this test with UPDATE_DOCS=1", path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_page_of_codes_follows_the_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
