/* The badge that says that the link is bad, over whatever screen is up. */
#pragma once

#include "client/app/app.h"

typedef enum { LINK_SIGN_NONE, LINK_SIGN_POOR, LINK_SIGN_SILENT } LinkSign;

LinkSign link_sign_for(SessionStats stats);
void link_sign_draw(const Ui *ui, SessionStats stats);
