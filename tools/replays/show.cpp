#include <fmt/core.h>

#include <boost/json/serialize.hpp>

#include "match3/toml_file/file_problem.hpp"
#include "tools/replays/findings.hpp"
#include "tools/replays/replay_commands.hpp"
#include "tools/replays/story.hpp"

namespace match3::tools {
namespace {

/// Nothing if the record's opening does not hold.
std::optional<Game> deal(const Record& record) {
    const auto level = decode_level(record.level);
    if (!level || sha256({record.level}) != record.opening.level_hash) return std::nullopt;
    const auto game = rebuild({.opening = record.opening, .nonces = record.nonces}, *level);
    return game ? *game : std::nullopt;
}

/// As far as the rules accept it. In JSON, these are fields that each end with a comma. One input is held at a time.
void tell(const Record& record, Game game, bool json) {
    const auto opening = opening_json(record, game);
    if (json) {
        const std::string fields = boost::json::serialize(opening);
        fmt::print(R"({},"inputs":[)", fields.substr(1, fields.size() - 2));
    } else {
        print_opening(opening);
    }
    for (std::size_t place = 0; place < record.inputs.size(); ++place) {
        const auto input = input_json(record, place, game);
        if (!input) break;
        json ? fmt::print("{}{}", place == 0 ? "" : ",", boost::json::serialize(*input))
             : print_input(*input, game.mode());
    }
    if (json) fmt::print("],");
    if (game.ending()) {
        const auto shown = ending_json(game);
        json ? fmt::print(R"("ending":{},)", boost::json::serialize(shown)) : print_ending(shown);
    }
}

}  // namespace

int replay_show(const ReplayShowOptions& options, bool json) {
    const Trust trust(options);
    const std::string file = read_file(options.file, max_replay_bytes);
    const auto verdict = trust.verify(file);

    if (json) fmt::print("{{");
    const auto parts = open_replay(file);
    if (parts) {
        const auto record = decode_record(parts->record);
        if (auto game = record ? deal(*record) : std::nullopt) tell(*record, std::move(*game), json);
    }
    if (json) {
        boost::json::object rest{{"valid", static_cast<bool>(verdict)}, {"signer_checked", trust.checks_signer()}};
        if (parts) rest["signer"] = to_hex(parts->signer);
        if (parts) rest["signer_revoked"] = trust.is_revoked(parts->signer);
        if (!verdict) rest["reason"] = printable(verdict.error());
        fmt::print("{}\n", boost::json::serialize(rest).substr(1));
    } else if (verdict) {
        fmt::print("\n{} signed by {}\n", trust.checks_signer() ? "Valid, and" : "Follows the rules, and is",
                   to_hex(verdict->signer));
        if (!trust.checks_signer()) fmt::print("{}\n", signer_not_checked);
        if (trust.is_revoked(verdict->signer)) fmt::print("{}\n", revoked_but_held);
    } else {
        fmt::print("{}Invalid: {}\n", parts ? "\n" : "", printable(verdict.error()));
    }
    return verdict ? 0 : 1;
}

}  // namespace match3::tools
