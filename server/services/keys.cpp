#include "server/services/keys.hpp"

#include <algorithm>
#include "server/store/secrets.hpp"

namespace match3::server {
namespace {

constexpr std::size_t max_request_key_length = 64;

std::vector<Bytes<32>> load_or_make(Database& db, World& world, std::string_view purpose) {
    if (secrets::of(db, purpose).empty()) secrets::add(db, purpose, world.random<32>(), world.utc_ms());
    return secrets::of(db, purpose);
}

}  // namespace

Keys Keys::load(Database& db, World& world, KeySettings settings) {
    db.exclude_others();
    Keys keys{std::make_shared<ReplayKeys>(std::move(settings))};
    keys.replay->prepare(db, world);
    keys.token = load_or_make(db, world, "token").front();
    return keys;
}

std::string Keys::token_for(std::string_view request_key) const {
    // Hashing the request key first fixes the length, so no token can be extended into another.
    return to_hex(sha256({view(token), view(sha256({request_key}))}));
}

Hash token_hash(std::string_view token) {
    return sha256({token});
}

bool is_request_key(std::string_view text, std::size_t least) {
    const auto allowed = [](char c) {
        return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '-' || c == '_';
    };
    return text.size() >= least && text.size() <= max_request_key_length &&
           std::all_of(text.begin(), text.end(), allowed);
}

}  // namespace match3::server
