/* What the other servers of a shared store tell this one, apart from what concerns its game. */
#pragma once

#include "server/instance/instance.h"

/* The `on_message` of an instance's node, whose `context` is the instance. */
void instance_receive_node_message(void *context, const NodeMessage *message);

/* Logs a line and shows it to everybody, on every node. */
void instance_announce_everywhere(Instance *instance, const char *text);
