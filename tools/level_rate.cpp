#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstring>
#include <fstream>
#include <set>

#include "match3/game_folder/economy.hpp"
#include "match3/game_folder/game_folder.hpp"
#include "match3/toml_file/toml_file.hpp"
#include "tools/file_walk.hpp"
#include "tools/level_commands.hpp"
#include "tools/level_like.hpp"
#include "tools/output_file.hpp"
#include "tools/rating/losses.hpp"
#include "tools/rating/page.hpp"
#include "tools/report.hpp"

namespace match3::tools {
namespace {

struct Chosen {
    std::vector<LevelFile> levels;
    /// A folder or the campaign, however few levels it holds.
    bool is_set = true;
    /// The files that they were read from.
    std::set<std::string> paths;
};

Chosen choose_levels(const std::string& name) {
    Chosen chosen;
    if (std::filesystem::exists(std::filesystem::path(name) / "game.toml")) {
        const CheckedGame checked = check_game_folder(name);
        if (checked.refusal) throw FileProblem(*checked.refusal);
        for (const Chapter& chapter : checked.game.chapters) {
            for (const std::string& id : chapter.levels)
                chosen.levels.push_back(*std::ranges::lower_bound(checked.game.levels, id, {}, &LevelFile::id));
        }
        for (FileWalk walk({&name, 1}, ".toml"); const auto path = walk.next();) chosen.paths.insert(*path);
    } else if (std::filesystem::is_directory(name)) {
        for (FileWalk walk({&name, 1}, ".toml"); const auto path = walk.next();) chosen.paths.insert(*path);
        if (chosen.paths.empty()) throw std::runtime_error("found no .toml file to rate in " + printable(name));
        for (const std::string& path : chosen.paths) chosen.levels.push_back(find_level(path));
    } else if (name == "campaign") {
        chosen.levels = load_levels();
        std::erase_if(chosen.levels, [](const LevelFile& file) { return !file.in_campaign; });
    } else {
        chosen = {{find_level(name)}, false, {name}};
    }
    for (LevelFile& file : chosen.levels) file.id = printable(file.id);
    return chosen;
}

/// Nothing for an empty list.
std::optional<Boosters> boosters_listed(const std::vector<std::string>& list) {
    if (list.empty()) return std::nullopt;
    std::vector<std::string_view> names{"level"};
    for (const Booster booster : all_boosters) names.push_back(name(booster));
    Boosters granted;
    for (const std::string& entry : list) {
        if (entry == names[0]) continue;
        const std::size_t sign = entry.find('=');
        const auto booster = booster_named(entry.substr(0, sign));
        if (!booster) throw std::runtime_error("--boosters: " + unknown("booster", entry.substr(0, sign), names));
        const std::string digits = sign == std::string::npos ? "1" : entry.substr(sign + 1);
        std::uint32_t& count = granted[*booster];
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), count);
        if (error != std::errc() || *end != '\0' || count > max_boosters)
            throw std::runtime_error(fmt::format("--boosters: a count is from 0 to {}, as in hammer=2", max_boosters));
    }
    return granted;
}

/// A server's players, and the win rate that they are predicted to have on each level that is rated.
struct Predictions {
    std::optional<FittedPlayers> players;
    std::vector<double> win_rates;
};

/// A JSON object with what `value` gives for each bot.
template <class Value>
std::string by_bot(const Rating& rating, Value value) {
    std::vector<std::string> fields;
    fields.reserve(rating.results.size());
    for (const Results& results : rating.results) {
        fields.push_back(fmt::format(R"("{}":{})", name(results.bot()), value(results)));
    }
    return fmt::format("{{{}}}", fmt::join(fields, ","));
}

std::string losses_json(const Results& results) {
    std::vector<std::string> fields;
    fields.reserve(all_losses.size());
    for (const Loss loss : all_losses) fields.push_back(fmt::format(R"("{}":{})", name(loss), results.lost(loss)));
    return fmt::format("{{{}}}", fmt::join(fields, ","));
}

std::string shortfalls_json(const Level& level, const Results& results) {
    std::vector<std::string> objects;
    for (const auto& [what, asked, shortfall] : goal_parts(level, results)) {
        objects.push_back(fmt::format(R"({{"goal":{},"asked":{},"games":{},"mean_left":{:.1f}}})", json_string(what),
                                      asked, shortfall.games, shortfall.mean_left()));
    }
    return fmt::format("[{}]", fmt::join(objects, ","));
}

