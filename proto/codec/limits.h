/* Figures that both ends of a link agree on. */
#pragma once

enum {
    PROTOCOL_VERSION = 1,
    DEFAULT_PORT = 19840,
    DIRECTORY_PORT = 19841,
    LINK_MTU_BYTES = 1200,    /* passes through common VPNs */
    PAYLOAD_BYTES_MAX = 1140, /* a message before sealing; it always fits one datagram */
    EPOCH_COUNT = 16,         /* snapshot epochs count modulo this */
};
