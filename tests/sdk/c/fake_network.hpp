// A session on a transport and a clock that a test or the fuzzer drives.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "match3/session.h"

namespace match3::sdk {

class FakeNetwork {
public:
    struct Request {
        std::uint32_t id = 0;
        /// The method, the URL, any authorization and any body, with a space between each.
        std::string line;
    };

    FakeNetwork() = default;
    FakeNetwork(const FakeNetwork&) = delete;
    FakeNetwork& operator=(const FakeNetwork&) = delete;

    /// With what the last session saved, as after a restart of the app. Gives the problem, or "".
    std::string start(match3_session_options options = {}, std::uint32_t version = MATCH3_SDK_VERSION) {
        session_.reset();
        const match3_transport transport = make_transport();
        options.transport = &transport;
        if (options.server == nullptr) options.server = "https://host/";
        if (options.file == nullptr) {
            options.saved = saved.c_str();
            options.save = [](void* self, const char* text) { return !(of(self).saved = text).empty(); };
        }
        options.now = [](void* self) { return of(self).now; };
        options.context = this;
        const char* problem = nullptr;
        session_.reset(match3_session_new(version, &options, &problem));
        return problem ? problem : "";
    }

    operator match3_session*() const { return session_.get(); }

    match3_time now = 1'000'000;
    std::string saved;
    /// The newest, or 0 once the session has dropped it.
    std::uint32_t socket = 0;
    std::string socket_url;
    std::vector<std::string> frames;
    std::vector<Request> requests;
    int releases = 0;

private:
    static FakeNetwork& of(void* self) { return *static_cast<FakeNetwork*>(self); }

    match3_transport make_transport() {
        match3_transport transport{.context = this};
        transport.open_socket = [](void* self, match3_session*, std::uint32_t id, const char* url) {
            of(self).socket = id;
            of(self).socket_url = url;
        };
        transport.send_frame = [](void* self, std::uint32_t, const std::uint8_t* data, std::size_t size) {
            of(self).frames.emplace_back(data, data + size);
        };
        transport.send_request = [](void* self, match3_session*, std::uint32_t id, const match3_http_request* request) {
            std::string line = request->method;
            for (const char* part : {request->url, request->authorization, request->body}) {
                if (part != nullptr) line.append(" ").append(part);
            }
            of(self).requests.push_back({id, line});
        };
        transport.cancel = [](void* self, std::uint32_t id) {
            if (of(self).socket == id) of(self).socket = 0;
        };
        transport.release = [](void* self) { ++of(self).releases; };
        return transport;
    }

    std::unique_ptr<match3_session, void (*)(match3_session*)> session_{nullptr, match3_session_free};
};

}  // namespace match3::sdk
