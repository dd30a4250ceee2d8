/* Picking a team, and a hull where hulls have their own figures. */
#include "client/screens/match/match.h"
#include "client/ui/widgets.h"

enum { PANEL_COLUMNS = 50, PANEL_ROWS = 8 };

static void open_pick(ScreenContext *context, void *state)
{
    *(MsgPick *)state = context->connection->server_state.match.objective.picked;
}

static bool pick_team(Ui *ui, MsgPick *pick)
{
    static const char *const TEAMS[NO_TEAM + 1] = {"Cyan", "Gold", "Either"};
    int team = (int)pick->team;
    bool changed = ui_choice(ui, "Team", &team, TEAMS, NO_TEAM + 1);
    pick->team = (Team)team;
    return changed;
}

static bool pick_hull(Ui *ui, MsgPick *pick)
{
    int step = ui_stepper(ui, "Ship", object_spec(hull_spec(pick->hull)->type)->name);
    pick->hull = (HullId)(((int)pick->hull + step + HULL_COUNT) % HULL_COUNT);
    const Hull *hull = hull_spec(pick->hull);
    ui_text(ui, INK_INFO, ALIGN_CENTRE, "Speed %d, shields %d, target radius %d",
            hull->handling.top_speed, hull->shield_strength,
            object_spec(hull->type)->target_radius);
    return step != 0;
}

static void frame(ScreenContext *context, Ui *ui, void *state)
{
    MsgPick *pick = state;
    const MsgObjective *objective = &context->connection->server_state.match.objective;
    ui_panel(ui, match_pick_label(objective), PANEL_COLUMNS, PANEL_ROWS);
    bool changed = objective->may_pick_team && pick_team(ui, pick);
    changed |= objective->may_pick_hull && pick_hull(ui, pick);
    if (changed)
        connection_send(context->connection, &(Message){MSG_PICK, .pick = *pick});
    ui_text(ui, INK_DIM, ALIGN_CENTRE, "\nThis applies from your next ship.%s",
            objective->may_pick_team ? " You cross over only if the teams can still be even." : "");
    if (ui_hint(ui, ACTION_BACK, "Done"))
        screens_pop(context->screens);
}

const char *match_pick_label(const MsgObjective *objective)
{
    return !objective->may_pick_hull  ? "Pick a team"
           : objective->may_pick_team ? "Pick a team and a ship"
                                      : "Pick a ship";
}

const Screen SCREEN_PICK = {.name = "pick",
                            .contexts = CONTEXT_MENU,
                            .background = BACKGROUND_SCREEN_BELOW,
                            .state_size = sizeof(MsgPick),
                            .frame = frame,
                            .open = open_pick};
