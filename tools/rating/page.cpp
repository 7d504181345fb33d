#include "tools/rating/page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tools/rating/losses.hpp"
#include "tools/rating/plot.hpp"

namespace match3::tools {
namespace {

constexpr std::string_view head = R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Level ratings</title>
<style>
body { font: 15px/1.45 system-ui, sans-serif; color: #1d2330; max-width: 1120px; margin: 2rem auto; padding: 0 1rem }
section { border-top: 1px solid #d5d9e2; margin-top: 2rem }
h2 small, p, th { color: #566072; font-weight: normal }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
td, th { padding: 0.2rem 0.7rem; text-align: right } td:first-child, th:first-child { text-align: left; padding-left: 0 }
.row { display: grid; grid-template-columns: repeat(auto-fit, minmax(320px, 1fr)); gap: 1rem 2rem; margin: 1rem 0 }
.board td { width: 2.1em; height: 2.1em; padding: 0; text-align: center; font: 11px monospace; border: 2px solid #fff }
.board .cell { background: #eef0f5 } .board .drawn { background: #cfd5e2 } .board .jelly { background: #f9c9e4 }
.random { color: #7b8494 } .greedy { color: #c96a00 } .planner { color: #1667c4 }
svg { width: 100% } svg text { font-size: 12px; fill: #566072 }
polyline { fill: none; stroke: currentColor; stroke-width: 2 } circle { fill: currentColor }
polygon { fill: currentColor; opacity: 0.16 } polygon.box { opacity: 0.4 }
.grid { stroke: #e3e6ec; stroke-width: 1 } .mark { stroke: #566072; stroke-width: 1; stroke-dasharray: 4 3 }
</style>
<h1>Level ratings</h1>
)";

constexpr int plot_width = 520;
constexpr int plot_height = 230;

std::string in_color(Bot bot) {
    return fmt::format(R"(<b class="{0}">{0}</b>)", name(bot));
}

std::string win_rate_text(const Results& results) {
    return fmt::format("{:.0f}% ({:.0f}–{:.0f})", 100 * results.win_rate(), 100 * results.interval().low,
                       100 * results.interval().high);
}

std::string or_dash(std::optional<std::uint32_t> number) {
    return number.value_or(0) != 0 ? std::to_string(number.value_or(0)) : "–";
}

std::string difficulty_curve(std::span<const Rating> ratings) {
    Plot::Axis places = Plot::counting(1, static_cast<double>(ratings.size()), "level, in the order of the table");
    std::erase_if(places.ticks, [](const auto& tick) { return tick.first == 0; });
    Plot plot("Win rate by level", 2 * plot_width, 340, places, Plot::percent("games won"));
    for (std::size_t bot = 0; bot < ratings[0].results.size(); ++bot) {
        const std::string_view series = name(ratings[0].results[bot].bot());
        std::vector<Plot::Point> low;
        std::vector<Plot::Point> middle;
        std::vector<Plot::Point> high;
        for (const Rating& rating : ratings) {
            const Results& results = rating.results[bot];
            const auto x = static_cast<double>(middle.size() + 1);
            low.push_back({x, results.interval().low});
            middle.push_back({x, results.win_rate()});
            high.push_back({x, results.interval().high});
            plot.dot(series, middle.back(), fmt::format("{}, {}: {}", rating.file.id, series, win_rate_text(results)));
        }
        plot.band(series, low, high);
        plot.line(series, middle);
    }
    return plot.svg();
}

std::string overview(std::span<const Rating> ratings) {
    std::string html = "<table><tr><th>Level";
    for (const Results& results : ratings[0].results) html += "<th>" + in_color(results.bot());
    html += "<th>Moves<th>Suggested<th>Dead ends";
    int place = 0;
    for (const Rating& rating : ratings) {
        html += fmt::format(R"(<tr><td>{0}. <a href="#level-{0}">{1}</a>)", ++place, escaped(rating.file.look.title));
        for (const Results& results : rating.results) html += "<td>" + win_rate_text(results);
        html += "<td>" + or_dash(rating.file.level->spec().moves) + "<td>" + or_dash(rating.suggested_moves());
        html += "<td>" + dead_ends(rating);
    }
    return html + "</table>";
}

std::string board_table(const Level& level) {
    const Grid& grid = level.spec().board;
    std::string html = R"(<table class="board" aria-label="The board">)";
    for (int i = 0; i < grid.size(); ++i) {
        const Cell cell = grid[i];
        const bool drawn = cell.block != no_block || cell.cover != Cover::none;
        const char* kind = jelly_on(cell.floor) != 0 ? "jelly" : drawn ? "drawn" : "cell";
        std::string text = token(level, cell);
        if (cell.block == no_block) std::erase(text, '_');
        html += grid.position(i).x == 0 ? "<tr>" : "";
        html += cell.floor == Floor::hole ? "<td>" : fmt::format(R"(<td class="{}">{})", kind, escaped(text));
    }
    return html + "</table>";
}

std::string figures(const Rating& rating) {
    std::string html = "<table><tr><th>Bot<th>Wins<th>Score: 5%<th>median<th>95%";
    for (const Results& results : rating.results) {
        html += fmt::format("<tr><td>{}<td>{}<td>{}<td>{}<td>{}", in_color(results.bot()), win_rate_text(results),
                            results.score_at(0.05), results.score_at(0.5), results.score_at(0.95));
    }
    const LevelSpec& spec = rating.file.level->spec();
    const auto list = [](const std::optional<Stars>& stars) {
        return stars ? fmt::format("{}", fmt::join(*stars, ", ")) : "–";
    };
    html += fmt::format("</table><p>Moves: {}; suggested: {}.<br>Stars: {}; suggested: {}", or_dash(spec.moves),
                        or_dash(rating.suggested_moves()),
                        spec.goal.stars.empty() ? "–" : fmt::format("{}", fmt::join(spec.goal.stars, ", ")),
                        list(rating.suggested_stars));
    if (!rating.suggests_other_moves() || !rating.suggested_stars) return html + ".";
    return html + " with the suggested moves, or " + list(rating.stars_for_own_moves()) +
           " with the moves as they are.";
}

std::string table_by_bot(std::string_view title, const Rating& rating, const std::vector<TableRow>& rows) {
    if (rows.empty()) return {};
    std::string html = fmt::format("<table><tr><th>{}", title);
    for (const Results& results : rating.results) html += "<th>" + in_color(results.bot());
    for (const TableRow& row : rows) {
        html += "<tr>";
        for (const std::string& text : row) html += "<td>" + escaped(text);
    }
    return html + "</table>";
}

/// Two things side by side, where the page is wide enough.
std::string side_by_side(const std::string& left, const std::string& right) {
    return fmt::format(R"(<div class="row"><div>{}</div><div>{}</div></div>)", left, right);
}

std::string score_plot(const Rating& rating) {
    const std::vector<std::uint32_t>& stars = rating.file.level->spec().goal.stars;
    std::uint32_t most = stars.empty() ? 0 : stars.back();
    Plot::Axis rows{-0.6, static_cast<double>(rating.results.size()) - 0.4};
    for (const Results& results : rating.results) {
        most = std::max(most, results.score_at(0.95));
        rows.ticks.emplace_back(static_cast<double>(rows.ticks.size()), name(results.bot()));
    }
    Plot plot("Spread of scores", plot_width, plot_height,
              Plot::counting(0, most, "score: the median, the middle half, and 5% to 95%"), rows);
    double y = 0;
    for (const Results& results : rating.results) {
        const auto at = [&](double share) { return static_cast<double>(results.score_at(share)); };
        plot.line(name(results.bot()), {{at(0.05), y}, {at(0.95), y}});
        plot.box(name(results.bot()), {at(0.25), y - 0.25}, {at(0.75), y + 0.25});
        plot.dot(name(results.bot()), {at(0.5), y++}, std::to_string(results.score_at(0.5)));
    }
    for (const std::uint32_t mark : stars) plot.mark(mark, "★");
    return plot.svg();
}

std::string limit_plot(const Rating& rating) {
    const LevelSpec& spec = rating.file.level->spec();
    if (!rating.depends_on_moves()) return {};
    std::uint32_t most = most_moves_tried(*rating.file.level);
    if (spec.moves == 0) most = rating.results.back().moves_for(rating.results.back().win_rate()).value_or(most);
    Plot plot("Win rate by move limit", plot_width, plot_height, Plot::counting(0, most, "move limit"),
              Plot::percent("games won"));
    for (const Results& results : rating.results) {
        std::vector<Plot::Point> points;
        for (std::uint32_t moves = 0; moves <= most; ++moves) {
            points.push_back({static_cast<double>(moves), results.win_rate_with(moves)});
        }
        plot.line(name(results.bot()), points);
    }
    if (spec.moves != 0 && spec.moves <= most) plot.mark(spec.moves, "now");
    return plot.svg();
}

}  // namespace

std::string rating_page(std::span<const Rating> ratings) {
    std::vector<std::string> bots;
    for (const Results& results : ratings[0].results) bots.push_back(in_color(results.bot()));
    std::string html(head);
    html += fmt::format(
        "<p>Simulated players ({}) each played {} games of each level, with no boosters and no sight of the seed. "
        "Bands and brackets are 95% confidence intervals.</p>\n",
        fmt::join(bots, ", "), ratings[0].results[0].games());
    if (ratings.size() > 1) html += "<h2>Difficulty curve</h2>" + difficulty_curve(ratings) + overview(ratings);
    int place = 0;
    for (const Rating& rating : ratings) {
        html += fmt::format(R"(<section id="level-{}"><h2>{} <small>{}</small></h2>)", ++place,
                            escaped(rating.file.look.title), escaped(rating.file.id));
        html += side_by_side(figures(rating), board_table(*rating.file.level));
        html += side_by_side(table_by_bot("Games lost", rating, loss_rows(rating)),
                             table_by_bot("Fell short of", rating, shortfall_rows(rating)));
        html += side_by_side(score_plot(rating), limit_plot(rating)) + "</section>\n";
    }
    return html + "</html>\n";
}

}  // namespace match3::tools
