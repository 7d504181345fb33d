#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "match3/v1/game.pb.h"
#include "tools/commands.hpp"
#include "tools/player/remote.hpp"

namespace match3::tools {

/// The server understood and said no, as to a player who does not exist. It is exit status 1.
class AdminRefusal : public std::runtime_error {
public:
    AdminRefusal(v1::ErrorCode cause, const std::string& message, std::string body)
        : std::runtime_error(message), code(cause), json(std::move(body)) {}

    v1::ErrorCode code;
    /// The server's ErrorResponse.
    std::string json;
};

/// Calls the admin API, one request at a time. Throws `AdminRefusal`, or `std::runtime_error` for any other failure.
class AdminClient {
public:
    enum class As : std::uint8_t { token, nobody };

    explicit AdminClient(const AdminOptions& options, As who = As::token);

    /// `path` is what follows /admin/v1/. Returns the answer's body.
    std::string call(const std::string& method, const std::string& path, const std::string& body = {});

    /// Also reads the body into `answer`.
    std::string ask(google::protobuf::Message& answer, const std::string& method, const std::string& path,
                    const std::string& body = {});

    void set_request_time(std::chrono::seconds most) { remote_.set_request_time(most); }

    /// The token's file, or else the flag or variable that gave it.
    [[nodiscard]] const std::string& token_source() const { return token_.source; }

    struct Token {
        std::string text;
        /// Where it was found, for when the server refuses it.
        std::string source;
    };

private:
    std::string url_;
    Remote remote_;
    Token token_;
};

/// Gives the command's exit status, or prints its `AdminRefusal` and gives 1.
int telling_refusal(bool json, const std::function<int()>& command);

/// Whom the log is to name.
[[nodiscard]] std::string decider(const AdminOptions& options);

[[nodiscard]] std::string percent_encoded(std::string_view text);

}  // namespace match3::tools
