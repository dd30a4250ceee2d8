#include "client/screens/training/tour.h"

#include <string.h>

#include "common/base/util.h"

static const double PATIENCE_S = 120;

typedef struct {
    const char *screen; /* the name of the one that it waits for */
    double pause_s;     /* so that the viewer can read it */
    Action action;
    const char *caption; /* NULL keeps the last */
    bool at_market;      /* it also waits for the ship to have arrived there */
} TourStep;

static const TourStep STEPS[] = {
    {"status", 3, ACTION_SHORT_CHART, .caption = "A career starts at Lave, with 100 credits."},
    {"short_chart", 4, ACTION_BUY, .caption = "Lave grows food. Leesti makes machines, and eats."},
    {"buy", 3, ACTION_ALTERNATE, .caption = "Buy cheap."},
    {"buy", 2, ACTION_LAUNCH, .caption = NULL},
    {"flight", 3, ACTION_HYPERSPACE, .caption = "Launch, and start the hyperspace countdown."},
    {"flight", 2, ACTION_DOCKING_ON, .caption = NULL, .at_market = true},
    {"status", 1, ACTION_SELL, .caption = "The docking computer finds the station, and its slot."},
    {"sell", 3, ACTION_ALTERNATE, .caption = "Sell dear. Repeat until rich."},
    {"sell", 3, ACTION_LAUNCH, .caption = NULL},
    {"flight", 2, ACTION_SELF_DESTRUCT, .caption = "And never press this key."},
    {"game_over", 6, ACTION_NONE, .caption = NULL},
};

static void press(KeyLog *keys, Action action)
{
    Binding binding = keys->bindings.of[action][0];
    keylog_set(keys, binding.modifier, true);
    keylog_set(keys, binding.control, true);
    keylog_set(keys, binding.control, false);
    keylog_set(keys, binding.modifier, false);
}

static bool is_ready(const TourStep *step, const ScreenStack *screens, const Commander *commander)
{
    return strcmp(screens_at(screens, 0)->screen->name, step->screen) == 0 &&
           (!step->at_market || system_id_equal(commander->system, TRADE_RUN_MARKET));
}

bool tour_run(Tour *tour, ScreenContext *context)
{
    CareerState *career_state = &context->connection->server_state.career_state;
    const TourStep *step = &STEPS[tour->step];
    bool ready = is_ready(step, context->screens, &career_state->commander);
    if (ready != tour->ready || tour->since_s == 0)
        *tour = (Tour){tour->step, ready, context->now_s};
    double waited_s = context->now_s - tour->since_s;
    if (!ready || waited_s < step->pause_s)
        return waited_s < PATIENCE_S;
    if (tour->step == COUNT_OF(STEPS) - 1)
        return false;
    if (step->action == ACTION_SHORT_CHART)
        career_state_choose(career_state, TRADE_RUN_MARKET.index);
    press(context->keys, step->action);
    *tour = (Tour){tour->step + 1, false, context->now_s};
    return true;
}

InstructionPanel tour_panel(const Tour *tour)
{
    const TourStep *step = &STEPS[tour->step];
    while (!step->caption)
        step--;
    return (InstructionPanel){{"DEMO: press any key"}, INK_INFO, {.text = step->caption}, NULL};
}
