#include "common/platform/interfaces.h"

#include <string.h>
#include <uv.h>

#include "common/base/util.h"

int interfaces_list(Interface **list)
{
    uv_interface_address_t *all;
    int all_count, count = 0, capacity = 0;
    *list = NULL;
    if (uv_interface_addresses(&all, &all_count) != 0)
        return 0;
    for (int i = 0; i < all_count; i++) {
        if (all[i].address.address4.sin_family != AF_INET)
            continue;
        uint32_t host = all[i].address.address4.sin_addr.s_addr;
        *list = array_reserve(*list, count, &capacity, sizeof **list);
        (*list)[count++] =
            (Interface){host, host | ~all[i].netmask.netmask4.sin_addr.s_addr, all[i].is_internal};
    }
    uv_free_interface_addresses(all, all_count);
    return count;
}

bool interfaces_find_ipv6(uint8_t address[16])
{
    uv_interface_address_t *all;
    int count;
    if (uv_interface_addresses(&all, &count) != 0)
        return false;
    bool found = false;
    for (int i = 0; i < count && !found; i++) {
        const struct sockaddr_in6 *own = &all[i].address.address6;
        found = own->sin6_family == AF_INET6 && !all[i].is_internal &&
                !IN6_IS_ADDR_LINKLOCAL(&own->sin6_addr);
        if (found)
            memcpy(address, &own->sin6_addr, sizeof own->sin6_addr);
    }
    uv_free_interface_addresses(all, count);
    return found;
}
