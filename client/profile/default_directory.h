/* The directory that a packager may build in, with CMake's WITCHSPACE_DIRECTORY. It is only
 * offered: nothing contacts it until the player has said yes. */
#pragma once

/* "" if there is none. */
const char *default_directory(void);
