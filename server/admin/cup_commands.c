#include "server/admin/cup_commands.h"

#include <string.h>

#include "common/base/options.h"
#include "server/admin/tournament.h"
#include "server/instance/cup_json.h"
#include "server/modes/match/cup_organiser.h"

enum { BEST_OF_DEFAULT = 3 };

static const char *name_or_blank(const cJSON *tie, const char *seat)
{
    return *member_text(tie, seat) ? member_text(tie, seat) : "-";
}

static void print_cup(const cJSON *cup, TextBuffer *text)
{
    const cJSON *ties = cJSON_GetObjectItem(cup, "ties"), *item;
    if (!ties) {
        text_buffer_puts(text, "There is no cup.\n");
        return;
    }
    text_buffer_printf(text, "A %s, best of %.0f: %s\n", member_text(cup, "format"),
                       member_number(cup, "best_of"), member_text(cup, "state"));
    cJSON_ArrayForEach(item, ties) text_buffer_printf(
        text, "%3.0f  %-13s  %16s %.0f-%.0f %-16s  %s %s\n", member_number(item, "number"),
        member_text(item, "stage"), name_or_blank(item, "cyan"), member_number(item, "cyan_wins"),
        member_number(item, "gold_wins"), name_or_blank(item, "gold"), member_text(item, "outcome"),
        member_text(item, "winner"));
    bool tabled =
        !ties->child || strcmp(member_text(cup, "format"), CUP_FORMAT_KEYS[CUP_ROUND_ROBIN]) == 0;
    const cJSON *entrants = tabled ? cJSON_GetObjectItem(cup, "entrants") : NULL;
    cJSON_ArrayForEach(item, entrants)
        text_buffer_printf(text, "%-16s  won %.0f, lost %.0f\n", member_text(item, "name"),
                           member_number(item, "won"), member_number(item, "lost"));
    if (*member_text(cup, "champion"))
        text_buffer_printf(text, "The champion is %s.\n", member_text(cup, "champion"));
}

static bool create(Match *match, CupFormat format, char **words, Error *error)
{
    int best_of = BEST_OF_DEFAULT;
    if (words[0] && strcmp(words[0], "--best-of") == 0) {
        if (!parse_integer(words[1] ? words[1] : "", 1, CUP_BEST_OF_MAX, &best_of, error))
            return false;
        words += 2;
    }
    for (char **word = words; *word; word++)
        if (strncmp(*word, "--", 2) == 0)
            return error_set(error, "the only option is --best-of ROUNDS, before the names");
    return cup_create(match, format, best_of, words, error);
}

static bool change(Match *match, char **words, Error *error)
{
    int count = 0, tie;
    while (words[count])
        count++;
    for (CupFormat format = 0; format < CUP_FORMAT_COUNT; format++)
        if (strcmp(words[0], CUP_FORMAT_KEYS[format]) == 0)
            return create(match, format, words + 1, error);
    if (strcmp(words[0], "start") == 0 && count == 1)
        return cup_close_sign_up(match, error);
    if (strcmp(words[0], "cancel") == 0 && count == 1)
        return cup_cancel(match, error);
    if ((strcmp(words[0], "award") == 0 && count == 3) ||
        (strcmp(words[0], "replay") == 0 && count == 2))
        return parse_integer(words[1], 1, TIES_MAX, &tie, error) &&
               cup_correct(match, tie - 1, words[2], error);
    return error_set(error,
                     "cup takes knockout or round-robin [--best-of ROUNDS] [NAME]..., start, "
                     "award TIE NAME, replay TIE, cancel, or --json");
}

/* The answer shows the cup, so it waits until the change has been committed. */
static bool answer_when_saved(const Request *request)
{
    const Match *match = request_match(request);
    if (!cup_is_saved(match->cup)) {
        if (match->cup->retry_tick != 0 || match->unsaved.failing)
            return error_set(request->error, "the change waits until it can be saved: see the log");
        return request_await_tick(request, answer_when_saved);
    }
    cJSON *cup = cup_json(match->game, CUP_AS_SAVED);
    print_cup(cup, request->answer);
    cJSON_Delete(cup);
    return true;
}

bool run_cup(const Request *request)
{
    Match *match = request_match(request);
    if (!match)
        return false;
    const char *first = request->operands[0];
    if (!first || strcmp(first, "--json") == 0)
        return request_answer_either(request, cup_json(match->game, CUP_AS_SAVED), print_cup);
    if (!change(match, request->operands, request->error))
        return false;
    char words[SETTING_TEXT_SIZE];
    bool brief = request_text(request, 0, words, sizeof words);
    request_record(request, false, "ran cup %s", brief ? words : first);
    return answer_when_saved(request);
}
