#include "competitions_toml.hpp"

#include "economy_toml.hpp"
#include "game_files.hpp"
#include "match3/replay/record.hpp"

namespace match3 {
namespace {

using namespace toml_file;

constexpr std::size_t max_series_id_length = 40;
constexpr std::size_t max_series_name_bytes = 120;
constexpr std::size_t max_series_description_bytes = 1'000;
constexpr std::size_t max_try_levels = 100;
constexpr std::size_t max_prize_brackets = 50;
constexpr std::size_t max_tiers = 30;
constexpr std::size_t max_skill_bands = 30;
constexpr std::int64_t max_skill = 1'000'000;
constexpr std::int64_t max_season_place = 10'000'000;
constexpr std::int64_t max_prize_rating = 4'000;
constexpr std::int64_t max_grace_minutes = 1'440;
// The share of a league's group that goes up, and that goes down.
constexpr int usual_zones_per_group = 5;
// By then a rating says something, and a new guest is listed.
constexpr int usual_least_games = 5;

/// The one table of a series.
class SeriesReader {
public:
    SeriesReader(const toml::table& keys, Findings& findings, const LevelReader& level_reader, Economy& economy)
        : keys_(keys), table_(keys, findings), as_level_(level_reader), economy_(economy) {}

    CompetitionSeries read(CompetitionKind kind, std::string id) && {
        series_.id = std::move(id);
        terms_.kind = kind;
        table_.require("name", R"(it needs a name for players, as in name = "Weekend Cup")");
        table_.read("name", [&](auto& node) { terms_.name = as_line(node, "name", max_series_name_bytes); });
        table_.read("description", [&](auto& node) {
            terms_.description = as_line(node, "description", max_series_description_bytes);
        });
        const auto every = terms_.is_league() ? parse_period("week") : std::nullopt;
        series_.schedule = read_schedule(table_, keys_, every);
        if (terms_.is_season()) {
            read_season();
        } else {
            read_games();
            read_entry();
            terms_.is_league() ? read_tiers() : read_bands();
        }
        table_.finish();
        return std::move(series_);
    }

private:
    void read_number(std::string_view key, int& value, int least, int most) {
        table_.read(key, [&](auto& node) { value = static_cast<int>(as_integer(node, key, least, most)); });
    }

    /// Calls `read_keys` for each table of a list.
    template <class Read>
    void read_tables(Section& owner, const char* key, std::size_t most, Read read_keys) {
        owner.read(key, [&](const toml::node& list) {
            if (as_list(list, key).size() > most)
                fail(list.source(), std::string(key) + " has more than " + std::to_string(most));
            for (const toml::node& node : *list.as_array()) {
                owner.findings().attempt([&] {
                    Section each(as_table(node, std::string("each of ") + key), owner.findings());
                    read_keys(each, *node.as_table());
                    each.finish();
                });
            }
        });
    }

    void read_season() {
        terms_.mode = series_.id.ends_with("race") ? Mode::race : Mode::duel;
        terms_.tally = CompetitionTally::rating;
        terms_.ties = TieRule::same;
        terms_.least_games = usual_least_games;
        read_number("keep_percent", terms_.keep_percent, 0, 100);
        read_number("least_games", terms_.least_games, 1, max_competition_games);
        read_prizes(table_, terms_.prizes);
    }

    void read_games() {
        if (!keys_.contains("counts")) {
            table_.require("levels", R"(it needs levels of its own, as in levels = ["pond"], or the modes whose games )"
                                     R"(count, as in counts = ["campaign"])");
        }
        table_.read("levels", [&](const toml::node& list) {
            series_.levels_line = static_cast<int>(list.source().begin.line);
            if (as_list(list, "levels").empty() || list.as_array()->size() > max_try_levels)
                fail(list.source(), "levels must name 1 to " + std::to_string(max_try_levels) + " levels");
            for (const toml::node& node : *list.as_array())
                table_.findings().attempt([&] { terms_.levels.push_back({as_level_(node)}); });
        });
        table_.read("timed", [&](const toml::node& node) {
            if (keys_.contains("counts")) fail(node.source(), "timed is for levels of its own, and not for counts");
            terms_.mode = as_flag(node, "timed") ? Mode::timed : Mode::solo;
        });
        table_.read("counts", [&](const toml::node& list) {
            if (keys_.contains("levels")) fail(list.source(), "it can have levels or counts, but not both");
            if (as_list(list, "counts").empty()) fail(list.source(), "counts must name a mode");
            constexpr Mode modes[] = {Mode::campaign, Mode::timed, Mode::daily, Mode::race, Mode::duel};
            for (const toml::node& node : *list.as_array()) {
                const Mode mode = modes[as_choice(node, "a mode", {"campaign", "timed", "daily", "race", "duel"})];
                if (std::ranges::count(terms_.counts, mode) == 0) terms_.counts.push_back(mode);
            }
        });
        if (terms_.is_league()) terms_.tally = CompetitionTally::total_score;
        table_.read("tally", [&](const toml::node& node) {
            terms_.tally = static_cast<CompetitionTally>(
                as_choice(node, "tally", {"best_score", "total_score", "wins", "stars"}) + 1);
            for (const Mode mode : terms_.counts.empty() ? std::vector{terms_.mode} : terms_.counts)
                check_tally(node, mode);
        });
    }

