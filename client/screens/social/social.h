/* The screens for chat and the wing, and what they draw over other screens. */
#pragma once

#include "client/screens/hud/layout.h"
#include "client/state/format.h"

extern const Screen SCREEN_CHAT;
extern const Screen SCREEN_QUICK_CALLS, SCREEN_QUICK_CALLS_IN_FLIGHT;
extern const Screen SCREEN_PEOPLE;
extern const Screen SCREEN_RADIO_LOG;
extern const Screen SCREEN_WING;

/* Opens SCREEN_CHAT for a private message to one pilot. */
void chat_open_to(Radio *radio, ScreenStack *screens, const char *name);

/* Opens it with some text already typed. */
void chat_open_with(Radio *radio, ScreenStack *screens, const char *text);

/* Whether SCREEN_PEOPLE is of any use in this game. */
bool people_are_listed(const Connection *connection);

/* A row in which left and right choose who will hear the player. */
void chat_choose_audience(Ui *ui, Radio *radio);

/* Moves on by so many audiences. */
void chat_step_audience(Radio *radio, int step);

/* Says `text` to the audience last chosen, or gives a command. */
void chat_send(Connection *connection, const char *text);

void wing_invite(Connection *connection, const char *name);

/* Such as "Lave, docked" or "Diso, 3.6 LY away". */
ShortText wing_whereabouts(const MsgWing *wing, const WingMate *mate);

/* Such as "12.4 km ↗ 35°", with the angle measured from the nose. Empty unless the wingmate is in
 * the same system. */
ShortText wing_bearing(const ViewState *view_state, const WingMate *mate);

/* Who has invited the player, and which key answers. Empty if nobody has. */
ShortText wing_invitation_prompt(const Ui *ui, const MsgWing *wing);

/* The ship that a wingmate is attacking, or NULL. */
const Contact *wing_target(const Connection *connection);

Ink radio_ink(const RadioEntry *logged);

/* Makes a strip across the foot of the Ui's area, with room for so many rows, the new area. */
void social_draw_strip(Ui *ui, int rows);

/* Whether the top screen is such a strip. */
bool social_strip_is_open(const ScreenStack *screens);

/* Whether no screen but the chat strip is open over the one that `ui` belongs to. */
bool social_view_is_clear(const ScreenStack *screens, const Ui *ui);

/* Keeps a space view's text out of the chat strip, while that is open. */
void chat_reserve_strip(const ScreenStack *screens, Hud *hud);

/* For a space view: the wing's prompt, the pending call, the wingmates and the newest lines of the
 * log. */
void social_draw_hud(ScreenContext *context, Hud *hud);

/* Call it after the top screen. Handles the keys that open these screens, and shows the newest line
 * of the log if the screen has not. */
void social_after_screen(const Connection *connection, ScreenStack *screens, Ui *ui);
