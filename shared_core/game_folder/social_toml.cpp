#include "social_toml.hpp"

namespace match3 {
namespace {

// A player's friends are read, and shown, all at once. So are a challenge's tries.
constexpr int max_friends = 500;
constexpr int max_challenge_players = 200;
// An inbox keeps a message for no longer.
constexpr int max_challenge_days = 30;

void read_social_count(Section& table, std::string_view key, int most, int& count) {
    table.read(key, [&](auto& node) { count = static_cast<int>(toml_file::as_integer(node, key, 1, most)); });
}

}  // namespace

std::shared_ptr<const SocialRules> read_social(Section& top, Economy& economy) {
    SocialRules social;
    top.read_table("friends", [&](Section& table) {
        FriendRules& rules = social.friends.emplace();
        read_social_count(table, "most", max_friends, rules.most);
        table.read("gift", [&](auto& node) { rules.gift = as_items(node, "gift", economy); });
        read_social_count(table, "gifts_per_day", max_friends, rules.gifts_per_day);
    });
    top.read_table("challenges", [&](Section& table) {
        ChallengeRules& rules = social.challenges.emplace();
        read_social_count(table, "days", max_challenge_days, rules.days);
        read_social_count(table, "players", max_challenge_players, rules.players);
        table.read("recorded", [&](auto& node) { rules.recorded = toml_file::as_flag(node, "recorded"); });
    });
    return social.friends || social.challenges ? std::make_shared<SocialRules>(std::move(social)) : nullptr;
}

const FriendRules* friend_rules(const GameFolder& game) {
    return game.social && game.social->friends ? &*game.social->friends : nullptr;
}

const ChallengeRules* challenge_rules(const GameFolder& game) {
    return game.social && game.social->challenges ? &*game.social->challenges : nullptr;
}

}  // namespace match3
