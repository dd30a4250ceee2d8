/* The universe's side of jobs and refits: boards, orders, and the end of a job at a station or with
 * the ship. What happens in space is in server/world/job_scene.h. */
#pragma once

#include "server/modes/universe/career.h"

MsgPlayRules jobs_play_rules(const Settings *settings);

/* Call after each login, once the commander has been sent. */
void jobs_greet(Career *career);

/* Call whenever the committed commander has been sent again. */
void jobs_after_commit(Career *career);

void jobs_serve(Career *career, MsgWorkOrder order);

/* The commander has flown into a station. */
void jobs_dock(Career *career);

/* The commander's ship has been destroyed or abandoned. */
void jobs_lose_ship(Career *career);

/* Once a tick. Sends whatever has changed of the rules, the boards and the markers. */
void jobs_run(Universe *universe);
