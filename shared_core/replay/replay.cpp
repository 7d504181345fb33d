#include "match3/replay/replay.hpp"

#include "known_rules.hpp"
#include "match3/replay/fault.hpp"

namespace match3 {
namespace {

constexpr std::string_view magic = "M3RP";
constexpr std::size_t version_size = 4;
static_assert(replay_header_size == magic.size() + version_size + sizeof(PublicKey));

Result<SignedRecord, ReplayFault> check_signature(std::string_view file) {
    using enum ReplayFault::Kind;
    if (file.empty()) return ReplayFault{cut_short, "the file is empty"};
    if (!magic.starts_with(file.substr(0, magic.size()))) return ReplayFault{not_a_replay, "not a match3 replay"};
    if (file.size() > max_replay_bytes) return ReplayFault{too_large, "the file is larger than any replay"};
    if (file.size() < replay_header_size + sizeof(Signature)) return ReplayFault{cut_short, "the file is cut short"};
    std::uint32_t version = 0;
    for (std::size_t i = 0; i < version_size; ++i) {
        version |= std::uint32_t{static_cast<std::uint8_t>(file[magic.size() + i])} << 8 * i;
    }
    if (version != replay_version) {
        return ReplayFault{unknown_version, "replay format " + std::to_string(version) + " is unknown to this version"};
    }

    const std::string_view message = file.substr(0, file.size() - sizeof(Signature));
    const PublicKey signer = *from_bytes<PublicKey>(file.substr(magic.size() + version_size, sizeof(PublicKey)));
    if (!is_signed_by(signer, message, *from_bytes<Signature>(file.substr(message.size())))) {
        return ReplayFault{bad_signature, "the signature does not match: the file was changed or cut short"};
    }
    return SignedRecord{signer, message.substr(replay_header_size)};
}

}  // namespace

std::string make_replay(std::string_view level_bytes, std::string_view record, const SigningKey& key) {
    std::string file(magic);
    for (std::size_t i = 0; i < version_size; ++i) file += static_cast<char>(replay_version >> 8 * i);
    file += view(key.public_key());
    append_level(file, level_bytes);
    file += record;
    const Signature signature = key.sign(file);
    file += view(signature);
    return file;
}

Result<SignedRecord, std::string> open_replay(std::string_view file) {
    const auto parts = check_signature(file);
    if (!parts) return parts.error().reason;
    return *parts;
}

Result<VerifiedGame, std::string> verify_replay(std::string_view file) {
    auto game = judge_replay(file);
    if (!game) return game.error().reason;
    return std::move(*game);
}

Result<VerifiedGame, ReplayFault> judge_replay(std::string_view file) {
    using enum ReplayFault::Kind;
    const auto parts = check_signature(file);
    if (!parts) return parts.error();
    auto record = decode_record(parts->record);
    if (!record) return ReplayFault{bad_record, record.error()};
    if (const Hash hash = sha256({record->level}); hash != record->opening.level_hash) {
        return ReplayFault{bad_record, "the level does not match its hash: the record has " +
                                           to_hex(record->opening.level_hash) + ", and the level gives " +
                                           to_hex(hash)};
    }
    // A level of later rules would otherwise be refused for some field of theirs, which says less.
    if (auto fault = unknown_rules(record->opening)) return ReplayFault{unknown_version, *fault};
    const auto level = decode_level(record->level);
    if (!level) return ReplayFault{bad_record, "the level cannot be played: " + level.error()};
    const auto game = rebuild(*record, *level);
    if (!game) return ReplayFault{breaks_rules, game.error()};
    if (!record->ending) return ReplayFault{unfinished, "the game has not ended"};
    return VerifiedGame{parts->signer, std::move(record->opening), std::move(*record->ending)};
}

}  // namespace match3
