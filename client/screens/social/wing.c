/* The wing: who is in it and where, invitations, and passing fuel. */
#include <math.h>

#include "client/render/space.h"
#include "client/screens/social/social.h"
#include "client/state/format.h"
#include "client/ui/table.h"
#include "client/ui/widgets.h"
#include "common/base/text.h"
#include "common/base/util.h"

enum { ANSWER_ROWS = 2, ALONE_ROWS = 3 };
enum { PANEL_COLUMNS = 72, FUEL_LOT_TENTHS = 10 };

typedef struct {
    char invitee[NAME_SIZE], wing_name[NAME_SIZE];
} WingForm;

static void send_order(Connection *connection, WingVerb verb, const char *name)
{
    Message message = {MSG_WING_ORDER, .wing_order = {.verb = verb}};
    text_make_plain(name, message.wing_order.name, NAME_SIZE);
    if (verb == WING_PASS_FUEL)
        message.wing_order.fuel_tenths = FUEL_LOT_TENTHS;
    connection_send(connection, &message);
}

static void send_friend_order(Connection *connection, FriendVerb verb, const char *name)
{
    Message message = {MSG_FRIEND_ORDER, .friend_order = {.verb = verb}};
    text_make_plain(name, message.friend_order.name, NAME_SIZE);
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

/* In the viewer's frame. The mate must be located. */
static Vec3 mate_position(const ViewState *view_state, const WingMate *mate)
{
    /* If the ship is in view, that position is newer than the one in the wing's report. */
    for (int i = 0; i < view_state->contact_count; i++)
        if (SDL_strcmp(view_state->contacts[i].name, mate->name) == 0)
            return view_state->contacts[i].pose.position;
    return frame_point_in(&view_state->viewer,
                          (Vec3){mate->position[0], mate->position[1], mate->position[2]});
}

ShortText wing_bearing(const ViewState *view_state, const WingMate *mate)
{
    static const char *const ARROWS[] = {"←", "↙", "↓", "↘", "→", "↗", "↑", "↖", "←"};
    if (!view_state || !mate->located || mate->you)
        return (ShortText){""};
    Vec3 at = mate_position(view_state, mate);
    return format_text("%s %s %.0f°", format_range(vec_length(at)).text,
                       ARROWS[lround(atan2(at.y, at.x) * 4 / PI) + 4],
                       atan2(hypot(at.x, at.y), at.z) * 180 / PI);
}

static bool leads(const MsgWing *wing)
{
    return wing->mate_count == 0 || wing->mates[0].you;
}

static void offer_mate_orders(Connection *connection, ScreenStack *screens, Ui *ui,
                              const WingMate *mate, bool chosen)
{
    if (ui_hint(ui, ACTION_ACCEPT, "Call") || chosen)
        chat_open_to(&connection->server_state.radio, screens, mate->name);
    const ViewState *view_state = connection->view_state;
    bool astray =
        view_state && mate->located && vec_length(mate_position(view_state, mate)) > SCANNER_RANGE;
    if (astray && ui_hint(ui, ACTION_ALTERNATE, "Jump to them"))
        send_friend_order(connection, FRIEND_REJOIN, mate->name);
    if (!astray && ui_hint(ui, ACTION_ALTERNATE, "Pass 1 LY of fuel"))
        send_order(connection, WING_PASS_FUEL, mate->name);
}

static void list_mates(Connection *connection, ScreenStack *screens, Ui *ui, const MsgWing *wing)
{
    const UiColumn columns[] = {{"Pilot", NAME_CHARACTERS_MAX + 2, ALIGN_LEFT},
                                {"Where", 0, ALIGN_LEFT},
                                {connection->view_state ? "Bearing" : "", 16, ALIGN_RIGHT},
                                {"Fuel", 7, ALIGN_RIGHT}};
    const MsgWingRoster *roster = &connection->server_state.friends.roster;
    UiTable table =
        ui_table(ui, columns, COUNT_OF(columns), wing->mate_count + roster->absent_count);
    while (ui_table_row(ui, &table)) {
        if (table.list.row >= wing->mate_count) {
            ui_cell(ui, &table, INK_DIM, "  %s", roster->absent[table.list.row - wing->mate_count]);
            ui_cell(ui, &table, INK_DIM, "Offline");
            continue;
        }
        const WingMate *mate = &wing->mates[table.list.row];
        Ink ink = mate->you ? INK_TEXT : INK_FRIEND;
        ui_cell(ui, &table, ink, "%s %s", table.list.row == 0 ? "★" : " ", mate->name);
        ui_cell(ui, &table, ink, "%s", wing_whereabouts(wing, mate).text);
        ui_cell(ui, &table, ink, "%s", wing_bearing(connection->view_state, mate).text);
        ui_cell(ui, &table, ink, "%s", format_distance(mate->fuel_tenths).text);
    }
    int selected = table.list.selected;
    if (selected >= wing->mate_count && leads(wing) && ui_hint(ui, ACTION_ALTERNATE, "Strike off"))
        send_friend_order(connection, FRIEND_DISMISS, roster->absent[selected - wing->mate_count]);
    if (selected >= 0 && selected < wing->mate_count && !wing->mates[selected].you)
        offer_mate_orders(connection, screens, ui, &wing->mates[selected], table.chosen);
}

static void offer_rescue(Connection *connection, Ui *ui, const MsgDistress *call)
{
    ui_text(ui, INK_WARNING, ALIGN_CENTRE, "%s is stranded %s", call->name,
            distress_whereabouts(call).text);
    ShortText pay = format_text("%.1f Cr a light year", call->reward_tenths / 10.0);
    if (call->alongside && ui_button(ui, format_text("Pass them 1 LY, for %s", pay.text).text))
        send_order(connection, WING_PASS_FUEL, call->name);
    if (!call->alongside && ui_button(ui, format_text("Jump to them: they pay %s", pay.text).text))
        send_friend_order(connection, FRIEND_ANSWER_CALL, "");
}

/* A gamepad's Choose opens the on-screen keyboard, so it submits a field with another button. */
static bool submitted_field(Ui *ui, const char *label, char text[NAME_SIZE], const char *verb)
{
    bool entered = ui_field(ui, label, text, NAME_SIZE);
    Action submit = ui->keys->pad_in_use ? ACTION_ALTERNATE : ACTION_ACCEPT;
    return (ui_last_focused(ui) && ui_hint(ui, submit, verb)) || entered;
}

static void offer_invitation(Connection *connection, Ui *ui, const MsgWing *wing)
{
    if (ui_button(ui, format_text("Join the wing of %s", radio_display_name(wing->inviter)).text))
        send_order(connection, WING_ACCEPT, wing->inviter);
    if (ui_button(ui, "Decline"))
        send_order(connection, WING_DECLINE, wing->inviter);
}

/* Which of the panel's rows apply just now. */
typedef struct {
    bool invitation, start_beside, rescue, members, rename, sights, fuel_call;
} WingRows;

static WingRows rows_for(const Connection *connection)
{
    const ServerState *server_state = &connection->server_state;
    const Friends *friends = &server_state->friends;
    return (WingRows){
        .invitation = server_state->wing.invited,
        .start_beside = friends->roster.may_start_beside,
        .rescue = friends->distress.open,
        .members = server_state->wing.mate_count > 0 || friends->roster.name[0],
        .rename = friends->roster.name[0] && leads(&server_state->wing),
        .sights = connection->view_state != NULL,
        .fuel_call = connection->view_state && server_state->community.rules.friends,
    };
}

/* Each group of rows is followed by a blank one. */
static int panel_height(const ServerState *server_state, WingRows rows)
{
    int listed = server_state->wing.mate_count + server_state->friends.roster.absent_count;
    int offers = 2 * rows.invitation + rows.start_beside + 2 * rows.rescue;
    int pilots = rows.members ? 1 + listed : ALONE_ROWS;
    int buttons = rows.sights + rows.fuel_call + rows.members;
    return offers + (offers > 0) + pilots + 1 + (1 + rows.rename) + (buttons > 0) + buttons +
           ANSWER_ROWS;
}

static void run_offers(Connection *connection, Ui *ui, WingRows rows)
{
    const Friends *friends = &connection->server_state.friends;
    if (rows.invitation)
        offer_invitation(connection, ui, &connection->server_state.wing);
    ShortText start =
        format_text("Start at %s, with your wing", system_at(friends->roster.station).name);
    if (rows.start_beside && ui_button(ui, start.text))
        send_friend_order(connection, FRIEND_START_BESIDE, "");
    if (rows.rescue)
        offer_rescue(connection, ui, &friends->distress);
    ui_cut_top(ui, rows.invitation || rows.start_beside || rows.rescue);
}

static void run_orders(Connection *connection, Ui *ui, WingForm *form, WingRows rows)
{
    if (submitted_field(ui, "Invite by name or ID", form->invitee, "Invite")) {
        wing_invite(connection, form->invitee);
        form->invitee[0] = '\0';
    }
    if (rows.rename && submitted_field(ui, "Rename the wing     ", form->wing_name, "Rename")) {
        send_friend_order(connection, FRIEND_RENAME_WING, form->wing_name);
        form->wing_name[0] = '\0';
    }
    ui_cut_top(ui, ui_rows(ui) > rows.sights + rows.fuel_call + rows.members);
    if (rows.sights && ui_button(ui, "Invite the pilot in your sights"))
        send_order(connection, WING_INVITE_SIGHTED, "");
    if (rows.fuel_call && ui_button(ui, "Call for fuel"))
        send_friend_order(connection, FRIEND_CALL_FOR_FUEL, "");
    if (rows.members && ui_button(ui, "Leave the wing"))
        send_order(connection, WING_LEAVE, "");
}

static void frame(ScreenContext *context, Ui *ui, void *state)
{
    Connection *connection = context->connection;
    ServerState *server_state = &connection->server_state;
    const char *name = server_state->friends.roster.name;
    WingRows rows = rows_for(connection);
    ui_panel(ui, name[0] ? name : "Wing", PANEL_COLUMNS, panel_height(server_state, rows));
    Rect answer = ui_cut_bottom(ui, 1);
    run_offers(connection, ui, rows);
    if (rows.members)
        list_mates(connection, context->screens, ui, &server_state->wing);
    else
        ui_text(ui, INK_DIM, ALIGN_LEFT,
                "You fly alone. Up to %d pilots can form a wing: they cannot hurt each other, they "
                "share jobs and fuel, and one key follows the leader's jumps.",
                WING_SIZE_MAX);
    ui_cut_top(ui, 1);
    run_orders(connection, ui, state, rows);
    if (ui_hint(ui, ACTION_BACK, "Back"))
        screens_pop(context->screens);

    Radio *radio = &server_state->radio;
    radio->feed_shown_s = context->now_s;
    const RadioEntry *newest = radio_fresh_line(radio, context->now_s);
    if (newest) {
        double opacity = timed_text_opacity(&newest->line, context->now_s, RADIO_LINE_SECONDS);
        ui_print(ui, answer, colour_fade(ui_ink(ui, radio_ink(newest)), opacity), ALIGN_CENTRE,
                 newest->line.text);
    }
}

const Screen SCREEN_WING = {.name = "wing",
                            .contexts = CONTEXT_MENU,
                            .background = BACKGROUND_SCREEN_BELOW,
                            .state_size = sizeof(WingForm),
                            .frame = frame};
