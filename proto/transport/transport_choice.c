#include "proto/transport/transport_choice.h"

#include <string.h>

#include "common/base/util.h"

static const char *const NAMES[] = {
    [TRANSPORT_AUTO] = "auto", [TRANSPORT_UDP] = "udp", [TRANSPORT_TCP] = "tcp"};

bool transport_choice_parse(TransportChoice *choice, const char *text, Error *error)
{
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        if (strcmp(text, NAMES[i]) == 0) {
            *choice = (TransportChoice)i;
            return true;
        }
    }
    return error_set(error, "--transport takes auto, udp or tcp, not '%s'", text);
}
