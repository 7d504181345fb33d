// Finished games and their moves, as a pair of CSV files for each day. The server only hands out the replays.

#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "server/domain/leaderboard.hpp"
#include "tools/admin/admin_client.hpp"
#include "tools/admin/game_rows.hpp"
#include "tools/admin/stats_commands.hpp"
#include "tools/report.hpp"

namespace match3::tools {
namespace {

bool is_day_name(std::string_view text) {
    constexpr std::string_view form = "0000-00-00";
    return std::ranges::equal(text, form,
                              [](char c, char in_form) { return in_form == '-' ? c == '-' : c >= '0' && c <= '9'; });
}

/// One table of one day. It has its name only once it is whole, and a day may be far too large for memory.
class DayFile {
public:
    DayFile(const std::filesystem::path& folder, const std::string& day, const std::string& heading)
        : path_(folder / (day + ".csv")), draft_(folder / fmt::format(".{}-{}.part", day, getpid())) {
        std::error_code error;
        std::filesystem::create_directories(folder, error);
        if (error) throw std::system_error(error, "cannot make the folder " + printable(folder.string()));
        out_.open(draft_, std::ios::binary);
        out_ << heading;
        require_written();
    }
    DayFile(const DayFile&) = delete;
    DayFile& operator=(const DayFile&) = delete;
    ~DayFile() {
        std::error_code gone;
        std::filesystem::remove(draft_, gone);
    }

    void add(const std::string& lines) {
        rows_ += std::ranges::count(lines, '\n');
        out_ << lines;
        require_written();
    }

    [[nodiscard]] std::int64_t rows() const { return rows_; }

    [[nodiscard]] bool would_lose_rows() const {
        std::ifstream old(path_, std::ios::binary);
        return std::count(std::istreambuf_iterator<char>(old), {}, '\n') - 1 > rows_;
    }

    /// Without rows there is no file, since a reader would take all of its columns for text.
    void finish() {
        out_.close();
        require_written();
        if (rows_ != 0) std::filesystem::rename(draft_, path_);
    }

private:
    void require_written() const {
        if (!out_) throw std::system_error(errno, std::generic_category(), "cannot write " + printable(path_.string()));
    }

    std::filesystem::path path_;
    std::filesystem::path draft_;
    std::ofstream out_;
    std::int64_t rows_ = 0;
};

class DailyExport {
public:
    explicit DailyExport(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// Empty if the folder has none.
    [[nodiscard]] std::string latest_day() const {
        std::string latest;
        std::error_code missing;
        for (const auto& file : std::filesystem::directory_iterator(folder_ / "games", missing)) {
            const std::string day = file.path().stem().string();
            if (file.path().extension() == ".csv" && is_day_name(day)) latest = std::max(latest, day);
        }
        return latest;
    }

    /// They must come in the order in which they ended.
    void add(const v1::ExportedReplay& replay) {
        const auto rows = game_rows(replay, levels_);
        if (!rows) {
            ++unreadable_;
            return fmt::print(stderr, "Game {} is left out: {}\n", printable(replay.game_id()),
                              printable(rows.error()));
        }
        const std::string name = server::day_name(replay.ended().seconds() * 1000);
        if (day_ && day_->name != name) finish_day();
        if (!day_) day_ = std::make_unique<OpenDay>(folder_, name);
        day_->games.add(rows->games);
        day_->moves.add(rows->moves);
        ++day_->count;
    }

    void finish_day() {
        const std::unique_ptr<OpenDay> day = std::move(day_);
        if (!day) return;
        // Games with no move are deleted early, and their loss must not keep a deleted player in the files.
        if (day->moves.would_lose_rows()) {
            return fmt::print(stderr,
                              "The files of {} stay as they are, since they have more moves than the server has now.\n",
                              day->name);
        }
        // The next run goes on from the latest file of games.
        day->moves.finish();
        day->games.finish();
        ++days_;
        games_ += day->count;
        moves_ += day->moves.rows();
    }

    /// Returns the exit status.
    [[nodiscard]] int report(bool json) const {
        Report written;
        written.add("days", "Days written", days_);
        written.add("games", "Games", games_);
        written.add("moves", "Moves", moves_);
        written.add("unreadable", "Unreadable games", unreadable_);
        written.print(json);
        return unreadable_ == 0 ? 0 : 1;
    }

private:
    struct OpenDay {
        OpenDay(const std::filesystem::path& folder, const std::string& day)
            : name(day),
              games(folder / "games", day, game_row_headings().games),
              moves(folder / "moves", day, game_row_headings().moves) {}

        std::string name;
        DayFile games;
        DayFile moves;
        std::int64_t count = 0;
    };

    std::filesystem::path folder_;
    server::stats::LevelCache levels_;
    std::unique_ptr<OpenDay> day_;
    std::int64_t days_ = 0;
    std::int64_t games_ = 0;
    std::int64_t moves_ = 0;
    std::int64_t unreadable_ = 0;
};

}  // namespace

int admin_export_games(const AdminStatsOptions& options, bool json) {
    for (const auto& [flag, day] : {std::pair("--from", options.from), std::pair("--until", options.until)}) {
        if (!day.empty() && !is_day_name(day))
            throw std::runtime_error(fmt::format("{} must be a day, such as 2027-01-31", flag));
    }
    return telling_refusal(json, [&] {
        AdminClient client(*options.access);
        DailyExport files(options.folder);
        std::string from = options.from.empty() ? files.latest_day() : options.from;
        if (options.from.empty() && !options.until.empty()) from = std::min(from, options.until);
        const std::string query = fmt::format("replays?{}{}after=", from.empty() ? "" : "from=" + from + "&",
                                              options.until.empty() ? "" : "until=" + options.until + "&");
        const bool at_terminal = isatty(STDERR_FILENO) != 0;
        std::int64_t read = 0;
        std::string cursor;
        do {
            v1::ExportReplaysResponse page;
            client.ask(page, "GET", query + percent_encoded(cursor));
            for (const v1::ExportedReplay& replay : page.replays()) files.add(replay);
            read += page.replays_size();
            cursor = page.next();
            if (at_terminal) fmt::print(stderr, "\033[K{}\r", cursor.empty() ? "" : fmt::format("Read {}", read));
        } while (!cursor.empty());
        files.finish_day();
        return files.report(json);
    });
}

}  // namespace match3::tools
