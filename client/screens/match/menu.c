/* The rows that a match adds to the Escape menu. */
#include "client/screens/match/match.h"
#include "client/ui/widgets.h"

static bool offers_pick(const MatchStatus *status)
{
    return status->objective.may_pick_team || status->objective.may_pick_hull;
}

static bool offers_cup(const MatchStatus *status)
{
    return status->cup.bracket.state != CUP_NONE;
}

int match_menu_rows(const MatchStatus *status)
{
    return offers_pick(status) + offers_cup(status);
}

static void offer(ScreenStack *screens, Ui *ui, const char *label, const Screen *screen)
{
    if (ui_button(ui, label))
        screens_replace(screens, screen);
}

void match_menu(ScreenStack *screens, const MatchStatus *status, Ui *ui)
{
    if (offers_pick(status))
        offer(screens, ui, match_pick_label(&status->objective), &SCREEN_PICK);
    if (offers_cup(status))
        offer(screens, ui, "Cup", &SCREEN_CUP);
}
