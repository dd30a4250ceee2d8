/* The few socket calls that the network libraries do not wrap. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The system's handle for a socket, for an event loop to wait on. */
typedef intptr_t SocketHandle;

/* An address of either version is passed as 16 bytes, with IPv4 in the form ::ffff:192.0.2.1. */
enum { IP_BYTES = 16, IP_V4_OFFSET = 12 };

typedef enum { IP_V4, IP_V6 } IpVersion;

/* Convert between text and 4 or 16 bytes in network order. Neither looks up a name. */
bool ip_bytes_from_text(IpVersion version, const char *text, uint8_t *bytes);
void ip_bytes_to_text(IpVersion version, const uint8_t *bytes, char *text, size_t capacity);

/* Why this thread's last socket call failed. */
const char *socket_failure_text(void);
bool socket_failure_is_port_in_use(void);

/* Windows otherwise fails a UDP socket's next read whenever a datagram from it has bounced. */
void socket_ignore_bounces(SocketHandle socket);

/* The smaller of the socket's send and receive buffers, as the system granted them. */
int socket_buffer_bytes(SocketHandle socket);
