/* The wing: who is in it and where, invitations, and passing fuel. */
#include <math.h>

#include "client/render/space.h"
#include "client/screens/social/social.h"
#include "client/state/format.h"
#include "client/ui/table.h"
#include "client/ui/widgets.h"
#include "common/base/text.h"
#include "common/base/util.h"

enum { PANEL_COLUMNS = 72, PANEL_ROWS = 16, FUEL_LOT_TENTHS = 10 };

typedef struct {
    char invitee[NAME_SIZE];
} WingForm;

static void send_order(Connection *connection, WingVerb verb, const char *name)
{
    Message message = {MSG_WING_ORDER, .wing_order = {.verb = verb}};
    text_make_plain(name, message.wing_order.name, NAME_SIZE);
    if (verb == WING_PASS_FUEL)
        message.wing_order.fuel_tenths = FUEL_LOT_TENTHS;
    connection_send(connection, &message);
}

void wing_invite(Connection *connection, const char *name)
{
    send_order(connection, WING_INVITE, name);
}

ShortText wing_whereabouts(const MsgWing *wing, const WingMate *mate)
{
    SystemId home = mate->system;
    for (int i = 0; i < wing->mate_count; i++)
        if (wing->mates[i].you)
            home = wing->mates[i].system;
    StarSystem there = system_at(mate->system), here = system_at(home);
    if (mate->state == MATE_IN_WITCHSPACE)
        return format_text("Witchspace");
    if (mate->system.galaxy != home.galaxy)
        return format_text("%s, galaxy %d", there.name, mate->system.galaxy + 1);
    if (mate->system.index != home.index)
        return format_text("%s, %s", there.name,
                           format_distance(chart_distance(here.place, there.place)).text);
    return format_text("%s%s", there.name, mate->state == MATE_DOCKED ? ", docked" : "");
}

ShortText wing_bearing(const ViewState *view_state, const WingMate *mate)
{
    static const char *const ARROWS[] = {"←", "↙", "↓", "↘", "→", "↗", "↑", "↖", "←"};
    if (!view_state || !mate->located || mate->you)
        return (ShortText){""};
    Vec3 at = frame_point_in(&view_state->viewer,
                             (Vec3){mate->position[0], mate->position[1], mate->position[2]});
    /* If the ship is in view, that position is newer than the one in the wing's report. */
    for (int i = 0; i < view_state->contact_count; i++)
        if (SDL_strcmp(view_state->contacts[i].name, mate->name) == 0)
            at = view_state->contacts[i].pose.position;
    return format_text("%.1f km %s %.0f°", vec_length(at) / UNITS_PER_KM,
                       ARROWS[lround(atan2(at.y, at.x) * 4 / PI) + 4],
                       atan2(hypot(at.x, at.y), at.z) * 180 / PI);
}

static void list_mates(Connection *connection, ScreenStack *screens, Ui *ui, const MsgWing *wing)
{
    static const UiColumn COLUMNS[] = {{"Pilot", NAME_CHARACTERS_MAX + 2, ALIGN_LEFT},
                                       {"Where", 0, ALIGN_LEFT},
                                       {"Bearing", 16, ALIGN_RIGHT},
                                       {"Fuel", 7, ALIGN_RIGHT}};
    UiTable table = ui_table(ui, COLUMNS, COUNT_OF(COLUMNS), wing->mate_count);
    while (ui_table_row(ui, &table)) {
        const WingMate *mate = &wing->mates[table.list.row];
        Ink ink = mate->you ? INK_TEXT : INK_FRIEND;
        ui_cell(ui, &table, ink, "%s %s", table.list.row == 0 ? "★" : " ", mate->name);
        ui_cell(ui, &table, ink, "%s", wing_whereabouts(wing, mate).text);
        ui_cell(ui, &table, ink, "%s", wing_bearing(connection->view_state, mate).text);
        ui_cell(ui, &table, ink, "%s", format_distance(mate->fuel_tenths).text);
    }
    if (table.list.selected < 0 || wing->mates[table.list.selected].you)
        return;
    const char *name = wing->mates[table.list.selected].name;
    if (ui_hint(ui, ACTION_ACCEPT, "Call") || table.chosen)
        chat_open_to(&connection->server_state.radio, screens, name);
    if (ui_hint(ui, ACTION_ALTERNATE, "Pass 1 LY of fuel"))
        send_order(connection, WING_PASS_FUEL, name);
}

static void offer_invitation(Connection *connection, Ui *ui, const MsgWing *wing)
{
    if (ui_button(ui, format_text("Join the wing of %s", radio_display_name(wing->inviter)).text))
        send_order(connection, WING_ACCEPT, wing->inviter);
    if (ui_button(ui, "Decline"))
        send_order(connection, WING_DECLINE, wing->inviter);
    ui_cut_top(ui, 1);
}

static void frame(ScreenContext *context, Ui *ui, void *state)
{
    WingForm *form = state;
    const MsgWing *wing = &context->connection->server_state.wing;
    ui_panel(ui, "Wing", PANEL_COLUMNS, PANEL_ROWS);
    if (ui_hint(ui, ACTION_BACK, "Back"))
        screens_pop(context->screens);
    if (wing->invited)
        offer_invitation(context->connection, ui, wing);
    if (wing->mate_count > 0)
        list_mates(context->connection, context->screens, ui, wing);
    else
        ui_text(ui, INK_DIM, ALIGN_LEFT,
                "You fly alone. Up to %d pilots can form a wing: they cannot hurt each other, they "
                "share jobs and fuel, and one key follows the leader's jumps.",
                WING_SIZE_MAX);
    ui_cut_top(ui, 1);

    if (ui_field(ui, "Invite by name or ID", form->invitee, sizeof form->invitee) ||
        (ui_last_focused(ui) && ui->keys->pad_in_use && ui_hint(ui, ACTION_ALTERNATE, "Invite"))) {
        wing_invite(context->connection, form->invitee);
        form->invitee[0] = '\0';
    }
    ui_cut_top(ui, 1);
    if (context->connection->view_state && ui_button(ui, "Invite the pilot in your sights"))
        send_order(context->connection, WING_INVITE_SIGHTED, "");
    if (wing->mate_count > 0 && ui_button(ui, "Leave the wing"))
        send_order(context->connection, WING_LEAVE, "");

    Radio *radio = &context->connection->server_state.radio;
    radio->feed_shown_s = context->now_s;
    if (radio->logged > 0) {
        const RadioEntry *newest = radio_log_line(radio, 0);
        double opacity = timed_text_opacity(&newest->line, context->now_s, RADIO_LINE_SECONDS);
        ui_print(ui, ui_cut_bottom(ui, 1), colour_fade(ui_ink(ui, radio_ink(newest)), opacity),
                 ALIGN_CENTRE, newest->line.text);
    }
}

const Screen SCREEN_WING = {.name = "wing",
                            .contexts = CONTEXT_MENU,
                            .background = BACKGROUND_SCREEN_BELOW,
                            .state_size = sizeof(WingForm),
                            .frame = frame};
