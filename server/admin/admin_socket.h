/* Both ends of the Unix socket in the data folder, which only the server's own user can open.
 *
 * A caller sends a command's words as a JSON array and shuts down its sending side. The answer is
 * "ok\n" or "error\n", and then the text to show. */
#pragma once

#include <stdio.h>
#include <uv.h>

#include "common/base/error.h"

typedef struct AdminSocket AdminSocket;

/* `words` has at least one, and ends with null. */
typedef bool AdminHandler(void *context, char **words, FILE *answer, Error *error);

/* The caller must hold the folder's lock. Returns null on failure. */
AdminSocket *admin_socket_open(uv_loop_t *loop, const char *folder, AdminHandler *handler,
                               void *context, Error *error);

/* The loop must run again afterwards, to free it. */
void admin_socket_close(AdminSocket *admin);

/* Blocks until the server in `folder` has answered, and copies what it says to `output`. */
bool admin_socket_call(const char *folder, char **words, int word_count, FILE *output,
                       Error *error);
