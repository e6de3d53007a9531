/* What the Khronos loader opens as a runtime. Every call ends in the function that Python sets. */
#include <stddef.h>
#include <stdint.h>

struct request {
    int32_t type;
    uint32_t version;
    size_t size;
    uint32_t interface_version;
    uint64_t api_version;
    void *get_instance_proc_addr;
};

static void *entry;

void set_entry(void *get_instance_proc_addr) { entry = get_instance_proc_addr; }

int32_t xrNegotiateLoaderRuntimeInterface(const void *loader, struct request *request) {
    (void)loader;
    request->interface_version = 1;
    request->api_version = (1ull << 48) | (1ull << 32); /* 1.1.0 */
    request->get_instance_proc_addr = entry;
    return entry ? 0 : -6; /* XR_ERROR_INITIALIZATION_FAILED */
}
