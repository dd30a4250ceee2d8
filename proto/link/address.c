#include "proto/link/address.h"

#include <enet/enet.h>
#include <stdio.h>

enum { LOOPBACK_NETWORK = 127 };

char *address_to_text(Address address, char text[IP_TEXT_SIZE])
{
    enet_address_get_host_ip(&(ENetAddress){address.host, address.port}, text, IP_TEXT_SIZE);
    return text;
}

char *address_with_port(Address address, char text[ENDPOINT_TEXT_SIZE])
{
    char host[IP_TEXT_SIZE];
    snprintf(text, ENDPOINT_TEXT_SIZE, "%s:%u", address_to_text(address, host), address.port);
    return text;
}

bool address_is_loopback(Address address)
{
    return ENET_NET_TO_HOST_32(address.host) >> 24 == LOOPBACK_NETWORK;
}

int address_compare(Address a, Address b)
{
    if (a.host != b.host)
        return a.host < b.host ? -1 : 1;
    return (int)a.port - (int)b.port;
}
