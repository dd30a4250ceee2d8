/* In a page the local server runs in a worker, so its connections are message ports. The listener
 * that the client holds only stands for that worker. */
#include "proto/transport/local.h"

#include "common/base/util.h"
#include "common/platform/browser/page.h"
#include "proto/transport/browser/page_socket.h"

Transport *local_listen(void)
{
    return page_socket_listen(page_parent_accept, "local");
}

TransportConnection *local_connect(UNUSED Transport *listener, UNUSED Address from)
{
    return page_socket_connect(page_child_connect(), "local", "");
}
