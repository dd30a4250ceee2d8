#include "server/admin/cluster.h"
#include "server/instance/json_writing.h"

#include <cJSON.h>
#include <string.h>

static bool check_is_node(const Request *request)
{
    return node_is_member(request->instance->node) ||
           error_set(request->error, "this server is not a node: that takes a universe whose "
                                     "store.url is set");
}

static void print_nodes(const cJSON *json, TextBuffer *out)
{
    text_buffer_printf(out, "%5s  %-28s  %6s  %7s  %s\n", "NODE", "ADDRESS", "PILOTS", "SYSTEMS",
                       "STATE");
    for (const cJSON *node = cJSON_GetObjectItem(json, "nodes")->child; node; node = node->next)
        text_buffer_printf(out, "%5.0f  %-28s  %6.0f  %7.0f  %s%s\n", member_number(node, "epoch"),
                           member_text(node, "address"), member_number(node, "pilots"),
                           member_number(node, "systems"), member_text(node, "state"),
                           cJSON_IsTrue(cJSON_GetObjectItem(node, "self")) ? " (this one)" : "");
}

bool run_nodes(const Request *request)
{
    if (!check_is_node(request))
        return false;
    const Node *self = request->instance->node;
    if (!node_epoch(self))
        return error_set(request->error, "this node has lost its lease, and is waiting for the "
                                         "database: see its log");
    cJSON *json = cJSON_CreateObject(), *list = cJSON_AddArrayToObject(json, "nodes");
    int count = 0;
    const NodeRow *nodes = node_list(self, &count);
    for (const NodeRow *node = nodes; node < nodes + count; node++) {
        cJSON *row = json_add_row(list);
        cJSON_AddNumberToObject(row, "epoch", (double)node->epoch);
        cJSON_AddStringToObject(row, "address", node->address);
        cJSON_AddNumberToObject(row, "pilots", node->pilots);
        cJSON_AddNumberToObject(row, "max_pilots", node->max_pilots);
        cJSON_AddNumberToObject(row, "systems", node->systems);
        cJSON_AddStringToObject(row, "state",
                                node_is_silent(node) ? "silent"
                                : node->draining     ? "draining"
                                                     : "open");
        cJSON_AddBoolToObject(row, "self", node->epoch == node_epoch(self));
    }
    return request_answer_either(request, json, print_nodes);
}

static void on_drained(void *context, bool drained)
{
    AdminReply *reply = context;
    if (drained)
        text_buffer_puts(&reply->text, "This node is empty, and can be shut down.\n");
    else
        error_set(&reply->error, "draining was called off");
    admin_reply_send(reply, drained);
}

bool run_drain(const Request *request)
{
    const char *operand = request->operands[0];
    Node *node = request->instance->node;
    if (operand && strcmp(operand, "cancel") != 0)
        return error_set(request->error, "drain takes only the word cancel");
    if (!check_is_node(request) || !node_set_draining(node, !operand, request->error))
        return false;
    if (operand)
        text_buffer_puts(request->answer, "This node takes pilots again.\n");
    else
        node_await_drained(node, on_drained, request_defer(request));
    return true;
}
