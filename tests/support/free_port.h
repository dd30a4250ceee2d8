/* A loopback port for a server that a test will restart. It is below the ports that the system
 * hands out, so no other program is given it while the server is down. */
#pragma once

int free_port(void);
