/* What jobs and places add to the cockpit. */
#pragma once

#include "client/screens/hud/layout.h"

/* The job's next step, and where the compass is set. */
void job_hud_draw(const Connection *connection, Hud *hud);

/* Once a frame. Takes the key that moves the compass on, and keeps the server told of the course.
 */
void job_hud_steer(Connection *connection, Ui *ui);