    void check_tally(const toml::node& node, Mode mode) const {
        const bool has_stars = mode == Mode::campaign || mode == Mode::solo;
        const bool has_wins = mode != Mode::timed && mode != Mode::daily;
        if (terms_.tally == CompetitionTally::stars && !has_stars)
            fail(node.source(), "a " + std::string(name_of_mode(mode)) + " game earns no stars");
        if (terms_.tally == CompetitionTally::wins && !has_wins)
            fail(node.source(), "a " + std::string(name_of_mode(mode)) + " game has only a score, and is never won");
    }

    void read_entry() {
        table_.read("cost", [&](auto& node) { terms_.cost = as_price(node, "cost", economy_); });
        read_number("tries", terms_.tries, 1, max_competition_games);
        table_.read("bought_help", [&](auto& node) { terms_.bought_help = as_flag(node, "bought_help"); });
        table_.read("grace_minutes", [&](auto& node) {
            terms_.grace_seconds = 60 * as_integer(node, "grace_minutes", 0, max_grace_minutes);
        });
        read_number("group_size", terms_.group_size, 2, max_group_size);
        table_.read("ties", [&](auto& node) {
            terms_.ties = static_cast<TieRule>(as_choice(node, "ties", {"earlier", "same", "split"}) + 1);
        });
        read_prizes(table_, terms_.prizes);
    }

