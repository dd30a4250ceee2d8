/* What staff type, and a webhook's URL. */
#include "tests/support/check.h"

#include <string.h>

#include "common/base/util.h"
#include "server/admin/command_line.h"
#include "server/admin/duration.h"
#include "server/instance/webhook_format.h"
#include "server/instance/who.h"
#include "tests/fuzz/target.h"

static bool read_word(const char *word)
{
    Error error;
    Who who, again;
    int64_t seconds = 0;
    bool is_who = who_parse(&who, word, &error), is_time = duration_parse(word, &seconds, &error);
    assert_true(!is_who || (who_parse(&again, who.text, &error) && who_equal(&who, &again)));
    assert_true(!is_time || seconds > 0);
    return is_who || is_time || webhook_url_parse(&(WebTarget){0}, word, &error);
}

static bool run_commands(UNUSED void *fixture, Bytes input)
{
    char text[LINE_SIZE] = "";
    if (input.size > 0 && input.size < sizeof text)
        memcpy(text, input.bytes, input.size);
    CommandLine line = {0};
    command_line_split(&line, text);
    bool understood = false;
    for (char **word = line.words; *word; word++) {
        assert_true(**word && strstr(text, *word));
        understood |= read_word(*word);
    }
    return understood;
}

static void seed_commands(SeedWriter *seeds)
{
    const char *lines[] = {"ban \"Jack Ketch\" 192.0.2.7/20 --for 90s",
                           "allow 2001:db8::/48 [::1]:2", "\"a https://hook.test/api/1?b=2"};
    for (int i = 0; i < COUNT_OF(lines); i++) {
        seed_bytes(seeds, lines[i], strlen(lines[i]));
        seed_end(seeds);
    }
}

const FuzzTarget fuzz_commands = {
    .name = "commands", .write_seeds = seed_commands, .run = run_commands};
