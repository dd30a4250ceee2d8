#include "server/admin/admin_socket.h"

#include <cJSON.h>
#include <stdlib.h>

#include "common/base/list.h"
#include "common/base/util.h"
#include "common/platform/local_socket.h"
#include "server/store/data_folder.h"

enum { BACKLOG = 16, UNREAD_BYTES_MAX = 1 << 20 /* of a stream */ };

typedef struct {
    ListNode node;
    AdminSocket *admin;
    uv_pipe_t pipe;
    char request[ADMIN_REQUEST_BYTES_MAX + 1];
    size_t request_size;
    AdminReply *pending; /* the reply that the handler has yet to send */
    bool streaming;
} AdminConnection;

typedef struct {
    uv_write_t write;
    TextBuffer text;
    bool is_last;
} Output;

struct AdminSocket {
    uv_pipe_t listener;
    const char *folder;
    AdminHandler *handler;
    void *context;
    List connections;
};

static void free_owner(uv_handle_t *handle)
{
    free(handle->data);
}

static void close_connection(AdminConnection *connection)
{
    if (uv_is_closing((uv_handle_t *)&connection->pipe))
        return;
    if (connection->pending)
        connection->pending->recipient = NULL;
    list_remove(&connection->admin->connections, &connection->node);
    uv_close((uv_handle_t *)&connection->pipe, free_owner);
}

static void on_written(uv_write_t *write, int status)
{
    Output *output = (Output *)write;
    if (output->is_last || status != 0)
        close_connection(write->data);
    text_buffer_free(&output->text);
    free(output);
}

static void write_text(AdminConnection *connection, const char *status, const char *text,
                       bool is_last)
{
    Output *output = allocate(1, sizeof *output);
    output->write.data = connection;
    output->is_last = is_last;
    text_buffer_puts(&output->text, connection->streaming ? "" : status);
    text_buffer_puts(&output->text, text);
    uv_buf_t buffer = uv_buf_init(output->text.bytes, (unsigned)output->text.length);
    int code = uv_write(&output->write, (uv_stream_t *)&connection->pipe, &buffer, 1, on_written);
    if (code != 0)
        on_written(&output->write, code);
}

static void deliver(AdminReply *reply, bool succeeded)
{
    AdminConnection *connection = reply->recipient;
    connection->pending = NULL;
    write_text(connection, succeeded ? ADMIN_REPLY_OK : ADMIN_REPLY_ERROR,
               succeeded ? text_buffer_text(&reply->text) : reply->error.text, true);
}

static void stream_text(AdminReply *reply, const char *text)
{
    AdminConnection *connection = reply->recipient;
    if (uv_stream_get_write_queue_size((uv_stream_t *)&connection->pipe) > UNREAD_BYTES_MAX)
        close_connection(connection);
    else
        write_text(connection, ADMIN_REPLY_OK, text, false);
    connection->streaming = true;
}

static void handle_request(AdminConnection *connection)
{
    cJSON *request = cJSON_ParseWithLength(connection->request, connection->request_size);
    int count = cJSON_IsArray(request) ? cJSON_GetArraySize(request) : 0;
    char **words = allocate(count + 1, sizeof *words);
    bool valid = count > 0;
    for (int i = 0; i < count; i++) {
        words[i] = cJSON_GetStringValue(cJSON_GetArrayItem(request, i));
        valid = valid && words[i];
    }
    AdminReply *reply = admin_reply_new(deliver, connection);
    reply->stream = stream_text;
    connection->pending = reply;
    if (valid) {
        connection->admin->handler(connection->admin->context, words, reply);
    } else {
        error_set(&reply->error, "a request is a JSON array of words, of up to %d bytes",
                  ADMIN_REQUEST_BYTES_MAX);
        admin_reply_send(reply, false);
    }
    free(words);
    cJSON_Delete(request);
}

static void provide_buffer(uv_handle_t *handle, UNUSED size_t wanted, uv_buf_t *buffer)
{
    AdminConnection *connection = handle->data;
    *buffer = uv_buf_init(connection->request + connection->request_size,
                          (unsigned)(sizeof connection->request - connection->request_size));
}

static void on_read(uv_stream_t *stream, ssize_t size, UNUSED const uv_buf_t *buffer)
{
    AdminConnection *connection = stream->data;
    if (size > 0)
        connection->request_size += (size_t)size;
    /* A request ends with the stream, at a zero byte, or when it has filled the buffer. */
    if (size < 0 || (size > 0 && connection->request[connection->request_size - 1] == '\0')) {
        uv_read_stop(stream);
        handle_request(connection);
    }
}

static void on_connection(uv_stream_t *listener, int status)
{
    if (status != 0)
        return;
    AdminConnection *connection = allocate(1, sizeof *connection);
    connection->admin = listener->data;
    list_append(&connection->admin->connections, &connection->node);
    uv_pipe_init(listener->loop, &connection->pipe, false);
    connection->pipe.data = connection;
    uv_stream_t *stream = (uv_stream_t *)&connection->pipe;
    if (uv_accept(listener, stream) != 0 || uv_read_start(stream, provide_buffer, on_read) != 0)
        close_connection(connection);
}

static bool start_listening(AdminSocket *admin, Error *error)
{
    if (!local_socket_bind(&admin->listener, admin->folder, DATA_ADMIN_SOCKET, error))
        return false;
    int code = uv_listen((uv_stream_t *)&admin->listener, BACKLOG, on_connection);
    return code == 0 || error_set(error, "cannot listen on %s/" DATA_ADMIN_SOCKET ": %s",
                                  admin->folder, uv_strerror(code));
}

AdminSocket *admin_socket_open(uv_loop_t *loop, const char *folder, AdminHandler *handler,
                               void *context, Error *error)
{
    AdminSocket *admin = allocate(1, sizeof *admin);
    *admin = (AdminSocket){.folder = folder, .handler = handler, .context = context};
    uv_pipe_init(loop, &admin->listener, false);
    admin->listener.data = admin;
    if (start_listening(admin, error))
        return admin;
    admin_socket_close(admin);
    return NULL;
}

void admin_socket_close(AdminSocket *admin)
{
    local_socket_unbind(admin->folder, DATA_ADMIN_SOCKET);
    while (admin->connections.first)
        close_connection(LIST_ITEM(admin->connections.first, AdminConnection, node));
    uv_close((uv_handle_t *)&admin->listener, free_owner);
}
