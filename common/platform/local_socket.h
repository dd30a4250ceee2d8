/* A stream between two processes of one user on this machine, named by a file in a folder. */
#pragma once

#include <stddef.h>

#include "common/base/error.h"

struct uv_pipe_s; /* only a server listens, and it has a libuv loop */

/* Binds an initialised pipe, ready for uv_listen(). It replaces a socket that a killed process left
 * behind, so the caller must hold a lock on the folder. */
bool local_socket_bind(struct uv_pipe_s *pipe, const char *folder, const char *name, Error *error);

/* Removes the name that local_socket_bind() made. */
void local_socket_unbind(const char *folder, const char *name);

/* The calling end, on which every call waits. Its errors are the system's reason alone, for the
 * caller to put in context. */
typedef struct LocalSocket LocalSocket;

typedef enum { LOCAL_CONNECTED, LOCAL_NOBODY_LISTENS, LOCAL_FAILED } LocalConnectResult;

/* A later read fails after `timeout_s` of silence. 0 waits for ever. */
LocalConnectResult local_socket_connect(const char *folder, const char *name, int timeout_s,
                                        LocalSocket **socket, Error *error);

/* Sends the whole text, and then tells the other end that no more will come: by ending the stream
 * or, on a system that cannot end it in one direction, by sending a zero byte. */
bool local_socket_send_last(LocalSocket *socket, const char *text, Error *error);

/* Returns the count of bytes, 0 at the end of the stream, or -1. */
int local_socket_read(LocalSocket *socket, char *bytes, size_t size, Error *error);

void local_socket_close(LocalSocket *socket);
