// Serves the level editor, and the files that it works on.

#include <fmt/core.h>
#include <sodium.h>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <boost/url/encode.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>

#include "match3/v1/api.pb.h"
#include "server/api/site/editor_site.hpp"
#include "server/api/site/types.hpp"
#include "server/messages/json.hpp"
#include "server/net/network.hpp"
#include "tools/level_settings.hpp"
#include "tools/own_server.hpp"
#include "tools/report.hpp"
#include "tools/workspace.hpp"

namespace match3::tools {
namespace {

using namespace std::chrono_literals;
using server::Request;
using server::Response;

constexpr int max_connections = 200;
// Room for the largest game.toml, and for hundreds of levels beside it.
constexpr int max_save_bytes = 8 * 1024 * 1024;

Response json_response(int status, const google::protobuf::Message& message) {
    return {status, "application/json", server::to_json(message), {{"Cache-Control", "no-store"}}};
}

Response failure(int status, v1::ErrorCode code, std::string_view message) {
    v1::ErrorResponse body;
    body.mutable_error()->set_code(code);
    body.mutable_error()->set_message(printable(message));
    return json_response(status, body);
}

/// Every path begins with a secret, which only the printed address has. So neither another site's page in the
/// designer's browser, nor another machine that can reach the port, can read or write anything.
class EditorServer final : public server::HttpHandler {
public:
    EditorServer(Workspace workspace, std::string game_folder)
        : workspace_(std::move(workspace)),
          game_folder_(std::move(game_folder)),
          game_(check_game_folder(game_folder_).game) {
        if (sodium_init() < 0) throw std::runtime_error("libsodium cannot start");
        Bytes<16> secret{};
        randombytes_buf(secret.data(), secret.size());
        top_ = "/" + to_hex(secret) + "/";
    }

    [[nodiscard]] std::string page() const {
        const std::string level = boost::urls::encode(workspace_.named_level(), boost::urls::unreserved_chars + '/');
        return top_ + "editor/" + (level.empty() ? "" : "#" + level);
    }

    void handle(const Request& request, const server::Reply& reply) override {
        if (request.path.size() < top_.size() || sodium_memcmp(request.path.data(), top_.data(), top_.size()) != 0) {
            return reply({403, "text/plain", "Open the whole address that \"match3 level edit\" printed.\n"});
        }
        reply(answer(request, std::string_view(request.path).substr(top_.size())));
    }

    [[nodiscard]] Response reject(int status, std::string_view cause) const override {
        return failure(status, status == 413 ? v1::ERROR_CODE_TOO_LARGE : v1::ERROR_CODE_MALFORMED, cause);
    }

private:
    Response answer(const Request& request, std::string_view name) {
        try {
            if (name == "admin/v1/source-files" && request.method == "POST") return save(request.body);
            if (request.method != "GET") return failure(405, v1::ERROR_CODE_METHOD_NOT_ALLOWED, "this route takes GET");
            if (name == "admin/v1/source-files") return json_response(200, workspace_.list());
            return file(name).value_or(failure(404, v1::ERROR_CODE_NOT_FOUND, "there is no such file"));
        } catch (const server::SourceChanged& cause) {
            return failure(409, v1::ERROR_CODE_CONFLICT, cause.what());
        } catch (const std::invalid_argument& cause) {
            return failure(400, v1::ERROR_CODE_MALFORMED, cause.what());
        } catch (const std::runtime_error& cause) {
            return failure(503, v1::ERROR_CODE_UNAVAILABLE, cause.what());
        }
    }

    [[nodiscard]] Response save(const std::string& body) const {
        v1::SaveSourceFilesRequest asked;
        if (const auto cause = server::from_json(body, asked)) throw std::invalid_argument(*cause);
        workspace_.save(asked);
        for (const v1::SourceFile& file : asked.files()) fmt::print(stderr, "Saved {}\n", printable(file.path()));
        return json_response(200, v1::GameVersion());
    }

    std::optional<Response> file(std::string_view name) {
        constexpr std::string_view folder = "editor/";
        // So a reload of the page shows edits of the themes and pictures.
        if (name == folder) game_ = check_game_folder(game_folder_).game;
        if (name.starts_with(folder)) return server::editor_file(name.substr(folder.size()), game_);
        const auto found = game_.public_files.find(name);
        if (found == game_.public_files.end()) return std::nullopt;
        return Response{200,
                        std::string(server::content_type_of(name)),
                        found->second,
                        {{"Cache-Control", "no-store"}, {"Content-Security-Policy", "sandbox"}}};
    }

    Workspace workspace_;
    std::string game_folder_;
    GameFolder game_;
    std::string top_;
};

}  // namespace

int level_edit(const LevelEditOptions& options, bool json) {
    auto address = server::parse_address(options.listen);
    if (!address) throw std::runtime_error("--listen must be HOST:PORT, as in 127.0.0.1:8081");
    const Workspace workspace(options.path);
    // A folder that cannot be read is told of here, and not in the browser.
    (void)workspace.list();
    EditorServer editor(
        workspace, workspace.game().empty() ? complete({.game = options.game}, options.path).game : workspace.game());

    server::Network network({}, {});
    const server::PortLimits limits{
        .connections = max_connections, .body_bytes = max_save_bytes, .handshake = 30s, .idle = 60s};
    address->port = network.listen(*address, limits, editor, nullptr);
    network.on_stop_signal([&] { network.finish(); });
    if (address->host == "0.0.0.0" || address->host == "::") address->host = "localhost";

    const std::string url = "http://" + to_string(*address) + editor.page();
    fmt::print("{}\n", json ? boost::json::serialize(boost::json::object{{"url", url}})
                            : "Edit at " + url + "\nWhoever has this address can change the levels. Ctrl-C stops.");
    std::fflush(stdout);
    if (!options.no_browser) open_in_browser(url);
    network.run();
    return 0;
}

}  // namespace match3::tools
