/* The badge that says that the link is bad, over whatever screen is up. */
#pragma once

#include "client/app/app.h"

typedef enum { LINK_SIGN_NONE, LINK_SIGN_POOR, LINK_SIGN_SILENT } LinkSign;

LinkSign link_sign_for(SessionStats stats);
/* In a right-hand corner: the top in flight, and the bottom on a page, whose tabs are at the top.
 */
void link_sign_draw(const Ui *ui, SessionStats stats, bool on_top);
