/* What a server tells the program that started it. Each status replaces the one before. */
#pragma once

#include <stdbool.h>

#include "proto/link/invitation.h"

/* A parent passes the password in the environment, because every user of a machine can read a
 * command line. */
#define PASSWORD_VARIABLE "WITCHSPACE_PASSWORD"

enum {
    ADVICE_LINES_MAX = 5,
    ADVICE_LINE_SIZE = 400,
    SERVER_MESSAGE_SIZE = 900,
};

typedef enum {
    SERVER_STARTING,
    SERVER_RUNNING,
    SERVER_FINISHED, /* it has saved and stopped, or has completed an import */
    SERVER_FAILED,
    SERVER_PHASE_COUNT,
} ServerPhase;

/* The invitation, and sentences that tell the host how friends can join. A line may be empty. */
typedef struct {
    char link[INVITATION_TEXT_SIZE];
    char lines[ADVICE_LINES_MAX][ADVICE_LINE_SIZE];
} JoinAdvice;

typedef struct {
    ServerPhase phase;
    int port; /* 0 unless it is running */
    JoinAdvice advice;
    char message[SERVER_MESSAGE_SIZE]; /* why it failed, or what an import did */
} ServerStatus;

/* One line of JSON with its newline, to be freed. */
char *server_status_encode(const ServerStatus *status);

/* Returns false, and leaves `status` alone, if the line is not a status. */
bool server_status_decode(ServerStatus *status, const char *line);
