/* How much longer the real client takes from its start to flight when two routers that pick random
 * ports leave only the relay, against a join on the server's own network. */
#include <string.h>

#include "tests/support/ctl.h"
#include "tests/support/measure.h"
#include "tests/support/network.h"
#include "tests/support/scripted.h"

enum { RUNS = 5 };

static double join_s(Machine machine, const char *invitation, const char *transport)
{
    machine_enter(machine);
    double began_ms = measure_wall_ms();
    Scripted client = scripted_start(ARGS(invitation));
    const cJSON *state = scripted_until(&client, "screen", "flight");
    double took_ms = measure_wall_ms() - began_ms;
    assert_string_equal(json_text(state, "net.transport"), transport);
    scripted_quit(&client);
    return took_ms / 1000;
}

int main(void)
{
    Machine internet = switch_create(), office = machine_create();
    machine_plug(office, "eth", internet, "198.51.100.1/24");
    program_await(program_start("witchspace-directory", ARGS("--relay")), "listening");
    Home player = home_create(internet, 3, "fully-random"),
         host = home_create(internet, 2, "fully-random");
    machine_enter(host.computer);
    TestServer server = {.data = scratch_folder()};
    server.program = program_start("witchspace-server",
                                   ARGS("--data", server.data, "--set", "server.mode=deathmatch",
                                        "--set", "network.relay=198.51.100.1"));
    program_await(server.program, "a check from outside");
    const char *answer = ctl(&server, ARGS("invite"));
    const char *invitation = scratch_text("%.*s", (int)strcspn(answer, "\n"), answer);
    double direct[RUNS], relayed[RUNS];
    for (int run = 0; run < RUNS; run++) {
        direct[run] = join_s(host.computer, invitation, "udp");
        relayed[run] = join_s(player.computer, invitation, "relay");
    }
    double direct_s = measure_percentile(direct, RUNS, 50);
    measure_row(direct_s, "s", "", "From start to flight, directly");
    measure_row(measure_percentile(relayed, RUNS, 50) - direct_s, "s", "<= 3",
                "Through two routers with random ports and a relay, longer by");
    return programs_end(NULL);
}
