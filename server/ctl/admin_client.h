/* The calling end of the admin socket. server/admin/admin_socket.h describes the exchange. */
#pragma once

#include <stdio.h>

#include "common/base/error.h"
#include "common/base/text_buffer.h"

/* Sends a command to the server in `folder`, waits for its reply and adds that to `answer`. */
bool admin_client_call(const char *folder, char **words, int word_count, TextBuffer *answer,
                       Error *error);

/* The same for an answer that has no end. It prints each line that is not empty as it comes, until
 * the server stops or the output is closed. */
bool admin_client_follow(const char *folder, char **words, int word_count, FILE *output,
                         Error *error);
