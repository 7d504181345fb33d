// Publishing a game's folder, getting it back, and choosing the current version.

#include <fmt/core.h>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "match3/game_folder/game_folder.hpp"
#include "server/messages/json.hpp"
#include "tools/admin/admin_client.hpp"
#include "tools/admin/admin_text.hpp"
#include "tools/game_commands.hpp"
#include "tools/output_folder.hpp"
#include "tools/publish_commands.hpp"
#include "tools/report.hpp"

namespace match3::tools {
namespace {

using server::to_json;

// Somebody else may publish in between, and old parts be deleted after that.
constexpr int max_tries_to_publish = 3;
// The server checks a whole game before it answers. This is as long as it keeps a request.
constexpr std::chrono::seconds max_time_to_check{60};

struct Uploaded {
    std::size_t parts = 0;
    std::size_t bytes = 0;
};

std::vector<Hash> missing_parts(AdminClient& client, const server::CutFiles& cut) {
    std::vector<Hash> missing;
    for (auto next = cut.parts.begin(); next != cut.parts.end();) {
        v1::PartHashes asked;
        for (std::size_t i = 0; i < server::max_hashes_per_request && next != cut.parts.end(); ++i, ++next) {
            asked.add_hashes(std::string(view(next->first)));
        }
        v1::PartHashes lacking;
        client.ask(lacking, "POST", "parts/missing", to_json(asked));
        for (const Hash& hash : server::read_hashes(lacking.hashes())) {
            if (cut.parts.contains(hash)) missing.push_back(hash);
        }
    }
    return missing;
}

/// One upload at a time, so that no two share a commit.
void upload_missing(AdminClient& client, const server::CutFiles& cut, Uploaded& uploaded) {
    std::vector<Hash> missing = missing_parts(client, cut);
    // So that small ones travel together.
    std::ranges::sort(missing, {}, [&](const Hash& hash) { return cut.parts.at(hash).size(); });
    ProgressBar bar("Uploading");
    for (std::size_t next = 0; next < missing.size();) {
        v1::Parts batch;
        std::size_t bytes = 0;
        for (std::size_t i = 0; i < server::max_parts_per_upload && next < missing.size(); ++i, ++next) {
            const std::string_view part = cut.parts.at(missing[next]);
            if (bytes + part.size() > server::max_part_bytes) break;
            bytes += part.size();
            batch.add_parts(std::string(part));
        }
        client.call("POST", "parts", to_json(batch));
        uploaded.bytes += bytes;
        bar.show(static_cast<double>(next), static_cast<double>(missing.size()));
    }
    uploaded.parts += missing.size();
}

class VersionCommand {
public:
    VersionCommand(const AdminVersionOptions& options, bool json)
        : options_(options), json_(json), client_(*options.access) {
        client_.set_request_time(max_time_to_check);
    }

    int run() {
        using enum AdminVersionOptions::Action;
        switch (options_.action) {
            case publish: return publish_folder();
            case pull: return pull_folder();
            case list: return print_versions("GET", "versions", {});
            case roll_back: return go_back();
            case unpublish: break;
        }
        return print_versions("DELETE", "current-version", to_json(noted<v1::ActionNote>()));
    }

private:
    template <class Request>
    [[nodiscard]] Request noted() const {
        Request request;
        request.set_by(decider(*options_.access));
        request.set_reason(options_.access->reason);
        return request;
    }

    int print_versions(const std::string& method, const std::string& path, const std::string& body) {
        v1::ListVersionsResponse versions;
        const std::string answer = client_.ask(versions, method, path, body);
        json_ ? fmt::print("{}", answer) : show(versions);
        return 0;
    }

