// What a player asks of one of their games without having to be at it.

#include "server/api/players.hpp"
#include "server/node/back_office.hpp"

namespace match3::server {
namespace {

using Command = v1::PeerCommand;

void send_command(const Services& services, const Request& request, const GameId& id, Command::Kind kind,
                  std::uint32_t continue_number, const Reply& reply) {
    const auto command = std::make_shared<Command>();
    command->set_kind(kind);
    command->set_continue_number(continue_number);
    const auto then = [&services, id, command, reply](Response checked) {
        if (checked.status != 200) return reply(std::move(checked));
        if (!services.node.ready()) return reply(unavailable());
        services.node.back_office().command(id, *command, [reply](const BackOffice::Outcome& done) {
            reply(done ? nothing() : failure(done.error()));
        });
    };
    answer_player(services, request, then, [id, command](Store& store, const Account& me) {
        const auto game = store.find_game(id);
        if (!game || game->seat_of(me.id) == nullptr) return not_your_game();
        command->set_player(me.id.data(), me.id.size());
        return nothing();
    });
}

void resign(const Services& services, const Request& request, const GameId& id, const Reply& reply) {
    v1::ResignRequest asked;
    if (auto refusal = read_body(request, asked)) return reply(*refusal);
    send_command(services, request, id, Command::KIND_RESIGN, asked.continue_number(), reply);
}

void withdraw(const Services& services, const Request& request, const GameId& id, const Reply& reply) {
    send_command(services, request, id, Command::KIND_WITHDRAW, 0, reply);
}

void request_continue(const Services& services, const Request& request, const GameId& id, const Reply& reply) {
    v1::RequestContinueRequest asked;
    if (auto refusal = read_body(request, asked)) return reply(*refusal);
    send_command(services, request, id, Command::KIND_REQUEST_CONTINUE, asked.number(), reply);
}

}  // namespace

void add_game_command_routes(Router& router, const Services& services) {
    router.add("POST", "/api/v1/games/*/resign", by_id(services, resign, not_your_game));
    router.add("POST", "/api/v1/games/*/withdraw", by_id(services, withdraw, not_your_game));
    router.add("POST", "/api/v1/games/*/continue-requests", by_id(services, request_continue, not_your_game));
}

}  // namespace match3::server