    void read_bands() {
        table_.read("skill", [&](auto& node) {
            terms_.skill = static_cast<SkillMeasure>(as_choice(node, "skill", {"stars", "race", "duel"}) + 1);
        });
        using Bands = std::vector<std::int64_t>;
        terms_.skill_bands = terms_.skill == SkillMeasure::stars ? Bands{15, 50, 150, 450} : Bands{1'400, 1'600, 1'800};
        table_.read("skill_bands", [&](const toml::node& list) {
            if (as_list(list, "skill_bands").size() > max_skill_bands)
                fail(list.source(), "skill_bands has more than " + std::to_string(max_skill_bands));
            terms_.skill_bands.clear();
            for (const toml::node& node : *list.as_array()) {
                const std::int64_t skill = as_integer(node, "a band's start", 1, max_skill);
                if (!terms_.skill_bands.empty() && skill <= terms_.skill_bands.back())
                    fail(node.source(), "skill_bands must rise from one to the next");
                terms_.skill_bands.push_back(skill);
            }
        });
    }

    void read_tiers() {
        terms_.promote = terms_.relegate = std::max(terms_.group_size / usual_zones_per_group, 1);
        read_number("promote", terms_.promote, 0, terms_.group_size);
        read_number("relegate", terms_.relegate, 0, terms_.group_size);
        table_.findings().attempt([&] {
            if (terms_.promote + terms_.relegate <= terms_.group_size) return;
            const toml::node* given = keys_.get(keys_.contains("relegate") ? "relegate" : "promote");
            fail(given->source(), "promote and relegate are " + std::to_string(terms_.promote + terms_.relegate) +
                                      " together, and a group has only " + std::to_string(terms_.group_size));
        });
        const std::string needs_tiers =
            R"(a league needs tiers, as in tiers = [{ name = "Bronze" }, { name = "Gold" }])";
        table_.require("tiers", needs_tiers);
        if (const toml::array* list = keys_["tiers"].as_array(); list != nullptr && list->empty())
            table_.findings().attempt([&] { fail(list->source(), needs_tiers); });
        read_tables(table_, "tiers", max_tiers, [&](Section& each, const toml::table& tier_keys) {
            LeagueTier& tier = terms_.tiers.emplace_back();
            each.require("name", "the tier needs a name");
            each.read("name", [&](auto& node) { tier.name = as_line(node, "name", max_series_name_bytes); });
            if (!tier_keys.contains("prizes")) tier.prizes = terms_.prizes;
            read_prizes(each, tier.prizes);
        });
        terms_.prizes.clear();
    }

    void read_prizes(Section& owner, std::vector<PrizeBracket>& prizes) {
        read_tables(owner, "prizes", max_prize_brackets, [&](Section& each, const toml::table& prize_keys) {
            PrizeBracket prize;
            if (!terms_.is_season() || !prize_keys.contains("rating"))
                each.require("top", "a prize needs the lowest place that wins it, as in top = 3");
            each.read("top", [&](const toml::node& node) {
                prize.top = as_integer(node, "top", 1, terms_.is_season() ? max_season_place : terms_.group_size);
                if (std::ranges::any_of(prizes, [&](const PrizeBracket& above) { return above.top >= prize.top; }))
                    fail(node.source(), "nobody could win this prize, since one above it covers its places");
            });
            if (terms_.is_season()) read_least_rating(each, prizes, prize);
            each.require("gives", "a prize needs what it gives, as in gives = { coins = 100 }");
            each.read("gives", [&](auto& node) { prize.gives = as_items(node, "gives", economy_); });
            prizes.push_back(std::move(prize));
        });
    }

    static void read_least_rating(Section& table, const std::vector<PrizeBracket>& earlier, PrizeBracket& prize) {
        table.read("rating", [&](const toml::node& node) {
            if (prize.top != 0) fail(node.source(), "a prize can have top or rating, but not both");
            prize.rating = as_integer(node, "rating", 1, max_prize_rating);
            const auto covers = [&](const PrizeBracket& above) {
                return above.top == 0 && above.rating <= prize.rating;
            };
            if (std::ranges::any_of(earlier, covers))
                fail(node.source(), "nobody could win this prize, since one above it asks for no higher rating");
        });
    }

    const toml::table& keys_;
    Section table_;
    const LevelReader& as_level_;
    Economy& economy_;
    CompetitionSeries series_;
    CompetitionTerms& terms_ = series_.terms;
};

void check_series_id(CompetitionKind kind, const std::string& word, const toml::key& key, const toml::node& node) {
    const std::string_view id = key.str();
    if (kind == CompetitionKind::season && id != "race" && id != "duel")
        fail(key.source(), "a season is for one rating, so its table is [seasons.race] or [seasons.duel]");
    if (!node.is_table()) fail(key.source(), "each " + word + " has a table of its own, as in [" + word + "s.weekly]");
    const auto fits = [](unsigned char c) { return c < 128 && (std::isalnum(c) != 0 || c == '-' || c == '_'); };
    if (!id.empty() && id.size() <= max_series_id_length && std::ranges::all_of(id, fits)) return;
    fail(key.source(), "the name of a " + word + "'s table is 1 to " + std::to_string(max_series_id_length) +
                           " letters, digits, - or _, which " + in_quotes(id) + " is not");
}

}  // namespace

void read_competitions(Section& top, const LevelReader& as_level, Economy& economy, GameFolder& game) {
    // With the line of each, since players see them in the order of the file.
    std::multimap<toml::source_index, CompetitionSeries> found;
    const auto read_kind = [&](std::string_view plural, CompetitionKind kind) {
        const std::string word(plural.substr(0, plural.size() - 1));
        top.read(plural, [&](const toml::node& tables) {
            for (const auto& each : as_table(tables, plural)) {
                top.findings().attempt([&] {
                    const toml::key& key = each.first;
                    check_series_id(kind, word, key, each.second);
                    if (found.size() == max_series)
                        fail(key.source(),
                             "a game has at most " + std::to_string(max_series) + " tournaments, leagues and seasons");
                    found.emplace(key.source().begin.line,
                                  SeriesReader(*each.second.as_table(), top.findings(), as_level, economy)
                                      .read(kind, word + "." + std::string(key.str())));
                });
            }
        });
    };
    read_kind("tournaments", CompetitionKind::tournament);
    read_kind("leagues", CompetitionKind::league);
    read_kind("seasons", CompetitionKind::season);
    for (auto& [line, series] : found)
        game.competitions.push_back(std::make_shared<CompetitionSeries>(std::move(series)));
}

void check_competition_levels(GameFolder& game, bool levels_replaced, Findings& findings) {
    std::erase_if(game.competitions, [&](const auto& series) {
        bool is_unfit = false;
        for (const TryLevel& named : series->terms.levels) {
            const auto level = std::ranges::find(game.levels, named.id, &LevelFile::id);
            if (level == game.levels.end() || series->terms.mode == Mode::timed) continue;
            if (level->level->spec().moves != 0 || level->level->spec().seconds != 0) continue;
            is_unfit = true;
            findings.add(levels_replaced ? Severity::warning : Severity::refusal,
                         {findings.name_of(game_toml_path), series->levels_line,
                          in_quotes(named.id) + " has no limit of moves or seconds, so scores could not be compared. " +
                              (levels_replaced ? "Its tournament is not run" : "Give it one, or set timed = true")});
        }
        return is_unfit && levels_replaced;
    });
}

}  // namespace match3
