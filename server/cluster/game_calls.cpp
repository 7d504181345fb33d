#include "server/cluster/game_calls.hpp"

#include <google/protobuf/util/time_util.h>
#include <algorithm>

#include "server/log/log.hpp"
#include "server/messages/errors.hpp"
#include "server/services/game_factory.hpp"

namespace match3::server {
namespace {

constexpr int live_games_per_page = 100;
constexpr std::string_view no_such_game = "there is no such game";

v1::PeerAnswer failure(const v1::Error& error) {
    v1::PeerAnswer answer;
    *answer.mutable_error() = error;
    return answer;
}

std::optional<v1::Error> refusal_for(LoadFailure failure, const v1::PeerCall& call) {
    const bool ends_it = call.has_command() && call.command().kind() != v1::PeerCommand::KIND_REQUEST_CONTINUE;
    if (ends_it && failure == LoadFailure::is_void) return std::nullopt;
    return error_for(failure, no_such_game);
}

void write_live_game(const LiveGame& live, v1::LiveGame& out) {
    out.set_game_id(to_hex(live.opening.game));
    out.set_mode(static_cast<v1::Mode>(live.opening.mode));
    out.set_level(live.opening.level_id);
    for (Seat seat = 0; seat < std::ssize(live.seats); ++seat) {
        v1::LiveSeat& shown = *out.add_seats();
        shown.set_player_id(to_hex(live.opening.players[seat]));
        shown.set_connected(live.is_present(seat));
        if (!live.game) continue;
        shown.set_score(live.game->standing(seat).score);
        shown.set_moves(live.game->standing(seat).moves);
    }
    if (!live.game) return;
    *out.mutable_started() = google::protobuf::util::TimeUtil::MillisecondsToTimestamp(live.nonces.back().utc_ms);
    if (live.game->takes_continues()) out.set_awaited_continue(live.game->offer().value_or(0));
}

/// A game has few grants, so eight bytes of a hash tell their keys apart.
Grant grant_of(const v1::GrantBoostersRequest& request) {
    const Hash hash = sha256({request.request_key()});
    std::uint64_t key = 0;
    for (std::size_t i = 0; i < sizeof key; ++i) key = key << 8 | hash[i];
    return {static_cast<Booster>(request.booster()), request.count(), key};
}

/// Puts one page together from those of all nodes.
struct Gathering {
    std::size_t awaited = 0;
    bool failed = false;
    std::map<std::string, v1::LiveGame> games;

