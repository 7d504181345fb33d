#pragma once

// A game's record: the journal that the server appends to, recovers from, and in the end signs as a replay.
// Its bytes are the schema's `Record`.

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "match3/replay/crypto.hpp"
#include "match3/rules/game.hpp"

namespace match3 {

using GameId = Bytes<16>;
using PlayerId = Bytes<16>;
using Secret = Bytes<32>;

/// What is fixed before any player has a say.
struct Opening {
    GameId game{};
    /// The same as the level's.
    std::uint32_t rules = first_rules_version;
    Mode mode = Mode::solo;
    std::string level_id;
    Hash level_hash{};
    std::vector<PlayerId> players;
    Hash commitment{};
    Secret secret{};
    Terms terms;

    friend bool operator==(const Opening&, const Opening&) = default;
};

/// A seat's share of the seed.
struct Nonce {
    Seat seat = 0;
    Bytes<16> bytes{};
    std::int64_t utc_ms = 0;

    friend bool operator==(const Nonce&, const Nonce&) = default;
};

/// Why a seat has left. The values are those of the schema.
enum class Departure : std::uint8_t { none, link_ended, own_choice, absent, silent, replaced, sent_away };

/// What is kept beside an input that tells of a link or an outage, to settle disputes. The rules read none of it.
struct Circumstances {
    /// Game time stands still in an outage, so it does not tell when things happened.
    std::int64_t utc_ms = 0;
    Departure departure = Departure::none;

    friend bool operator==(Circumstances, Circumstances) = default;
};

/// Whether the input is `Action::left`, `returned` or `outage`, and so may have circumstances.
[[nodiscard]] bool is_note(const Input& input);

struct Record {
    /// Only in a replay; it points into the bytes that were decoded.
    std::string_view level;
    Opening opening;
    std::vector<Nonce> nonces;
    std::vector<Input> inputs;
    std::optional<Ending> ending;
    /// By the place in `inputs`, for those that have any.
    std::map<std::size_t, Circumstances> circumstances;
};

// Each of these adds one entry. They are to be called in this order.
void append_level(std::string& record, std::string_view level_bytes);
void append(std::string& record, const Opening& opening);
void append(std::string& record, const Nonce& nonce);
void append(std::string& record, const Input& input, Circumstances circumstances = {});
void append(std::string& record, const Ending& ending);

/// The error says what is wrong with the bytes. A field that this version does not know is an error too: it might
/// change the game.
Result<Record, std::string> decode_record(std::string_view bytes);

/// The schema's `Level`. A level's hash is the SHA-256 of these bytes.
[[nodiscard]] std::string encode_level(const LevelSpec& spec);
Result<std::shared_ptr<const Level>, std::string> decode_level(std::string_view bytes);

// The enumerator's own name, or "unknown".
[[nodiscard]] std::string_view name_of_mode(Mode mode);
[[nodiscard]] std::string_view name_of_action(Action action);

/// What the opening's secret, game, rules and level commit to.
[[nodiscard]] Hash commitment_of(const Opening& opening);

/// Needs exactly one nonce for each seat.
[[nodiscard]] Seed seed_of(const Secret& secret, const std::vector<Nonce>& nonces);

/// The game as dealt. Needs one nonce for each seat, and an opening with no `misfit`.
[[nodiscard]] Game start_game(const Opening& opening, const std::vector<Nonce>& nonces,
                              std::shared_ptr<const Level> level);

/// Checks the opening and plays the inputs again. The error names the first thing that disagrees. There is no game
/// yet while a seat has given no nonce. `last_plays`, if not null, receives the diff of each seat's last swap or
/// booster.
Result<std::optional<Game>, std::string> rebuild(const Record& record, std::shared_ptr<const Level> level,
                                                 std::vector<Diff>* last_plays = nullptr);

}  // namespace match3
