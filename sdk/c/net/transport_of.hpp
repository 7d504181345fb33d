#pragma once

#include <memory>

#include "match3/transport.h"

namespace match3::sdk {

/// Makes an object, and a C transport that calls its methods and owns it. Null unless it has `started`.
template <class Backend, class... Arguments>
const match3_transport* transport_of(Arguments... arguments) {
    struct Owner {
        Backend backend;
        match3_transport transport{};

        static Backend& of(void* context) { return static_cast<Owner*>(context)->backend; }
    };
    std::unique_ptr<Owner> owner(new Owner{Backend(arguments...)});
    if (!owner->backend.started()) return nullptr;
    owner->transport = {
        .context = owner.get(),
        .open_socket = [](void* context, match3_session* session, std::uint32_t id,
                          const char* url) { Owner::of(context).open_socket(session, id, url); },
        .send_frame = [](void* context, std::uint32_t id, const std::uint8_t* data,
                         std::size_t size) { Owner::of(context).send_frame(id, data, size); },
        .send_request =
            [](void* context, match3_session* session, std::uint32_t id, const match3_http_request* request) {
                Owner::of(context).send_request(session, id, *request);
            },
        .cancel = [](void* context, std::uint32_t id) { Owner::of(context).cancel(id); },
        .work = [](void* context, std::uint32_t wait_ms) { Owner::of(context).work(wait_ms); },
        .release = [](void* context) { delete static_cast<Owner*>(context); },
    };
    return &owner.release()->transport;
}

}  // namespace match3::sdk
