#include "server/admin/report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/rate_limit.h"
#include "server/admin/game_commands.h"
#include "server/admin/target_search.h"
#include "server/core/chat.h"
#include "server/core/mode.h"

/* What a player types for the last speaker whose name was hidden from them. */
#define NAMELESS "\?\?-\?\?\?"

static const RateLimit REPORT_RATE = {.per_s = 1.0 / 120, .burst = 5};

/* Those who were heard count too, since a nuisance may speak and then leave. */
static int find_subject(const Request *request, const Client *reporter, Target *subject)
{
    TargetList list = {0};
    const ChatLine *nameless = NULL;
    for (PeopleCursor at = {0}; people_next(reporter->clients, &at);)
        if (actor_sees(&request->actor, &at))
            target_list_add(&list, who_of_key(&at.summary.key).text, at.summary.name);
    for (int i = 0; i < CHAT_HISTORY_LINES; i++) {
        const ChatLine *line = chat_history_line(&reporter->player->heard, i);
        if (line && line->scrambled)
            nameless = line;
        else if (line)
            target_list_add(&list, who_of_key(&line->speaker).text, line->name);
    }
    int words = 1;
    if (nameless && strcmp(request->operands[0], NAMELESS) == 0) {
        subject->who = who_of_key(&nameless->speaker);
        memcpy(subject->name, nameless->name, NAME_SIZE);
    } else {
        words = target_find(subject, request->operands, TARGET_LISTED_THEN_TEXT, &list,
                            "not connected, and you have not heard them lately", request->error);
    }
    free(list.items);
    return words;
}

/* One whom the reporter cannot see counts as offline. Otherwise a moderator could tell that they
 * are here, by reporting them and seeing where the report went. */
static bool is_seen_scrambled(const Request *request, const Who *key)
{
    for (PeopleCursor at = {0}; people_next(&request->instance->clients, &at);)
        if (at.summary.scrambled && actor_sees(&request->actor, &at) &&
            strcmp(who_of_key(&at.summary.key).text, key->text) == 0)
            return true;
    return false;
}

/* What others said in private is no part of the report. */
static void quote_lines(Journal *journal, const Client *reporter, const Target *subject,
                        bool owners_only)
{
    for (int i = 0; i < CHAT_HISTORY_LINES; i++) {
        const ChatLine *line = chat_history_line(&reporter->player->heard, i);
        if (!line)
            continue;
        Who speaker = who_of_key(&line->speaker);
        bool is_private = audience_is_private(line->audience);
        bool is_nameless = line->scrambled && !owners_only; /* quoting it would unmask them */
        if (is_private && (is_nameless || !who_equal(&speaker, &subject->who)))
            continue;
        journal_add(journal, JOURNAL_REPORT, owners_only, "  on %s: %s<%s> %s", subject->name,
                    is_private ? "in private " : "", is_nameless ? NAMELESS : line->name,
                    line->text);
    }
}

bool run_report(const Request *request)
{
    const Client *reporter = request_client(request);
    const Player *player = reporter->player;
    Target subject;
    char reason[LINE_SIZE];
    int words = find_subject(request, reporter, &subject);
    if (!words || !request_text(request, words, reason, sizeof reason))
        return false;
    if (!rate_take(REPORT_RATE, &request->admin->reports_full_at_s[player->origin],
                   game_time_s(player->game)))
        return error_set(request->error, "that is enough reports for now: wait two minutes");

    bool owners_only = !privacy_is_public(player->pilot) ||
                       is_seen_scrambled(request, &subject.who) ||
                       strcmp(request->operands[0], NAMELESS) == 0;
    journal_add(request->journal, JOURNAL_REPORT, owners_only, "%s reported %s%s%s", player->name,
                target_describe(&subject).text, *reason ? ": " : "", reason);
    quote_lines(request->journal, reporter, &subject, owners_only);
    NodeMessage notice = {NODE_STAFF_NOTICE, .role = owners_only ? STAFF_OWNER : STAFF_MODERATOR};
    snprintf(notice.text, sizeof notice.text, "%s has reported %s. Type /reports to see why.",
             player->name, subject.name);
    game_commands_tell_staff(reporter->clients, notice.role, notice.text);
    node_tell(request->instance->node, &notice);
    text_buffer_puts(request->answer, "Reported, with the last lines that you received.\n");
    return true;
}
