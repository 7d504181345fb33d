// Fills a new release's folder, which RELEASE_FOLDER names and whose levels/ is there already.

#include <boost/json/serialize.hpp>
#include <fstream>

#include "tests/release/release_fixture.hpp"

namespace match3::server {
namespace {

namespace fs = std::filesystem;
namespace json = boost::json;

/// Leaves out what a later release may well change: readings of a clock, sentences, cursors and revisions.
void drop_incidentals(json::value& value) {
    if (auto* list = value.if_array()) std::for_each(list->begin(), list->end(), drop_incidentals);
    json::object* object = value.if_object();
    if (object == nullptr) return;
    for (const char* key : {"timeLeftMs", "graceLeftMs", "endsInSeconds", "message", "revision", "cursor"})
        object->erase(key);
    for (auto& field : *object) drop_incidentals(field.value());
}

std::string hex_of(std::string_view bytes) {
    std::string hex;
    for (const char byte : bytes) hex += to_hex(Bytes<1>{static_cast<std::uint8_t>(byte)});
    return hex;
}

class Recording : public ReleaseFixture {
protected:
    void play_every_mode(bool to_the_end) {
        const Phones::size_type first = players.size();
        for (const char* mode : {"MODE_CAMPAIGN", "MODE_TIMED", "MODE_DAILY"})
            start_alone(*players.emplace_back(&sign_in()), mode);
        players.push_back(&start("blocks"));
        auto ordered = order("limits");
        ordered.set_leaderboard("named.cup");
        ordered.mutable_seats(0)->mutable_boosters()->set_hammer(2);
        players.push_back(&join(ordered));
        for (const char* mode : {"MODE_RACE", "MODE_DUEL"}) {
            const auto [one, other] = start_pair(mode);
            players.insert(players.end(), {&one, &other});
        }
        for (auto each = players.begin() + static_cast<std::ptrdiff_t>(first); each != players.end(); ++each) {
            if (may_move(**each)) move(**each);
        }
        if (!to_the_end) return;
        for (Phone* phone : players) resign(*phone);
        for (const Phone* phone : players) {
            std::ofstream(folder / "replays" / (phone->game_id + std::string(replay_extension)), std::ios::binary)
                << admin("GET", "games/" + phone->game_id + "/replay").body;
        }
    }

    bool may_move(const Phone& phone) {
        const Game& game = live(phone).game.value();
        return !game.ending() && !game.offer() && (!game.turn() || game.turn()->seat == seat_of(phone));
    }

    void step(json::object asked) {
        json::value gives = take_step(asked);
        drop_incidentals(gives);
        asked["gives"] = gives;
        conversation << json::serialize(asked) << "\n";
    }

    void look(const std::string& target, const std::string& token = Machine::admin_token) {
        step({{"method", "GET"}, {"target", target}, {"token", token}, {"body", ""}});
    }

    void say(std::size_t phone, const std::string& message) {
        step({{"phone", phone}, {"sends", hex_of(parsed<v1::ClientMessage>(message).SerializeAsString())}});
    }

    void look_around(const Phones& finished) {
        for (const LevelFile& level : machine.levels) step({{"level", level.id}});
        for (const char* path :
             {"keys", "events", "actions", "leaderboards", "leaderboards/named.cup", "players?studioId=ada"}) {
            look(std::string("/admin/v1/") + path);
        }
        look("/admin/v1/events?after=" + get<v1::ListEventsResponse>("events?limit=2").cursor());
        for (const Phone* phone : finished) look("/admin/v1/games/" + phone->game_id);
        for (const char* path : {"levels", "me", "games", "campaign", "leaderboards/rating.duel", "games/none"}) {
            look(std::string("/api/v1/") + path, finished.back()->token);
        }
        look("/api/v1/games/" + finished.back()->game_id + "/replay", finished.back()->token);
    }

    void finish_the_games() {
        for (std::size_t i = 0; i < players.size(); ++i) {
            say(i, R"({"hello": {"protocolVersion": 1, "capabilities": [1, 2, 3, 4, 5, 6], "token": ")" +
                       players[i]->token + "\"}}");
            say(i, join_message(players[i]->game_id));
            callers[static_cast<std::int64_t>(i)]->game_id = players[i]->game_id;
        }
        for (int round = 0; round < 2; ++round) {
            step({{"seconds", 5}});
            for (const auto& [number, phone] : callers) {
                if (may_move(*phone)) say(number, legal_move(*phone));
            }
        }
        step({{"seconds", 5}});
        for (const auto& [number, phone] : callers) say(number, resign_message);
        step({{"seconds", 1}});
    }

    const fs::path folder = std::getenv("RELEASE_FOLDER") != nullptr ? std::getenv("RELEASE_FOLDER") : "";
    Phones players;
    std::ofstream conversation;
};

TEST_F(Recording, OfARelease) {
    ASSERT_TRUE(!folder.empty() && fs::create_directory(folder / "replays"))
        << "RELEASE_FOLDER must name a new release's";
    use_levels(folder);
    restart();
    play_every_mode(true);
    const Phones finished = std::exchange(players, {});
    ASSERT_EQ(call(*finished.back(), "PUT", "me/name", R"({"name": "Zoë"})").status, 200);
    ASSERT_EQ(admin("PUT", "players/" + id_of(*finished[1]) + "/ban").status, 200);
    const std::string key = get<v1::ListKeysResponse>("keys").public_keys(0);
    ASSERT_EQ(admin("POST", "keys/rotate", R"({"replaces": ")" + key + "\"}").status, 200);
    play_every_mode(false);
    // As a crash leaves it, with moves that only the log holds.
    ASSERT_GT(machine.database.number("SELECT count(*) FROM log"), 0);
    machine.database.run("VACUUM INTO $1", {(folder / "match3.db").native()});

    serve(folder);
    conversation.open(folder / "conversation.jsonl");
    look_around(finished);
    finish_the_games();
}

}  // namespace

}  // namespace match3::server
