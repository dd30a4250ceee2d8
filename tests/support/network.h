/* A private internet of network namespaces, so that broadcasts, NAT and UPnP can be tested without
 * one packet touching a real network. The namespaces have no names and end with the test program.
 * Whatever a test starts or opens belongs to the machine that it last entered. */
#pragma once

typedef struct {
    int namespace;
} Machine;

/* Skips the test where this user may not make namespaces. The new machine, which has only loopback,
 * is entered. */
Machine machine_create(void);

void machine_enter(Machine machine);

/* Enters the machine and runs shell commands there, which must all succeed. */
void machine_run(Machine machine, const char *commands);

/* A machine whose bridge joins all that are plugged into it. */
Machine switch_create(void);

/* Gives `machine` an interface on that switch, with an address such as "10.0.0.2/24". */
void machine_plug(Machine machine, const char *interface, Machine hub, const char *address);

typedef struct {
    Machine router, computer;
} Home;

/* A computer behind a NAT router. The home numbered N is 198.51.100.N outside, and 192.168.N.0/24
 * inside. With `nat_flags` "fully-random", the router picks a new port for every destination. */
Home home_create(Machine internet, int number, const char *nat_flags);

/* Replaces /etc/hosts, for this test program and for whatever it starts from now on. Make a machine
 * first. */
void network_set_names(const char *hosts);

/* Creates a machine at 192.0.2.NUMBER on that switch, and enters it. */
void machine_enter_new(Machine hub, int number);
