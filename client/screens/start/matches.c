/* The matches that start with no questions, and the options of Quick match. */
#include <ctype.h>

#include "client/screens/start/form.h"
#include "client/screens/start/start.h"
#include "client/ui/widgets.h"
#include "common/base/util.h"

enum { OPTIONS_ROWS = 10 };

void start_quick_match(ScreenContext *context)
{
    const QuickMatchChoices *chosen = &context->profile->preferences.quick_match;
    ShortText mode = format_text("server.mode=%s", QUICK_MODE_KEYS[chosen->mode]);
    ShortText arena = format_text("match.arena=%s", ARENA_KEYS[chosen->arena]);
    ShortText skill = format_text("match.skill=%s", SKILL_KEYS[chosen->skill]);
    ShortText hulls = format_text("match.own_hulls=%s", chosen->own_hulls ? "true" : "false");
    connection_host(context->connection, context->profile->name, "quick-match", DATA_KEPT,
                    (const char *const[]){mode.text, arena.text, skill.text, hulls.text, NULL});
}

/* Steps through the words of a setting, each shown with a capital. */
static int choose(Ui *ui, const char *label, int index, const char *const *keys, int count)
{
    ShortText shown = format_text("%c%s", toupper(keys[index][0]), keys[index] + 1);
    return (index + ui_stepper(ui, label, shown.text) + count) % count;
}

static const char *const ARENA_HELP[ARENA_KIND_COUNT] = {
    "Nothing but you and them.", "Rocks to hide behind, and to crash into.",
    "A Coriolis to hide behind. Its doors are shut.",
    "A sun, much too close. Watch the cabin temperature.", "A new arena for each round."};

static const char *mode_help(int index)
{
    ServerMode mode;
    return match_mode_parse(QUICK_MODE_KEYS[index], &mode, &(Error){0}) ? MODE_SUMMARIES[mode] : "";
}

static void options_frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    QuickMatchChoices *chosen = &context->profile->preferences.quick_match;
    ui_panel(ui, "Quick match", FORM_COLUMNS, OPTIONS_ROWS);
    bool play = ui_button(ui, "Play");
    ui_cut_top(ui, 1);
    chosen->mode = choose(ui, "Mode", chosen->mode, QUICK_MODE_KEYS, QUICK_MODE_COUNT);
    const char *help = mode_help(chosen->mode);
    chosen->arena =
        (ArenaKind)choose(ui, "Arena", (int)chosen->arena, ARENA_KEYS, ARENA_KIND_COUNT);
    if (ui_last_focused(ui))
        help = ARENA_HELP[chosen->arena];
    chosen->skill = choose(ui, "AI pilots", chosen->skill, SKILL_KEYS, COUNT_OF(SKILL_KEYS));
    if (ui_last_focused(ui))
        help = "How well the others fly.";
    ui_switch(ui, "Hulls differ", &chosen->own_hulls);
    if (ui_last_focused(ui))
        help = chosen->own_hulls ? "Each ship has its own strengths. Pick yours in the menu."
                                 : "Every ship flies like a Cobra, whatever it looks like.";
    ui_text(ui, INK_DIM, ALIGN_CENTRE, "\n%s\nQuick match remembers your choices.", help);
    bool back = ui_hint(ui, ACTION_BACK, "Back");
    if (play || back)
        profile_commit(context->profile);
    if (play)
        start_quick_match(context);
    else if (back)
        screens_pop(context->screens);
}

const Screen SCREEN_QUICK_MATCH = {
    .name = "quick-match", .contexts = CONTEXT_MENU, .frame = options_frame};

void start_duel(ScreenContext *context)
{
    connection_host(context->connection, context->profile->name, "duel", DATA_KEPT,
                    (const char *const[]){"server.mode=duel", NULL});
}

bool start_split(ScreenContext *context, const char *second_name, Error *error)
{
    if (context->connection->state == CONNECTION_IDLE)
        connection_host(context->connection, context->profile->name, "duel", DATA_KEPT,
                        (const char *const[]){"server.mode=duel", "duel.empty_seat=wait", NULL});
    context->split = split_open(context->connection, second_name, error);
    if (!context->split)
        connection_leave(context->connection);
    return context->split != NULL;
}

void start_split_duel(ScreenContext *context)
{
    Error error;
    if (!start_split(context, "", &error))
        toast_show(context->toast, "%s", error.text);
}