    [[nodiscard]] std::optional<v1::ListLiveGamesResponse> page() const {
        if (failed) return std::nullopt;
        v1::ListLiveGamesResponse list;
        for (auto at = games.begin(); at != games.end() && list.games_size() < live_games_per_page; ++at) {
            *list.add_games() = at->second;
        }
        return list;
    }
};

}  // namespace

void GameCalls::grant_continue(const GameId& id, const v1::GrantContinueRequest& request, const GameAnswer& answer) {
    if (request.number() == 0) {
        return answer(make_error(v1::ERROR_CODE_MALFORMED, "number must be the offer's, from 1"));
    }
    if (request.moves() == 0 || request.moves() > max_continue_moves) {
        return answer(
            make_error(v1::ERROR_CODE_MALFORMED, "moves must be from 1 to " + std::to_string(max_continue_moves)));
    }
    v1::PeerCall call;
    *call.mutable_grant() = request;
    act(id, call, answer);
}

void GameCalls::grant_boosters(const GameId& id, const v1::GrantBoostersRequest& request, const GameAnswer& answer) {
    if (auto error = check_key(request.request_key())) return answer(*error);
    if (request.booster() == v1::BOOSTER_UNSPECIFIED || !v1::Booster_IsValid(request.booster())) {
        return answer(malformed("booster must be one of the schema's, such as BOOSTER_HAMMER"));
    }
    if (request.count() == 0 || request.count() > max_boosters) {
        return answer(malformed("count must be from 1 to " + std::to_string(max_boosters)));
    }
    v1::PeerCall call;
    *call.mutable_boosters() = request;
    act(id, call, answer);
}

void GameCalls::command(const GameId& id, const v1::PeerCommand& command, const GameAnswer& answer) {
    v1::PeerCall call;
    *call.mutable_command() = command;
    act(id, call, answer);
}

void GameCalls::act(const GameId& id, v1::PeerCall call, const GameAnswer& answer) {
    call.set_game(id.data(), id.size());
    const Answered answered = [id, answer,
                               is_command = call.has_command() || call.has_boosters()](const v1::PeerAnswer& done) {
        if (done.has_error()) return answer(done.error());
        is_command && !done.command_known() ? answer(node_unavailable()) : answer(id);
    };
    act_here(id, call, answered, [this, call, answered](const RemoteOwner& where) {
        const ConnectionId link = peers_.link_to(where.owner);
        link != 0 ? peers_.call(link, call, answered) : answered(failure(node_unavailable()));
    });
}

void GameCalls::act_here(const GameId& id, const v1::PeerCall& call, const Answered& answered,
                         std::function<void(const RemoteOwner&)> remote_owner) {
    const HelpSales::Answer conclude = [this, id, call, answered](const std::optional<v1::Error>& refusal) {
        if (!commits_.ready()) return answered(failure(database_unavailable()));
        v1::PeerAnswer answer = refusal ? failure(*refusal) : v1::PeerAnswer();
        answer.set_command_known(true);
        // A refusal waits for the commit too: a backend refunds on it, and the offer's end may not be durable yet.
        answer_after_commit(answer, [=](const v1::PeerAnswer& durable) {
            if (!durable.has_error() && call.has_grant()) {
                log::info("continue granted",
                          {{"game", to_hex(id)}, {"number", call.grant().number()}, {"moves", call.grant().moves()}});
            }
            answered(durable);
        });
    };
    const auto act = [this, call, conclude](const LiveGames::Loaded& loaded) {
        if (!loaded) return conclude(refusal_for(loaded.error(), call));
        LiveGame& live = **loaded;
        if (call.has_boosters()) return conclude(commands_.grant_boosters(live, grant_of(call.boosters())));
        if (call.has_grant())
            return conclude(commands_.grant_continue(live, call.grant().number(), call.grant().moves()));
        const v1::PeerCommand& asked = call.command();
        const bool wants_continue = asked.kind() == v1::PeerCommand::KIND_REQUEST_CONTINUE;
        if (!wants_continue || !help_sales_.sell_continue(live, asked.continue_number(), conclude))
            conclude(commands_.obey(live, asked));
    };
    games_.load(id, {act, std::move(remote_owner), [answered] { answered(failure(database_unavailable())); }});
}

void GameCalls::list_live_games(const std::optional<GameId>& after,
                                const std::function<void(const std::optional<v1::ListLiveGamesResponse>&)>& answer) {
    const std::vector<ConnectionId> links = peers_.links();
    const Answered gather =
        [answer, all = std::make_shared<Gathering>(Gathering{links.size() + 1})](const v1::PeerAnswer& part) {
            all->failed = all->failed || part.has_error();
            for (const v1::LiveGame& game : part.games()) all->games[game.game_id()] = game;
            if (--all->awaited == 0) answer(all->page());
        };
    v1::PeerCall call;
    if (after) call.set_game(after->data(), after->size());
    for (const ConnectionId link : links) peers_.call(link, call, gather);
    list_here(after, gather);
}

void GameCalls::list_here(const std::optional<GameId>& after, const Answered& answered) {
    const auto& games = games_.all();
    v1::PeerAnswer list;
    for (auto at = after ? games.upper_bound(*after) : games.begin();
         at != games.end() && list.games_size() < live_games_per_page; ++at) {
        if (!at->second.over()) write_live_game(at->second, *list.add_games());
    }
    answer_after_commit(list, answered);
}

void GameCalls::answer_after_commit(const v1::PeerAnswer& answer, const Answered& answered) {
    commits_.after_play([answer, answered] { answered(answer); },
                        [answered] { answered(failure(database_unavailable())); });
}

void GameCalls::serve(ConnectionId link, const v1::PeerCall& call) {
    const Answered send_back = [this, link, number = call.number()](const v1::PeerAnswer& answer) {
        v1::PeerMessage message;
        *message.mutable_answer() = answer;
        message.mutable_answer()->set_number(number);
        peers_.send(link, message);
    };
    const auto id = from_bytes<GameId>(call.game());
    if (!call.has_grant() && !call.has_command() && !call.has_boosters()) return list_here(id, send_back);
    act_here(id.value_or(GameId{}), call, send_back,
             [send_back](const RemoteOwner&) { send_back(failure(node_unavailable())); });
}

}  // namespace match3::server
