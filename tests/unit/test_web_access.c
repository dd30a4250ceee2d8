/* Which requests may use the game's TCP port, and at what address they count. */
#include "tests/support/check.h"

#include <string.h>

#include "common/base/util.h"
#include "server/web/access.h"

static const WebSettings SETTINGS = {.names = "Game.Example.org",
                                     .origins = "https://club.example.org",
                                     .proxies = "127.0.0.1 172.16.0.0/12 2001:db8::1"};

/* Returns the page of the refusal, or NULL. */
static const char *check(HttpRequest *request)
{
    static Error page;
    HttpResponse response = {0};
    bool allowed = web_access_check(&SETTINGS, request, &response);
    error_set(&page, "%s", text_buffer_text(&response.body));
    text_buffer_free(&response.body);
    return allowed ? NULL : page.text;
}

TEST(a_browser_needs_our_name_and_our_origin)
{
    const struct {
        const char *host, *origin, *setting;
    } cases[] = {
        {"192.0.2.1:19840", "http://192.0.2.1:19840", NULL},
        {"[2001:db8::5]:19840", "http://[2001:db8::5]:19840", NULL},
        {"localhost:19840", "http://localhost:19840", NULL},
        {"game.example.org", "https://game.example.org", NULL},
        {"game.example.org:19840", "https://club.example.org", NULL},
        {"other.example.org", "", NULL}, /* the installed game */
        {"other.example.org", "http://other.example.org", "web.names"},
        {"127.0.0.1.example.org", "http://127.0.0.1.example.org", "web.names"},
        {"localhost:19840", "http://localhost:3000", "web.origins"},
        {"localhost:19840", "http://club.example.org", "web.origins"},
        {"localhost:19840", "https://club.example.org.example.net", "web.origins"},
        {"localhost:19840", "null", "web.origins"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *page =
            check(&(HttpRequest){.host = cases[i].host,
                                 .origin = cases[i].origin,
                                 .forwarded_for = "",
                                 .is_upgrade = true,
                                 .via = cases[i].origin[0] ? VIA_BROWSER : VIA_DIRECT});
        if (cases[i].setting ? !page || !strstr(page, cases[i].setting) : page != NULL)
            fail_msg("%s from %s: %s", cases[i].host, cases[i].origin, page ? page : "allowed");
    }
}

TEST(only_a_named_proxy_is_believed_and_only_about_what_it_saw)
{
    const struct {
        const char *sender, *header, *counted;
        Via via;
    } cases[] = {
        {"192.0.2.1", "", "192.0.2.1", VIA_DIRECT},
        {"192.0.2.1", "203.0.113.9", "192.0.2.1", VIA_PROXY},
        {"172.32.0.1", "203.0.113.9", "172.32.0.1", VIA_PROXY},
        {"127.0.0.1", "", "127.0.0.1", VIA_PROXY},
        {"127.0.0.1", "203.0.113.9", "203.0.113.9", VIA_PROXY},
        {"127.0.0.1", "198.51.100.1, junk,203.0.113.9", "203.0.113.9", VIA_PROXY},
        {"127.0.0.1", "198.51.100.1, 203.0.113.9, 172.31.255.1", "203.0.113.9", VIA_PROXY},
        {"2001:db8::1", "[2001:db8:1::7]:4711", "2001:db8:1::7", VIA_PROXY},
        {"127.0.0.1", "203.0.113.9, unknown", NULL, VIA_PROXY},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        HttpRequest request = {.host = "", .origin = "", .forwarded_for = cases[i].header};
        assert_true(ip_from_text(&request.from.ip, cases[i].sender));
        assert_int_equal(check(&request) == NULL, cases[i].counted != NULL);
        assert_int_equal(request.via, cases[i].via);
        if (cases[i].counted)
            assert_string_equal(ip_to_text(request.from.ip, (char[IP_TEXT_SIZE]){0}),
                                cases[i].counted);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_browser_needs_our_name_and_our_origin),
        cmocka_unit_test(only_a_named_proxy_is_believed_and_only_about_what_it_saw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
