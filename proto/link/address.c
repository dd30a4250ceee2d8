#include "proto/link/address.h"

#include <stdio.h>
#include <string.h>

enum { SUBSCRIBER_PREFIX_BYTES = 8, V4_LOOPBACK_NETWORK = 127 };

static const IpAddress V4_PREFIX = {{[10] = 0xff, [11] = 0xff}};
static const IpAddress V6_LOOPBACK = {{[15] = 1}};

IpAddress ip_from_v4(uint32_t v4)
{
    IpAddress ip = V4_PREFIX;
    memcpy(ip.bytes + IP_V4_OFFSET, &v4, sizeof v4);
    return ip;
}

uint32_t ip_to_v4(IpAddress ip)
{
    uint32_t v4 = 0;
    if (ip_is_v4(ip))
        memcpy(&v4, ip.bytes + IP_V4_OFFSET, sizeof v4);
    return v4;
}

bool ip_is_v4(IpAddress ip)
{
    return memcmp(ip.bytes, V4_PREFIX.bytes, IP_V4_OFFSET) == 0;
}

IpAddress ip_loopback(void)
{
    IpAddress ip = V4_PREFIX;
    ip.bytes[IP_V4_OFFSET] = V4_LOOPBACK_NETWORK;
    ip.bytes[IP_BYTES - 1] = 1;
    return ip;
}

bool ip_is_loopback(IpAddress ip)
{
    return ip_is_v4(ip) ? ip.bytes[IP_V4_OFFSET] == V4_LOOPBACK_NETWORK : ip_equal(ip, V6_LOOPBACK);
}

bool ip_equal(IpAddress a, IpAddress b)
{
    return memcmp(a.bytes, b.bytes, IP_BYTES) == 0;
}

IpAddress ip_subscriber(IpAddress ip)
{
    if (!ip_is_v4(ip))
        memset(ip.bytes + SUBSCRIBER_PREFIX_BYTES, 0, IP_BYTES - SUBSCRIBER_PREFIX_BYTES);
    return ip;
}

bool ip_from_text(IpAddress *ip, const char *text)
{
    *ip = V4_PREFIX;
    return ip_bytes_from_text(IP_V4, text, ip->bytes + IP_V4_OFFSET) ||
           ip_bytes_from_text(IP_V6, text, ip->bytes);
}

char *ip_to_text(IpAddress ip, char text[IP_TEXT_SIZE])
{
    if (ip_is_v4(ip))
        ip_bytes_to_text(IP_V4, ip.bytes + IP_V4_OFFSET, text, IP_TEXT_SIZE);
    else
        ip_bytes_to_text(IP_V6, ip.bytes, text, IP_TEXT_SIZE);
    return text;
}

char *address_with_port(Address address, char text[ENDPOINT_TEXT_SIZE])
{
    char ip[IP_TEXT_SIZE];
    snprintf(text, ENDPOINT_TEXT_SIZE, ip_is_v4(address.ip) ? "%s:%u" : "[%s]:%u",
             ip_to_text(address.ip, ip), address.port);
    return text;
}

int address_compare(Address a, Address b)
{
    int order = memcmp(a.ip.bytes, b.ip.bytes, IP_BYTES);
    return order != 0 ? order : (int)a.port - (int)b.port;
}

bool address_equal(Address a, Address b)
{
    return a.port == b.port && ip_equal(a.ip, b.ip);
}