std::string json_of(const Rating& rating, const Predictions& predictions, std::size_t place) {
    const auto interval = [](auto& each) {
        return fmt::format("[{:.4f},{:.4f}]", each.interval().low, each.interval().high);
    };
    const auto spread = [](auto& each) {
        return fmt::format(R"({{"p5":{},"p25":{},"p50":{},"p75":{},"p95":{}}})", each.score_at(0.05),
                           each.score_at(0.25), each.score_at(0.5), each.score_at(0.75), each.score_at(0.95));
    };
    const auto moves = rating.suggested_moves();
    const auto list = [](const std::optional<Stars>& stars) {
        return stars ? fmt::format("[{}]", fmt::join(*stars, ",")) : "null";
    };
    Report report;
    report.add_json("level", json_string(rating.file.id));
    report.add("games", {}, rating.results[0].games());
    report.add_json("win_rate", by_bot(rating, [](auto& each) { return fmt::format("{:.4f}", each.win_rate()); }));
    report.add_json("win_rate_interval", by_bot(rating, interval));
    report.add_json("score", by_bot(rating, spread));
    report.add_json("lost", by_bot(rating, losses_json));
    report.add_json("fell_short",
                    by_bot(rating, [&](auto& each) { return shortfalls_json(*rating.file.level, each); }));
    report.add_json("cut_short", by_bot(rating, [](auto& each) { return each.cut_short(); }));
    report.add_json("games_per_cpu_s",
                    by_bot(rating, [](auto& each) { return fmt::format("{:.0f}", each.games_per_cpu_second()); }));
    report.add_json("suggested_moves", moves ? std::to_string(*moves) : "null");
    report.add_json("suggested_stars", list(rating.suggested_stars));
    report.add_json("stars_for_own_moves", list(rating.stars_for_own_moves()));
    if (predictions.players) {
        report.add("predicted_win_rate", {}, predictions.win_rates[place], 4);
        report.add_json("like", predictions.players->json());
    }
    return report.json();
}

std::string stars_text(const Rating& rating) {
    const auto& stars = rating.suggested_stars;
    return stars ? fmt::format("[{}]", fmt::join(*stars, ", ")) : "-";
}

void print_table(std::string_view title, const Rating& rating, const std::vector<TableRow>& rows) {
    if (rows.empty()) return;
    fmt::print("{:<20}", title);
    for (const Results& each : rating.results) fmt::print("{:>18}", name(each.bot()));
    for (const TableRow& row : rows) fmt::print("\n{:<20}{:>18}", row[0], fmt::join(row.begin() + 1, row.end(), ""));
    fmt::print("\n\n");
}

void print_level(const Rating& rating) {
    fmt::print("{}: {} games by each bot\n\n{:<8}{:>7}{:>16}{:>12}{:>9}{:>9}\n", printable(rating.file.look.title),
               rating.results[0].games(), "Bot", "Wins", "95% interval", "Score: 5%", "median", "95%");
    int cut_short = 0;
    for (const Results& each : rating.results) {
        fmt::print("{:<8}{:>6.1f}%{:>16}{:>12}{:>9}{:>9}\n", name(each.bot()), 100 * each.win_rate(),
                   fmt::format("{:.1f} to {:.1f}", 100 * each.interval().low, 100 * each.interval().high),
                   each.score_at(0.05), each.score_at(0.5), each.score_at(0.95));
        cut_short += each.cut_short();
    }
    fmt::print("\n");
    print_table("Games lost", rating, loss_rows(rating));
    print_table("Fell short of", rating, shortfall_rows(rating));
    if (cut_short > 0) fmt::print("{} games were stopped after {} moves.\n", cut_short, max_trial_moves);
    if (const auto moves = rating.suggested_moves()) {
        fmt::print("Suggested: moves = {}, with which greedy wins half its games\n", *moves);
    } else if (rating.of(Bot::greedy) != nullptr && rating.depends_on_moves()) {
        fmt::print("With no move limit up to {} does greedy win half its games.\n",
                   most_moves_tried(*rating.file.level));
    }
    if (rating.suggested_stars) fmt::print("Suggested: stars = {}\n", stars_text(rating));
    if (const auto own = rating.stars_for_own_moves(); own && rating.suggests_other_moves()) {
        fmt::print("Those stars are for the suggested moves. If you leave the moves as they are, use {}.\n",
                   fmt::join(*own, ", "));
    }
}

