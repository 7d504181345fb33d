#include "server/play/views.hpp"
#include "server/messages/values.hpp"
#include "server/play/updates.hpp"

namespace match3::server {
namespace {

void write_snapshot(const LiveGame& live, Seat seat, const Look& look, GameTime time, v1::Snapshot& out) {
    const Game& game = live.game.value();
    const Grid grid = game.board(seat).grid();
    out.set_game_id(to_hex(live.opening.game));
    out.set_mode(static_cast<v1::Mode>(game.mode()));
    out.set_seat(seat);
    out.set_level(live.opening.level_id);
    out.set_level_hash(std::string(view(live.opening.level_hash)));
    out.set_rules_version(live.opening.rules);
    out.set_commitment(std::string(view(live.opening.commitment)));
    write_look(look, *out.mutable_look());
    write_terms(game.level().spec(), *out.mutable_goal(), *out.mutable_allowance());
    const Terms& terms = live.opening.terms;
    if (terms.seconds != 0) out.mutable_allowance()->set_seconds(terms.seconds);
    if (game.turn()) write_turns(terms.turns, *out.mutable_turns());
    for (const Profile& profile : game.level().spec().profiles) write_profile(profile, *out.add_profiles());
    const LevelSpec& spec = game.level().spec();
    if (spec.terrain != Terrain{}) write_terrain(spec.terrain, grid.width(), *out.mutable_terrain());
    out.set_finale(spec.finale);
    out.set_width(grid.width());
    out.set_height(grid.height());
    for (int i = 0; i < grid.size(); ++i) out.add_cells(pack(grid[i]));
    MATCH3_CHECK(out.mutable_state()->ParseFromString(encode_state(live, seat, time)));
}

}  // namespace

void show_game(Runtime& runtime, Session& session) {
    LiveGame& live = *session.game;
    v1::ServerMessage message;
    if (live.game && session.role != Role::follower) {
        const Look look = runtime.catalog.look_of(live.opening);
        write_snapshot(live, session.seat, look, live.time_at(runtime.world.now()), *message.mutable_snapshot());
        message.mutable_snapshot()->set_watching(session.role == Role::watcher);
    } else if (session.role == Role::player && !live.is_ready(session.seat)) {
        message.mutable_offer()->set_game_id(to_hex(live.opening.game));
        message.mutable_offer()->set_commitment(std::string(view(live.opening.commitment)));
    } else {
        return;
    }
    runtime.sessions.send(session, message, live.written);
}

void refuse_join(Sessions& sessions, Session& session, Role role, const std::string& game_id, const v1::Error& error,
                 Mark mark) {
    v1::ServerMessage message;
    if (role == Role::follower) {
        *message.mutable_lobby()->mutable_refused() = error;
    } else {
        message.mutable_join_refused()->set_game_id(game_id);
        *message.mutable_join_refused()->mutable_error() = error;
    }
    sessions.send(session, message, mark);
}

}  // namespace match3::server
