/* Picking a team, and a hull where hulls have their own figures. */
#include "client/screens/hud/hud.h"
#include "client/screens/match/match.h"
#include "client/ui/widgets.h"
#include "common/base/util.h"

enum { PANEL_COLUMNS = 50, NOTE_ROWS = 3, HULL_ROWS = 7, MODEL_COLUMNS = 22, LABEL_COLUMNS = 9 };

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

typedef enum {
    FIGURE_SPEED,
    FIGURE_ROLL,
    FIGURE_CLIMB,
    FIGURE_SHIELDS,
    FIGURE_SIZE,
    FIGURE_COUNT
} Figure;

static int figure_of(HullId id, Figure figure)
{
    const Hull *hull = hull_spec(id);
    const int figures[FIGURE_COUNT] = {hull->handling.top_speed, hull->handling.max_roll,
                                       hull->handling.max_pitch, hull->shield_strength,
                                       object_spec(hull->type)->target_radius};
    return figures[figure];
}

/* Each bar is full for the hull that has the most. */
static void draw_hull(Ui ui, HullId hull)
{
    static const char *const LABELS[FIGURE_COUNT] = {"Speed", "Roll", "Climb", "Shields", "Size"};
    hud_draw_ship(&ui, ui_cut_left(&ui, MODEL_COLUMNS), hull_spec(hull)->type);
    ui_cut_top(&ui, 1);
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        int most = 1;
        for (HullId other = 0; other < HULL_COUNT; other++)
            most = max_int(most, figure_of(other, figure));
        Rect row = ui_cut_top(&ui, 1);
        ui_print(&ui, row, ui_ink(&ui, INK_DIM), ALIGN_LEFT, LABELS[figure]);
        int indent = LABEL_COLUMNS * ui.cell_width;
        Rect bar = {row.x + indent, row.y + row.height / 4, row.width - indent, row.height / 2};
        ui_meter(&ui, bar, (double)figure_of(hull, figure) / most,
                 figure == FIGURE_SIZE ? INK_CAUTION : INK_INFO);
    }
}

static bool pick_hull(Ui *ui, MsgPick *pick)
{
    int step = ui_stepper(ui, "Ship", object_spec(hull_spec(pick->hull)->type)->name);
    pick->hull = (HullId)(((int)pick->hull + step + HULL_COUNT) % HULL_COUNT);
    Ui below = *ui;
    below.area = ui_cut_top(ui, HULL_ROWS);
    draw_hull(below, pick->hull);
    return step != 0;
}

static void frame(ScreenContext *context, Ui *ui, void *state)
{
    MsgPick *pick = state;
    const MsgObjective *objective = &context->connection->server_state.match.objective;
    ui_panel(ui, match_pick_label(objective), PANEL_COLUMNS,
             objective->may_pick_team + objective->may_pick_hull * (1 + HULL_ROWS) + NOTE_ROWS);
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
