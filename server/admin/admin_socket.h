/* The server's end of the socket in the data folder, which only the server's own user can open.
 *
 * A caller sends a command's words as a JSON array and shuts down its sending side. The reply is
 * "ok\n" or "error\n", and then the text to show, which for `feed` has no end. */
#pragma once

#include <uv.h>

#include "server/admin/reply.h"

#define ADMIN_REPLY_OK "ok\n"
#define ADMIN_REPLY_ERROR "error\n"

enum { ADMIN_REQUEST_BYTES_MAX = 4096 };

typedef struct AdminSocket AdminSocket;

/* `words` has at least one word, ends with null, and is valid only during the call. The handler
 * must see that admin_reply_send() is called once, either now or later. */
typedef void AdminHandler(void *context, char **words, AdminReply *reply);

/* The caller must hold the folder's lock, and `folder` must outlive the socket. Returns null on
 * failure. */
AdminSocket *admin_socket_open(uv_loop_t *loop, const char *folder, AdminHandler *handler,
                               void *context, Error *error);

/* The loop must run again afterwards, to free it. */
void admin_socket_close(AdminSocket *admin);
