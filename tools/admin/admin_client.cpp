#include "tools/admin/admin_client.hpp"

#include <fmt/core.h>
#include <google/protobuf/util/json_util.h>

#include <algorithm>
#include <filesystem>
#include <optional>

#include "match3/toml_file/file_problem.hpp"
#include "match3/toml_file/secrets.hpp"
#include "match3/v1/api.pb.h"
#include "server/domain/staff.hpp"
#include "tools/report.hpp"
#include "tools/surroundings.hpp"

namespace match3::tools {
namespace {

using namespace std::chrono_literals;
using Token = AdminClient::Token;

/// Beside a server, as in its container, the server's own variables are enough.
std::string find_url(const AdminOptions& options) {
    if (!options.url.empty()) return options.url;
    if (std::string url = variable("MATCH3_ADMIN_URL"); !url.empty()) return url;
    const std::string listen = variable("MATCH3_ADMIN_LISTEN");
    if (listen.starts_with("0.0.0.0:")) return "http://127.0.0.1" + listen.substr(listen.rfind(':'));
    if (listen.starts_with("[::]:")) return "http://[::1]" + listen.substr(listen.rfind(':'));
    return "http://" + (listen.empty() ? "127.0.0.1:9090" : listen);
}

Token token_in_file(const std::string& path) {
    return {read_secret(path), path};
}

Token find_token(const AdminOptions& options) {
    const auto in_folder = [](const std::string& folder) { return token_in_file(folder + "/admin-token"); };
    if (!options.token.empty()) return {options.token, "--token"};
    if (!options.token_file.empty()) return token_in_file(options.token_file);
    if (!options.data.empty()) return in_folder(options.data);
    if (const std::string text = variable("MATCH3_ADMIN_TOKEN"); !text.empty()) return {text, "MATCH3_ADMIN_TOKEN"};
    if (const std::string path = variable("MATCH3_ADMIN_TOKEN_FILE"); !path.empty()) return token_in_file(path);
    if (const std::string folder = variable("MATCH3_DATA"); !folder.empty()) return in_folder(folder);
    std::error_code unknown;
    if (std::filesystem::exists("data/admin-token", unknown)) return in_folder("data");
    if (std::filesystem::exists(packaged_data_folder, unknown)) return in_folder(packaged_data_folder);
    throw std::runtime_error("no admin token: pass --token-file or --data, or set MATCH3_ADMIN_TOKEN");
}

const char* kind_of(const Token& token) {
    if (token.text.starts_with(server::api_key_prefix)) return "API key";
    return token.text.starts_with(server::session_prefix) ? "session" : "admin token";
}

bool read_json(const std::string& json, google::protobuf::Message& message) {
    google::protobuf::util::JsonParseOptions options;
    options.ignore_unknown_fields = true;
    return google::protobuf::util::JsonStringToMessage(json, &message, options).ok();
}

}  // namespace

AdminClient::AdminClient(const AdminOptions& options, As who)
    : url_(find_url(options)),
      remote_(url_, Remote::Port::admin),
      token_(who == As::token ? find_token(options) : Token{}) {
    if (who == As::nobody) return;
    const auto control = [](unsigned char c) { return c < ' ' || c == 0x7f; };
    if (token_.text.empty() || std::any_of(token_.text.begin(), token_.text.end(), control)) {
        throw std::runtime_error("the admin token in " + token_.source + " must be one line of text");
    }
}

std::string AdminClient::call(const std::string& method, const std::string& path, const std::string& body) {
    std::optional<int> status;
    std::string answer;
    remote_.request({method, "/admin/v1/" + path, token_.text, body}, [&](int code, const std::string& text) {
        status = code;
        answer = text;
    });
    while (!status) remote_.poll(1s);
    if (*status == 0) throw std::runtime_error("cannot reach " + url_ + ": " + answer);
    if (*status / 100 == 2) return answer;
    if (*status == 401 && !token_.text.empty()) {
        throw std::runtime_error(fmt::format("{} does not accept the {} in {}", url_, kind_of(token_), token_.source));
    }

    v1::ErrorResponse failure;
    if (!read_json(answer, failure) || !failure.has_error() || failure.error().message() == "there is no such route") {
        throw std::runtime_error(fmt::format("{} answers with status {}; is it the admin port?", url_, *status));
    }
    const std::string message = printable(failure.error().message());
    const v1::ErrorCode code = failure.error().code();
    if (code == v1::ERROR_CODE_MALFORMED || code == v1::ERROR_CODE_TOO_LARGE) throw std::runtime_error(message);
    throw AdminRefusal(code, message, answer);
}

std::string AdminClient::ask(google::protobuf::Message& answer, const std::string& method, const std::string& path,
                             const std::string& body) {
    std::string json = call(method, path, body);
    if (!read_json(json, answer)) throw std::runtime_error(url_ + " does not answer as the admin API does");
    return json;
}

int telling_refusal(bool json, const std::function<int()>& command) {
    try {
        return command();
    } catch (const AdminRefusal& refusal) {
        fmt::print(stderr, "match3: {}\n", refusal.what());
        if (json) fmt::print("{}", refusal.json);
        return 1;
    }
}

std::string decider(const AdminOptions& options) {
    for (const std::string& name : {options.by, variable("SUDO_USER"), variable("USER")}) {
        if (!name.empty()) return name;
    }
    return "match3 admin";
}

std::string percent_encoded(std::string_view text) {
    std::string encoded;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        encoded += std::isalnum(byte) != 0 || c == '-' || c == '_' ? std::string(1, c) : fmt::format("%{:02X}", byte);
    }
    return encoded;
}

}  // namespace match3::tools
