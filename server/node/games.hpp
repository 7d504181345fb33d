#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>

#include "server/node/counters.hpp"
#include "server/node/journal.hpp"
#include "server/node/keys.hpp"
#include "server/node/live_game.hpp"
#include "server/node/new_game.hpp"
#include "server/node/shared_clock.hpp"

namespace match3::server {

/// A game that another node has.
struct Elsewhere {
    /// 0 while one is taking it.
    Epoch holder = 0;
    GameListing listing;
};

enum class Handover : std::uint8_t { clock_waits, clock_runs_on };

/// The games in memory, and their way to and from the database: load, log, fold, finish, release.
class Games {
public:
    struct Hooks {
        /// A game has been rebuilt from its record, with the diff of each seat's last swap or booster.
        std::function<void(LiveGame&, const Record&, const std::vector<Diff>& last_plays)> loaded;
        /// A race or a duel has just been made.
        std::function<void(LiveGame&)> made;
        /// A game is about to leave memory.
        std::function<void(LiveGame&)> dropping;
    };
    using Loaded = Result<LiveGame*, LoadFailure>;
    /// One of these is called, unless it is empty. The last is for when the epoch is lost first.
    struct Waiter {
        std::function<void(const Loaded&)> then;
        std::function<void(const Elsewhere&)> elsewhere;
        std::function<void()> failed;
    };

    Games(World& world, const SharedClock& clock, Journal& journal, const Catalog& catalog, const Keys& keys,
          Counters& counters, Hooks hooks)
        : world_(world),
          clock_(clock),
          journal_(journal),
          catalog_(catalog),
          keys_(keys),
          counters_(counters),
          hooks_(std::move(hooks)) {}

    [[nodiscard]] const std::map<GameId, LiveGame>& all() const { return games_; }
    [[nodiscard]] std::size_t count_unfinished() const;

    /// Null if it is not in memory.
    [[nodiscard]] LiveGame* find(const GameId& id);

    /// Takes in a game whose row holds its opening and nothing more.
    void adopt(const MadeGame& made);
    /// Answers at once if the game is in memory.
    void load(const GameId& id, Waiter waiter = {});
    /// Frees the game for another node, and sends away all who are at it, unless a commit has to come first.
    void hand_over(LiveGame& live, Handover how);

    /// Adds a nonce or an input to the game's record. If the game has ended with it, the ending, the replay and the
    /// result go into the same commit.
    template <class... Entry>
    void record(LiveGame& live, const Entry&... entry) {
        const std::size_t logged = live.unfolded.size();
        append(live.unfolded, entry...);
        write(live, logged);
    }

    /// Makes an unfinished game void. A race or a duel that has not started stays in memory until all have left it.
    /// Any other is dropped, and whoever is at it learns why when they join again.
    void discard(LiveGame& live, VoidReason reason);

    /// Finds the games that hold the log back or lie idle, and trims the log. Call it about once a second.
    void sweep();
    /// Folds or releases a few of those, so that no commit is long.
    void do_chores();
    [[nodiscard]] Time deadline() const { return chores_.empty() ? never : next_chores_; }

    /// Forgets every game without writing anything, for when the epoch is lost.
    void clear();

private:
    struct Claimed {
        std::optional<StoredGame> stored;
        std::optional<GameListing> listing;
    };

    LiveGame& add(const MadeGame& made);
    void write(LiveGame& live, std::size_t logged);
    void finish(LiveGame& live, const Ending& ending);
    void fold(LiveGame& live);
    /// Hands `store_it` the unfolded bytes. If it returns false the game is dropped, and otherwise `stored` is called.
    void store_unfolded(LiveGame& live, std::function<bool(Store&, const Addition&)> store_it,
                        std::function<void()> stored = {});
    void answer_waiters(const GameId& id, const Claimed& claimed);
    Loaded take_in(const GameId& id, const Claimed& claimed);
    Result<LiveGame*, std::string> rebuild_stored(const GameId& id, const StoredGame& stored,
                                                  const std::optional<GameListing>& listing);
    [[nodiscard]] bool can_leave(const LiveGame& live) const;
    void drop(const GameId& id);

    World& world_;
    const SharedClock& clock_;
    Journal& journal_;
    const Catalog& catalog_;
    const Keys& keys_;
    Counters& counters_;
    Hooks hooks_;
    std::map<GameId, LiveGame> games_;
    std::map<GameId, std::vector<Waiter>> loading_;
    std::deque<GameId> chores_;
    Time next_chores_{};
    /// The first and the last commit whose row may still be in the log.
    CommitNumber first_logged_ = 0;
    CommitNumber last_logged_ = -1;
};

}  // namespace match3::server
