/* Notices that a link's path has died while the server can still be reached by another, as when a
 * firewall starts to drop UDP or a laptop changes networks. It takes a few seconds, where the
 * transport's own time-out takes 15. If the server is silent on every path, it finds nothing, and
 * the link rides the outage out. */
#pragma once

#include "client/net/dialer.h"

typedef struct PathWatch PathWatch;

typedef enum { NEW_PATH_NONE, NEW_PATH_UDP, NEW_PATH_OTHER } NewPath;

/* Copies the options with which the link dialed. */
PathWatch *path_watch_open(const DialerOptions *options);

/* Accepts NULL. */
void path_watch_close(PathWatch *watch);

/* Call it after each poll of the link, with a count of the answers that the link has had. A packet
 * that merely arrives is no answer, since a path can die in one direction. */
NewPath path_watch_update(PathWatch *watch, uint64_t answers, double now_s);
