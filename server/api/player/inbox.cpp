// A player's inbox.

#include "server/services/inbox.hpp"
#include "server/api/player/social.hpp"
#include "server/messages/errors.hpp"
#include "server/store/inbox.hpp"

namespace match3::server::player_api {

Answer get_inbox(const Call& /*call*/) {
    const auto show = [](Database& db, const Caller& caller) {
        return json(read_inbox(db, caller.account.id, caller.utc_ms));
    };
    return Answer::query(show).gzipped();
}

Answer mark_inbox_read(const Call& /*call*/, const v1::MarkReadRequest& asked) {
    if (asked.ids_size() > max_inbox_messages)
        return malformed("ids may name " + std::to_string(max_inbox_messages) + " messages");
    std::vector<std::int64_t> numbers;
    for (const std::string& id : asked.ids()) {
        const auto number = natural_number(id);
        if (!number) return malformed("ids must be those that the inbox gave");
        numbers.push_back(*number);
    }
    return Answer::commit([numbers](Database& db, const Caller& caller) {
        for (const std::int64_t number : numbers) inbox::mark_read(db, caller.account.id, number);
        return json(read_inbox(db, caller.account.id, caller.utc_ms));
    });
}

Answer delete_inbox_message(const Call& call) {
    const auto number = natural_number(call.name);
    if (!number) return no_such("message");
    return Answer::commit([number = *number](Database& db, const Caller& caller) {
        inbox::remove(db, caller.account.id, number);
        return json(read_inbox(db, caller.account.id, caller.utc_ms));
    });
}

}  // namespace match3::server::player_api
