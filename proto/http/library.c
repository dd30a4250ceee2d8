#include "proto/http/library.h"

#include "common/platform/files.h"
#include "common/platform/process.h"
#include "proto/transport/tcp.h"

enum {
    HEADER_BYTES_MAX = 8192,
    READ_BYTES = 4096,
    WRITE_BYTES = 65536,
    POLLED_SOCKETS_MAX = 16,
    TIMEOUT_S = 10,
    /* The library closes its sockets on one turn of the loop, and its timers on the next. */
    TURNS_TO_CLOSE = 3,
    TURNS_MAX = 1000,
};

bool library_open(Library *library, uv_loop_t *loop, lws_callback_function *callback, bool tls,
                  Error *error)
{
    lws_set_log_level(0, NULL);
    /* The library sizes a table by the present limit, and a later socket beyond it is a crash. */
    if (loop)
        process_allow_many_files();
    *library = (Library){.loop = loop,
                         .protocols = {{.name = WEBSOCKET_PROTOCOL,
                                        .callback = callback,
                                        .rx_buffer_size = READ_BYTES,
                                        .tx_packet_size = WRITE_BYTES}}};
    struct lws_context_creation_info info = {
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = library->protocols,
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS | (loop ? LWS_SERVER_OPTION_LIBUV : 0),
        .foreign_loops = loop ? (void **)&library->loop : NULL,
        .pcontext = &library->context,
        .fd_limit_per_thread = loop ? 0 : POLLED_SOCKETS_MAX,
        .max_http_header_data = HEADER_BYTES_MAX,
        .timeout_secs = TIMEOUT_S,
        /* Left to itself, the library would send even a LAN game to the proxy in $http_proxy. */
        .http_proxy_address = "",
        .alpn = "http/1.1",
    };
    /* The downloads bring their own roots, because their TLS library cannot read the system's.
     * SSL_CERT_FILE names others, as it does for OpenSSL. */
    char roots[PATH_SIZE];
    const char *chosen = environment_get("SSL_CERT_FILE");
    if (tls && path_find_resource(roots, "certificates.pem"))
        info.client_ssl_ca_filepath = chosen ? chosen : roots;
    library->context = lws_create_context(&info);
    if (!library->context)
        return error_set(error, "libwebsockets would not start%s",
                         loop ? ". Is its libuv plugin (libwebsockets-evlib-uv) installed?" : "");
    /* Only the host gets this flag. In version 4.1 a context that gets it renumbers OpenSSL's
     * slots, which fails every other context's handshake that is under way. */
    if (tls)
        info.options |= LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT;
    library->host = lws_create_vhost(library->context, &info);
    if (library->host)
        return true;
    library_close(library);
    return error_set(error, "libwebsockets would not set up %s", tls ? "TLS" : "HTTP");
}

static void note_if_closing(uv_handle_t *handle, void *any)
{
    *(bool *)any |= uv_is_closing(handle) != 0;
}

/* On Windows a socket's handle closes only when the system has cancelled its wait. */
static void finish_closing(uv_loop_t *loop)
{
    bool closing = false;
    for (int turn = 0; turn < TURNS_TO_CLOSE || (closing && turn < TURNS_MAX); turn++) {
        if (turn >= TURNS_TO_CLOSE)
            uv_sleep(1);
        uv_run(loop, UV_RUN_NOWAIT);
        closing = false;
        uv_walk(loop, note_if_closing, &closing);
    }
}

void library_close(Library *library)
{
    if (!library->context)
        return;
    lws_context_destroy(library->context);
    if (library->loop)
        finish_closing(library->loop);
    if (library->loop && library->context)
        lws_context_destroy(library->context); /* the second call frees it */
    library->context = NULL;
}
