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

void match_menu(ScreenStack *screens, const MatchStatus *status, Ui *ui)
{
    if (offers_pick(status) && ui_button(ui, match_pick_label(&status->objective)))
        screens_replace(screens, &SCREEN_PICK);
    if (offers_cup(status) && ui_button(ui, "Cup"))
        screens_replace(screens, &SCREEN_CUP);
}