void print_set(const std::vector<Rating>& ratings, const Predictions& predictions) {
    std::size_t width = 5;
    for (const Rating& rating : ratings) width = std::max(width, rating.file.id.size());
    fmt::print("{:<{}}", "Level", width);
    for (const Results& each : ratings[0].results) fmt::print("{:>9}", name(each.bot()));
    if (predictions.players) fmt::print("{:>9}", "players");
    fmt::print("  Moves  Suggested moves and stars\n");
    const auto or_dash = [](std::uint32_t number) { return number != 0 ? std::to_string(number) : "-"; };
    for (const Rating& rating : ratings) {
        fmt::print("{:<{}}", rating.file.id, width);
        for (const Results& each : rating.results) fmt::print("{:>8.0f}%", 100 * each.win_rate());
        if (predictions.players) fmt::print("{:>8.0f}%", 100 * predictions.win_rates[&rating - ratings.data()]);
        const std::string note = dead_ends(rating);
        fmt::print("{:>7}{:>5}  {}{}\n", or_dash(rating.file.level->spec().moves),
                   or_dash(rating.suggested_moves().value_or(0)), stars_text(rating), note.empty() ? "" : "  " + note);
    }
}

[[noreturn]] void cannot_write(const std::string& path) {
    throw std::runtime_error("cannot write " + printable(path) + ": " + std::strerror(errno));
}

/// Before the long work, and without emptying an earlier report.
void check_report_path(const std::string& path, const Chosen& chosen) {
    for (const std::string& level : chosen.paths) refuse_to_overwrite("--html", path, level);
    // As in `--html *.toml`, where the shell gives it a level that is not rated.
    if (toml_file::upper_case(std::filesystem::path(path).extension().string()) == ".TOML") {
        throw std::runtime_error("--html names the report to write, and " + printable(path) + " is a level's name");
    }
    if (!std::ofstream(path, std::ios::app)) cannot_write(path);
}

}  // namespace

int level_rate(const LevelRateOptions& options, bool json) {
    const Chosen chosen = choose_levels(options.level);
    std::vector<Bot> bots(all_bots.begin(), all_bots.end());
    std::erase_if(bots,
                  [&](Bot bot) { return !options.bots.empty() && std::ranges::count(options.bots, name(bot)) == 0; });
    if (!options.html.empty()) check_report_path(options.html, chosen);
    const TrialOptions manner{.boosters = boosters_listed(options.boosters)};
    Predictions predictions;
    if (!options.like.empty()) predictions.players = fit_to_server(options);

    std::vector<Rating> ratings;
    {
        ProgressBar bar("Rating");
        for (const LevelFile& file : chosen.levels) {
            const auto done = static_cast<double>(ratings.size());
            const auto show = [&](double share) { bar.show(done + share, static_cast<double>(chosen.levels.size())); };
            ratings.push_back(rate(file, bots, options.games, show, manner));
            if (predictions.players) predictions.win_rates.push_back(predictions.players->predict(file, options.games));
        }
    }
    if (!options.html.empty() && !(std::ofstream(options.html) << rating_page(ratings) << std::flush)) {
        cannot_write(options.html);
    }

    if (json) {
        std::vector<std::string> objects(ratings.size());
        for (std::size_t i = 0; i < ratings.size(); ++i) objects[i] = json_of(ratings[i], predictions, i);
        fmt::print("{}\n", chosen.is_set ? fmt::format(R"({{"levels":[{}]}})", fmt::join(objects, ",")) : objects[0]);
    } else if (chosen.is_set) {
        print_set(ratings, predictions);
        if (predictions.players)
            fmt::print("\nUnder \"players\" is the win rate that the server's players are likely to have.\n");
    } else {
        print_level(ratings[0]);
        if (predictions.players)
            fmt::print("\nThe server's players are likely to win {:.0f}% of their games.\n",
                       100 * predictions.win_rates[0]);
    }
    if (predictions.players && !json) fmt::print("{}", predictions.players->explanation());
    return 0;
}

}  // namespace match3::tools
