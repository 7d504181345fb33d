#include "session/fairness.hpp"

#include "codec/text_forms.hpp"
#include "session/secrets.hpp"

namespace match3::sdk {
namespace {

std::string copy_of(match3_bytes bytes) {
    return {bytes.data, bytes.data + bytes.size};
}

}  // namespace

const std::string& Fairness::enter(const std::string& game_id) {
    if (game_id != inputs_.game_id || inputs_.nonce.empty()) {
        const SeedInputs* saved = storage_.saved.seed_of(game_id);
        inputs_ = saved ? *saved : SeedInputs{game_id, random_bytes(MATCH3_NONCE_SIZE)};
        told_commitment_.clear();
        terms_.clear();
    }
    return inputs_.nonce;
}

void Fairness::offered(const match3_v1_offer& offer) {
    if (offer.game_id != inputs_.game_id || !inputs_.commitment.empty() || !terms_.empty()) return;
    inputs_.commitment = copy_of(offer.commitment);
    if (!is_one_word(inputs_.game_id)) return;
    storage_.saved.add_seed(inputs_);
    storage_.store();
}

void Fairness::dealt(const match3_v1_snapshot& snapshot) {
    if (!terms_.empty()) return;
    told_commitment_ = copy_of(snapshot.commitment);
    terms_ = "match3 commitment";
    for (int shift = 0; shift < 32; shift += 8) terms_ += static_cast<char>(snapshot.rules_version >> shift);
    terms_.append(read_hex(inputs_.game_id).value_or("")).append(copy_of(snapshot.level_hash));
}

std::uint32_t Fairness::judge(match3_bytes secret) const {
    const std::string revealed = sha256_of(terms_ + copy_of(secret));
    // A server that withholds the secret has not kept its word either.
    if (!inputs_.commitment.empty()) return revealed == inputs_.commitment ? MATCH3_SEED_FAIR : MATCH3_SEED_UNFAIR;
    return secret.size == 0 || revealed == told_commitment_ ? MATCH3_SEED_UNKNOWN : MATCH3_SEED_UNFAIR;
}

}  // namespace match3::sdk
