#pragma once

#include "server/store/backups.hpp"
#include "tests/sim/database_copies.hpp"
#include "tests/unit/server/backend_fixture.hpp"

namespace match3::server {

inline std::string brief(const v1::Event& event) {
    if (event.has_game_finished()) return "finished " + event.game_finished().reference();
    if (event.has_game_voided()) return "voided " + event.game_voided().reference();
    if (event.has_game_set_aside()) return "set aside " + event.game_set_aside().reference();
    if (event.has_continue_offered()) return "offer in " + event.continue_offered().game().reference();
    if (event.has_ban_changed())
        return (event.ban_changed().banned() ? "ban " : "pardon ") + event.ban_changed().studio_id();
    if (event.has_action_logged()) return "logged";
    return event.has_restored() ? "restored" : "?";
}

/// The test as the feed's reader, on one node or on several. `Base` is a `BackendFixture`.
template <class Base>
class FeedFixture : public Base {
protected:
    /// To the end, one event at a time.
    std::vector<std::string> read(std::string& cursor) {
        std::vector<std::string> told;
        for (;;) {
            const auto page = this->template get<v1::ListEventsResponse>("events?limit=1&after=" + cursor);
            cursor = page.cursor();
            if (page.events().empty()) return told;
            EXPECT_EQ(page.events(0).cursor(), cursor);
            told.push_back(brief(page.events(0)));
        }
    }

    std::string end_of_feed() {
        std::string cursor;
        read(cursor);
        return cursor;
    }

    void finish_a_game() { this->play_hint(this->join(this->order("last"))); }

    std::string back_up() {
        std::string path = copies.take();
        backups::mark(*DatabaseCopies::open(path), this->machine.utc_ms());
        return path;
    }

    void restore(const std::string& backup) {
        copies.go_back_to(backup);
        this->restart();
    }

    DatabaseCopies copies{this->machine.database};
};

}  // namespace match3::server
