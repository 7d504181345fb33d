#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace match3::sdk {

// Each comes only of the player's own choice to be somebody else.
inline constexpr std::size_t max_earlier_tokens = 20;
// More than a player may have unfinished.
inline constexpr std::size_t max_saved_seeds = 64;
inline constexpr std::size_t max_saved_bytes = 1024 * 1024;

/// This device's part in one game's seed.
struct SeedInputs {
    std::string game_id;
    std::string nonce;
    /// From the first offer, which came before the server knew the nonce.
    std::string commitment;
};

/// All that outlives a run of the app. As text, it is a heading and then a line for each item.
struct Saved {
    std::string token;
    /// Both are newest first.
    std::vector<std::string> earlier_tokens;
    std::vector<SeedInputs> seeds;

    /// Nothing if the text is some other file, or damaged. An empty one is a first run.
    [[nodiscard]] static std::optional<Saved> from_text(std::string_view text);
    [[nodiscard]] std::string text() const;

    /// The one before joins the earlier ones.
    void replace_token(const std::string& next);
    void add_earlier_token(const std::string& earlier);
    [[nodiscard]] const SeedInputs* seed_of(std::string_view game_id) const;
    void add_seed(SeedInputs inputs);
};

/// Empty if there is no such file, and nothing if it cannot be read.
[[nodiscard]] std::optional<std::string> read_saved_file(const std::string& path);
/// Replaces it whole or not at all, and lets only its owner read it.
[[nodiscard]] bool write_saved_file(const std::string& path, std::string_view text);

}  // namespace match3::sdk
