#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for unshare and setns */
#include "tests/support/network.h"

#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <sys/mount.h>
#include <unistd.h>

#include "tests/support/program.h"

static bool write_setting(const char *path, const char *text)
{
    FILE *file = fopen(path, "we");
    return file && (fputs(text, file) >= 0) + (fclose(file) == 0) == 2;
}

/* An ordinary user may be root in a user namespace of their own. */
static bool become_root(void)
{
    const char *user = scratch_text("0 %u 1", geteuid()),
               *group = scratch_text("0 %u 1", getegid());
    return geteuid() == 0 ||
           (unshare(CLONE_NEWUSER) == 0 && write_setting("/proc/self/setgroups", "deny") &&
            write_setting("/proc/self/uid_map", user) &&
            write_setting("/proc/self/gid_map", group));
}

Machine machine_create(void)
{
    if (!become_root() || unshare(CLONE_NEWNET) != 0) {
        print_message("skipped: network namespaces cannot be made here\n");
        skip();
    }
    /* Children inherit the descriptor, which is how `ip` is told of it. */
    Machine machine = {open("/proc/self/ns/net", O_RDONLY)};
    machine_run(machine, "ip link set lo up");
    return machine;
}

void machine_enter(Machine machine)
{
    assert_int_equal(setns(machine.namespace, CLONE_NEWNET), 0);
}

void machine_run(Machine machine, const char *commands)
{
    machine_enter(machine);
    Outcome outcome =
        program_run("sh", ARGS("-ec", scratch_text("PATH=$PATH:/usr/sbin:/sbin\n%s", commands)));
    if (outcome.status != 0)
        fail_msg("%s\n%s%s", commands, outcome.output, outcome.errors);
}

Machine switch_create(void)
{
    Machine hub = machine_create();
    machine_run(hub, "ip link add hub type bridge mcast_snooping 0; ip link set hub up");
    return hub;
}

void machine_plug(Machine machine, const char *interface, Machine hub, const char *address)
{
    const char *port = scratch_text("%s-%d", interface, machine.namespace);
    machine_run(hub, scratch_text("ip link add %s type veth peer name %s netns /proc/self/fd/%d\n"
                                  "ip link set %s master hub up",
                                  port, interface, machine.namespace, port));
    machine_run(machine, scratch_text("ip address add %s broadcast + dev %s; ip link set %s up",
                                      address, interface, interface));
}

/* A home router: it translates addresses, and drops what nobody inside has asked for. */
static const char ROUTER_RULES[] =
    "echo 1 >/proc/sys/net/ipv4/ip_forward; nft -f - <<END\n"
    "table inet filter {\n"
    "  chain miniupnpd {\n}\n chain prerouting_miniupnpd {\n}\n chain postrouting_miniupnpd {\n}\n"
    "  chain input {\n type filter hook input priority 0; iifname wan drop\n}\n"
    "  chain forward {\n type filter hook forward priority 0; policy drop\n"
    "    iifname lan accept; ct state established accept; jump miniupnpd\n}\n"
    "  chain prerouting {\n type nat hook prerouting priority -100; jump prerouting_miniupnpd\n}\n"
    "  chain postrouting {\n type nat hook postrouting priority 100; oifname wan masquerade %s\n}\n"
    "}\nEND";

Home home_create(Machine internet, int number, const char *nat_flags)
{
    Machine lan = switch_create();
    Home home = {machine_create(), machine_create()};
    machine_plug(home.router, "wan", internet, scratch_text("198.51.100.%d/24", number));
    machine_plug(home.router, "lan", lan, scratch_text("192.168.%d.1/24", number));
    machine_run(home.router, scratch_text(ROUTER_RULES, nat_flags));
    machine_plug(home.computer, "eth", lan, scratch_text("192.168.%d.2/24", number));
    machine_run(home.computer, scratch_text("ip route add default via 192.168.%d.1", number));
    return home;
}

void network_set_names(const char *hosts)
{
    assert_int_equal(unshare(CLONE_NEWNS), 0);
    assert_int_equal(mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL), 0);
    const char *file = scratch_write(scratch_folder(), "hosts", hosts);
    assert_int_equal(mount(file, "/etc/hosts", NULL, MS_BIND, NULL), 0);
}

void machine_enter_new(Machine hub, int number)
{
    Machine machine = machine_create();
    machine_plug(machine, "eth", hub, scratch_text("192.0.2.%d/24", number));
    machine_enter(machine);
}
