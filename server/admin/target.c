#include "server/admin/target.h"

#include <stdio.h>
#include <string.h>

#include "common/base/util.h"

enum {
    MEANINGS_SHOWN_MAX = 3, /* as many as fit in an error */
    TYPED_NAME_SIZE = 256,
};

typedef struct {
    Target targets[MEANINGS_SHOWN_MAX];
    int count; /* may be more than were kept */
    int words_taken;
    bool has_address;
} Meanings;

void target_list_add(TargetList *list, const char *who, const char *name)
{
    list->items = array_reserve(list->items, list->count, &list->capacity, sizeof *list->items);
    Target *target = &list->items[list->count++];
    snprintf(target->who.text, sizeof target->who.text, "%s", who);
    if (!name_clean(name, target->name))
        target->name[0] = '\0';
}

TargetText target_describe(const Target *target)
{
    TargetText out;
    if (who_is_name(&target->who))
        snprintf(out.text, sizeof out.text, "the name %s", target->name);
    else if (who_is_address(&target->who))
        snprintf(out.text, sizeof out.text, "the address %s", target->who.text);
    else if (target->name[0])
        snprintf(out.text, sizeof out.text, "%s (%s)", target->name, target->who.text);
    else
        snprintf(out.text, sizeof out.text, "the key %s", target->who.text);
    return out;
}

static void add_meaning(Meanings *meanings, const Target *target, int words_taken)
{
    for (int i = 0; i < min_int(meanings->count, MEANINGS_SHOWN_MAX); i++)
        if (who_equal(&meanings->targets[i].who, &target->who))
            return;
    if (meanings->count < MEANINGS_SHOWN_MAX)
        meanings->targets[meanings->count] = *target;
    meanings->count++;
    meanings->words_taken = words_taken;
    meanings->has_address |= who_is_address(&target->who);
}

static bool takes_every_word(TargetSyntax syntax)
{
    return syntax == TARGET_LISTED || syntax == TARGET_ANY;
}

/* Adds everybody whose name is one or more words, starting at words[first]. */
static void match_names(Meanings *meanings, char *const *words, int first, TargetSyntax syntax,
                        const TargetList *list)
{
    char typed[TYPED_NAME_SIZE], name[NAME_SIZE];
    size_t used = 0;
    for (int last = first; words[last]; last++) {
        used += (size_t)snprintf(typed + used, sizeof typed - used, "%s ", words[last]);
        if (used >= sizeof typed)
            return;
        if ((takes_every_word(syntax) && words[last + 1]) || !name_clean(typed, name))
            continue;
        for (int i = 0; i < list->count; i++)
            if (name_equal(list->items[i].name, name))
                add_meaning(meanings, &list->items[i], last + 1);
    }
}

/* Adds words[at] if it is a key or an address. */
static void match_key_or_address(Meanings *meanings, char *const *words, int at,
                                 TargetSyntax syntax, const TargetList *list)
{
    Target target = {0};
    if (!who_parse(&target.who, words[at], &(Error){0}) ||
        (takes_every_word(syntax) && words[at + 1]))
        return;
    for (int i = 0; i < list->count; i++)
        if (who_equal(&list->items[i].who, &target.who))
            add_meaning(meanings, &list->items[i], at + 1);
    if (syntax == TARGET_ANY || syntax == TARGET_ANY_THEN_TEXT)
        add_meaning(meanings, &target, at + 1);
}

static void explain_ambiguity(const Meanings *meanings, Error *error)
{
    error_set(error, "that could mean %s", target_describe(&meanings->targets[0]).text);
    for (int i = 1; i < min_int(meanings->count, MEANINGS_SHOWN_MAX); i++)
        error_set(error, "%s or %s", error->text, target_describe(&meanings->targets[i]).text);
    error_set(error, "%s%s: give the key%s", error->text,
              meanings->count > MEANINGS_SHOWN_MAX ? " or others" : "",
              meanings->has_address ? ", or put --name or --address first" : " instead");
}

int target_find(Target *target, char *const *words, TargetSyntax syntax, const TargetList *list,
                const char *not_found, Error *error)
{
    bool name_only = words[1] && strcmp(words[0], "--name") == 0;
    bool address_only = words[1] && strcmp(words[0], "--address") == 0;
    int first = name_only || address_only;
    Meanings meanings = {0};
    if (!name_only)
        match_key_or_address(&meanings, words, first, syntax, list);
    if (name_only)
        match_names(&meanings, words, first, syntax, list);
    /* A player may be called "--name Bob", so the option is also tried as part of a name. No name
     * is tried once --address has worked, so that nobody can stop an address from being banned. */
    if (!address_only || meanings.count == 0)
        match_names(&meanings, words, 0, syntax, list);

    if (meanings.count == 1) {
        *target = meanings.targets[0];
        return meanings.words_taken;
    }
    if (meanings.count > 1)
        explain_ambiguity(&meanings, error);
    else
        error_set(error, "'%.80s%s' is %s", words[first], words[first + 1] ? " ..." : "",
                  not_found);
    return 0;
}
