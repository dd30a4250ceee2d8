/* Commands from players. They are the commands of witchspace-ctl, as far as the table in
 * game_commands.c opens each to the player's role, and a few that only a player can give. */
#pragma once

#include "server/admin/admin.h"

/* Returns false if the message is not for the administration. It may disconnect the client. */
bool game_commands_receive(Admin *admin, Client *client, const Message *message);

/* Shows a line to those who have at least this role. */
void game_commands_tell_staff(const Clients *clients, StaffRole least, const char *text);
