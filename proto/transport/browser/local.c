/* In a page the local server runs in a worker, so its connections are message ports. The listener
 * that the client holds only stands for that worker. */
#include "proto/transport/local.h"

#include "common/base/util.h"
#include "common/platform/browser/js.h"
#include "proto/transport/browser/js_stream.h"

Transport *local_listen(void)
{
    return js_stream_listen(js_parent_accept, "local");
}

TransportConnection *local_connect(UNUSED Transport *listener, UNUSED Address from)
{
    return js_stream_connect(js_child_connect(), "local", "");
}
