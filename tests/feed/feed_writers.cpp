// Many connections add events to the feed of an empty PostgreSQL while one reads it. It prints their rate, and fails if
// the reader misses an event, or gets one twice or before another that had been committed earlier.
//
// usage: MATCH3_TEST_POSTGRES=URL match3-feed-writers WAY WRITERS EVENTS_PER_COMMIT SECONDS
//
// WAY is "waiting", as endings of games do it; "locked", where each writer takes its own positions, as in release 0.1;
// or "mixed", which has both, and also notices, staff's way, and transactions that are slow or rolled back.

#include <atomic>
#include <future>
#include <iostream>
#include <set>
#include <thread>

#include "server/db/postgres.hpp"
#include "server/services/recovery.hpp"
#include "server/store/feed.hpp"
#include "server/store/notices.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr int events_per_page = 1'000;
constexpr int bits_of_count = 32;

void expect(bool holds, const char* otherwise) {
    if (!holds) throw std::runtime_error(otherwise);
}

/// An event's value is its writer and its count. Its game is the value of one that was committed before it was added.
class Run {
public:
    Run(std::string url, std::string way, int writers, int per_commit)
        : url_(std::move(url)), way_(std::move(way)), per_commit_(per_commit), read_(writers) {
        db_->transaction(Access::write, [&] { prepare_database(*db_, {}, 0); });
        db_->transaction(Access::read, [&] { bookmark_ = notices::read(*db_, {}).bookmark; });
    }

    /// Events a second, from the first commit until the reader has them all.
    double measure(std::chrono::duration<double> length) {
        std::vector<std::unique_ptr<Database>> connections(read_.size());
        for (auto& connection : connections) connection = open_postgres(url_);
        const Clock::time_point start = Clock::now();
        std::vector<std::future<std::int64_t>> writers;
        writers.reserve(read_.size());
        for (std::int64_t writer = 0; writer < std::ssize(read_); ++writer) {
            writers.push_back(std::async(std::launch::async, [&, writer] {
                std::int64_t commits = 0;
                for (; Clock::now() < start + length; ++commits) write(*connections[writer], writer, commits);
                return commits;
            }));
        }
        for (; Clock::now() < start + length; std::this_thread::sleep_for(is_mixed() ? 2ms : 100ms)) catch_up();
        std::vector<std::int64_t> written;
        std::int64_t commits = 0;
        for (auto& writer : writers) {
            const std::int64_t own = writer.get();
            written.push_back(own * per_commit_);
            commits += own;
        }
        catch_up();
        expect(commits > 0 && read_ == written, "the last events are missing");
        expect(std::ssize(heard_) == (is_mixed() ? commits : 0), "a notice was skipped");
        return static_cast<double>(commits * per_commit_) / std::chrono::duration<double>(Clock::now() - start).count();
    }

private:
    [[nodiscard]] bool is_mixed() const { return way_ == "mixed"; }

    void write(Database& db, std::int64_t writer, std::int64_t commit) {
        // A writer that takes its own position may pass events that wait, as a node of release 0.1 does.
        const bool locks = way_ == "locked" || (is_mixed() && writer == 0);
        const auto add = locks ? feed::add_ahead_of_waiting : is_mixed() && writer == 1 ? feed::add_placed : feed::add;
        std::int64_t value = writer << bits_of_count | commit * per_commit_;
        const auto work = [&] {
            for (int i = 1; i <= per_commit_; ++i) {
                add(db, {EventKind::game_finished, 0, locks && is_mixed() ? 0 : last_committed_.load(), value + i});
            }
            if (!is_mixed()) return;
            notices::post(db, {NoticeKind::renamed});
            // So that later numbers are committed first.
            if (commit % 4 == 0) db.defer("SELECT pg_sleep(0.01)", {});
        };
        if (is_mixed() && commit % 16 == 0) fail_at_the_end(db, work);
        db.transaction(Access::write, work);
        last_committed_ = value + per_commit_;
    }

    template <class Work>
    static void fail_at_the_end(Database& db, Work work) {
        try {
            db.transaction(Access::write, [&] {
                work();
                db.defer("SELECT CAST('no number' || random() AS INT)", {});
            });
        } catch (const StorageError&) {
            return;
        }
        expect(false, "a transaction that should fail was committed");
    }

    void catch_up() {
        db_->transaction(Access::write, [&] { feed::place_waiting(*db_); });
        for (bool more = true; more;) {
            db_->transaction(Access::read, [&] {
                const auto page = feed::read(*db_, cursor_, events_per_page);
                expect(static_cast<bool>(page), "the cursor was refused");
                for (const auto& [event, cursor] : page->events) check(event);
                cursor_ = page->next;
                more = std::ssize(page->events) == events_per_page;
            });
        }
        db_->transaction(Access::read, [&] {
            const notices::News news = notices::read(*db_, bookmark_);
            for (const Notice& notice : news.notices)
                expect(heard_.insert(notice.number).second, "a notice came twice");
            bookmark_ = news.bookmark;
        });
    }

    void check(const Event& event) {
        const auto count_in = [](std::int64_t value) { return value % (std::int64_t{1} << bits_of_count); };
        expect(++read_.at(event.value >> bits_of_count) == count_in(event.value), "an event was skipped or repeated");
        expect(read_.at(event.game >> bits_of_count) >= count_in(event.game), "an event came before an earlier one");
    }

    std::string url_;
    std::string way_;
    int per_commit_;
    std::atomic<std::int64_t> last_committed_ = 0;
    // The reader's.
    std::unique_ptr<Database> db_ = open_postgres(url_);
    Cursor cursor_;
    /// For each writer.
    std::vector<std::int64_t> read_;
    notices::Bookmark bookmark_;
    std::set<std::int64_t> heard_;
};

}  // namespace
}  // namespace match3::server

int main(int argc, const char* const* argv) {
    try {
        const char* url = std::getenv("MATCH3_TEST_POSTGRES");
        match3::server::expect(url != nullptr && argc == 5, "the top of feed_writers.cpp says how to call it");
        match3::server::Run run(url, argv[1], std::stoi(argv[2]), std::stoi(argv[3]));
        const double rate = run.measure(std::chrono::duration<double>(std::stod(argv[4])));
        std::cout << R"({"events_per_s": )" << rate << "}\n";
        return 0;
    } catch (const std::exception& failure) {
        std::cerr << "match3-feed-writers: " << failure.what() << "\n";
        return 1;
    }
}