    int publish_folder() {
        if (const CheckedGame checked = check_game_folder(options_.folder); has_mistakes(checked)) {
            fmt::print(stderr, "match3: nothing was published, since the game has mistakes\n");
            return report_game(checked, json_);
        }
        const GameFiles files = read_game_files(options_.folder).files;
        const server::CutFiles cut(files);
        auto request = noted<v1::PublishRequest>();
        server::write_hashes(cut.file_list, *request.mutable_file_list());
        const std::uint32_t before = stored_versions().current();
        Uploaded uploaded;
        v1::GameVersion version;
        for (int tries = 1; version.number() == 0; ++tries) {
            upload_missing(client_, cut, uploaded);
            try {
                client_.ask(version, "POST", "versions", to_json(request));
                if (version.number() == 0) throw std::runtime_error("the server's answer names no version");
            } catch (const AdminRefusal& refusal) {
                if (refusal.code != v1::ERROR_CODE_STALE || tries == max_tries_to_publish) throw;
            }
        }
        if (json_) {
            fmt::print(R"({{"version":{},"changed":{},"uploadedParts":{},"uploadedBytes":{}}})"
                       "\n",
                       to_json(version), version.number() != before, uploaded.parts, uploaded.bytes);
        } else if (version.number() == before) {
            fmt::print("Nothing has changed: version {} has these files, and is current.\n", before);
        } else {
            fmt::print("Published, after uploading {} bytes.\n", uploaded.bytes);
            show(version);
        }
        return 0;
    }

    v1::ListVersionsResponse stored_versions() {
        v1::ListVersionsResponse versions;
        client_.ask(versions, "GET", "versions");
        return versions;
    }

    /// As a refusal by the server would be.
    [[nodiscard]] static AdminRefusal refusal(v1::ErrorCode code, const std::string& message) {
        v1::ErrorResponse body;
        body.mutable_error()->set_code(code);
        body.mutable_error()->set_message(message);
        return {code, message, to_json(body) + "\n"};
    }

    static const v1::GameVersion& find(const v1::ListVersionsResponse& versions, std::uint32_t number) {
        const auto found = std::ranges::find(versions.versions(), number, &v1::GameVersion::number);
        if (found != versions.versions().end()) return *found;
        throw refusal(v1::ERROR_CODE_NOT_FOUND,
                      number == 0 ? R"(no published version is current; "match3 admin versions" lists any others)"
                                  : fmt::format("there is no version {}", number));
    }

    int go_back() {
        auto request = noted<v1::SetCurrentVersionRequest>();
        request.set_number(options_.version);
        return print_versions("PUT", "current-version", to_json(request));
    }

    std::vector<std::string> fetch(std::span<const Hash> hashes) {
        v1::PartHashes asked;
        server::write_hashes(hashes, *asked.mutable_hashes());
        v1::Parts first;
        client_.ask(first, "POST", "parts/read", to_json(asked));
        return {first.parts().begin(), first.parts().end()};
    }

    int pull_folder() {
        const v1::ListVersionsResponse versions = stored_versions();
        const v1::GameVersion& version = find(versions, options_.version != 0 ? options_.version : versions.current());
        const server::FetchParts fetch = std::bind_front(&VersionCommand::fetch, this);
        const server::Files files =
            server::fetch_files(server::fetch_list(server::read_hashes(version.file_list()), fetch), fetch).files;
        if (const auto others = files_in_the_way(options_.folder, files); !others.empty() && !options_.force) {
            throw refusal(v1::ERROR_CODE_CONFLICT,
                          fmt::format("nothing was written, since these differ in {}: {}; --force overwrites them",
                                      printable(options_.folder), first_few(others)));
        }
        write_files(options_.folder, files, "game.toml");
        std::vector<std::string> extra;
        for (const auto& [path, bytes] : read_game_files(options_.folder).files) {
            if (!files.contains(path)) extra.push_back(printable(path));
        }
        if (json_) {
            const boost::json::object report{{"version", version.number()},
                                             {"files", files.size()},
                                             {"extraFiles", boost::json::array(extra.begin(), extra.end())}};
            fmt::print("{}\n", boost::json::serialize(report));
            return 0;
        }
        fmt::print("Wrote version {} into {}: {} files.\n", version.number(), printable(options_.folder), files.size());
        if (!extra.empty()) fmt::print("The folder also has files that this version lacks: {}\n", first_few(extra));
        return 0;
    }

    const AdminVersionOptions& options_;
    bool json_;
    AdminClient client_;
};

}  // namespace

int admin_versions(const AdminVersionOptions& options, bool json) {
    // For other commands, that stands for the built-in game.
    if (options.action == AdminVersionOptions::Action::publish && options.folder.empty()) {
        throw std::runtime_error("DIR must not be empty");
    }
    return telling_refusal(json, [&] { return VersionCommand(options, json).run(); });
}

}  // namespace match3::tools
