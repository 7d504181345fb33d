#include "match3/replay/replay.hpp"

#include "known_rules.hpp"

namespace match3 {
namespace {

constexpr std::string_view magic = "M3RP";
constexpr std::size_t version_size = 4;
static_assert(replay_header_size == magic.size() + version_size + sizeof(PublicKey));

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
    if (file.empty()) return std::string("the file is empty");
    if (!magic.starts_with(file.substr(0, magic.size()))) return std::string("not a match3 replay");
    if (file.size() > max_replay_bytes) return std::string("the file is larger than any replay");
    if (file.size() < replay_header_size + sizeof(Signature)) return std::string("the file is cut short");
    std::uint32_t version = 0;
    for (std::size_t i = 0; i < version_size; ++i) {
        version |= std::uint32_t{static_cast<std::uint8_t>(file[magic.size() + i])} << 8 * i;
    }
    if (version != replay_version) return "replay format " + std::to_string(version) + " is unknown to this version";

    const std::string_view message = file.substr(0, file.size() - sizeof(Signature));
    const PublicKey signer = *from_bytes<PublicKey>(file.substr(magic.size() + version_size, sizeof(PublicKey)));
    if (!is_signed_by(signer, message, *from_bytes<Signature>(file.substr(message.size())))) {
        return std::string("the signature does not match: the file was changed or cut short");
    }
    return SignedRecord{signer, message.substr(replay_header_size)};
}

Result<VerifiedGame, std::string> verify_replay(std::string_view file) {
    const auto parts = open_replay(file);
    if (!parts) return parts.error();
    auto record = decode_record(parts->record);
    if (!record) return record.error();
    if (const Hash hash = sha256({record->level}); hash != record->opening.level_hash) {
        return "the level does not match its hash: the record has " + to_hex(record->opening.level_hash) +
               ", and the level gives " + to_hex(hash);
    }
    // A level of later rules would otherwise be refused for some field of theirs, which says less.
    if (auto fault = unknown_rules(record->opening)) return *fault;
    const auto level = decode_level(record->level);
    if (!level) return "the level cannot be played: " + level.error();
    const auto game = rebuild(*record, *level);
    if (!game) return game.error();
    if (!record->ending) return std::string("the game has not ended");
    return VerifiedGame{parts->signer, std::move(record->opening), std::move(*record->ending)};
}

}  // namespace match3
