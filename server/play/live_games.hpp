#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>

#include "server/play/live_game.hpp"
#include "server/runtime/commit_queue.hpp"
#include "server/runtime/counters.hpp"
#include "server/runtime/runtime.hpp"
#include "server/runtime/shared_clock.hpp"
#include "server/services/game_factory.hpp"
#include "server/services/keys.hpp"
#include "server/store/games.hpp"

namespace match3::server {

/// A game that another node has.
struct RemoteOwner {
    /// 0 while one is taking it.
    Epoch owner = 0;
    GameListing listing;
};

enum class LoadFailure : std::uint8_t { not_found, damaged, too_new, is_void };

/// `not_found` is the message for that failure.
[[nodiscard]] v1::Error error_for(LoadFailure failure, std::string_view not_found);

enum class Handover : std::uint8_t { clock_waits, clock_runs_on };

/// The games in memory, and their way to and from the database: load, log, checkpoint, finish, release.
class LiveGames : Component {
public:
    class Observer {
    public:
        /// A race or a duel has just been made.
        virtual void made(LiveGame& live) = 0;
        /// A game has been rebuilt from its record, with the diff of each seat's last swap or booster.
        virtual void loaded(LiveGame& live, const Record& record, const std::vector<Diff>& last_plays) = 0;
        /// A game is about to leave memory.
        virtual void dropping(LiveGame& live) = 0;

    protected:
        ~Observer() = default;
    };

    using Loaded = Result<LiveGame*, LoadFailure>;
    /// One of these is called, unless it is empty. The last is for when the epoch is lost first.
    struct Waiter {
        std::function<void(const Loaded&)> then;
        std::function<void(const RemoteOwner&)> remote_owner;
        std::function<void()> failed;
    };

    LiveGames(Runtime& runtime, const Keys& keys) : Component(runtime), keys_(keys) {}

    /// Before there is any game.
    void set_observer(Observer& observer) { observer_ = &observer; }

    [[nodiscard]] const std::map<GameId, LiveGame>& all() const { return games_; }
    [[nodiscard]] std::size_t count_unfinished() const;

    /// Null if it is not in memory.
    [[nodiscard]] LiveGame* find(const GameId& id);

    /// Counts and logs a game whose making is durable, and takes it in if it was made for this node.
    void note_made(const MadeGame& made, bool owned);
    /// Answers at once if the game is in memory.
    void load(const GameId& id, Waiter waiter = {});
    /// Frees the game for another node, and sends away all who are at it, unless a commit has to come first.
    void hand_over(LiveGame& live, Handover how);

    /// Adds a nonce or an input to the game's record. It is committed together with what `change_rows` was
    /// given just before, and if the game has ended with it, with the ending, the replay and the result.
    template <class... Entry>
    void record(LiveGame& live, const Entry&... entry) {
        const std::size_t logged = live.tail.size();
        append(live.tail, entry...);
        write(live, logged);
    }

    /// Makes an unfinished game void. A race or a duel that has not started stays in memory until all have left it.
    /// Any other is dropped, and whoever is at it learns why when they join again.
    void discard(LiveGame& live, VoidReason reason);

    /// Finds the games that keep the log from being trimmed or lie idle, and trims the log. Call it about once a
    /// second.
    void sweep();
    /// Checkpoints or releases a few of those, so that no commit is long.
    void do_chores();
    [[nodiscard]] Time deadline() const { return chores_.empty() ? never : next_chores_; }

    /// Forgets every game without writing anything, for when the epoch is lost.
    void clear();

private:
    struct Claimed {
        std::optional<games::StoredGame> stored;
        std::optional<GameListing> listing;
    };

    LiveGame& add(const MadeGame& made);
    void write(LiveGame& live, std::size_t logged);
    void finish(LiveGame& live, const Ending& ending);
    JobNumber checkpoint(LiveGame& live);
    /// Hands `store_it` the record's tail. If it returns false the game is dropped, and otherwise `stored` is called.
    JobNumber store_tail(LiveGame& live, std::function<bool(Database&, const Addition&)> store_it,
                         std::function<void()> stored = {});
    void answer_waiters(const GameId& id, const Claimed& claimed);
    Loaded take_in(const GameId& id, const Claimed& claimed);
    Result<LiveGame*, std::string> rebuild_stored(const GameId& id, const games::StoredGame& stored,
                                                  const std::optional<GameListing>& listing);
    [[nodiscard]] bool can_leave(const LiveGame& live) const;
    void drop(const GameId& id);

    const Keys& keys_;
    Observer* observer_ = nullptr;
    std::map<GameId, LiveGame> games_;
    std::map<GameId, std::vector<Waiter>> loading_;
    /// Games that were loaded while requests were under way, with the last of those. One of them may have made the
    /// game.
    std::map<GameId, JobNumber> just_loaded_;
    std::deque<GameId> chores_;
    Time next_chores_{};
    /// The first and the last commit whose row may still be in the log.
    CommitNumber first_logged_ = 0;
    CommitNumber last_logged_ = -1;
};

}  // namespace match3::server
