// Experiments: which there are, what each has found, and which arm a player is in.

#include "server/store/experiments.hpp"
#include "match3/game_folder/experiments.hpp"
#include "server/api/admin/tuning/handlers.hpp"
#include "server/api/admin/tuning/report.hpp"
#include "server/api/long_query.hpp"
#include "server/api/player_arms.hpp"
#include "server/db/together.hpp"
#include "server/messages/errors.hpp"
#include "server/store/players.hpp"

namespace match3::server::admin_api {
namespace {

// Older ones can still be read by their names.
constexpr int max_experiments_listed = 250;

v1::Experiment describe_experiment(const experiments::Stored& stored) {
    v1::Experiment described;
    if (!described.ParseFromString(stored.description) || described.arms_size() < 2)
        throw StorageError("a stored experiment is damaged");
    write_time(stored.started_ms, *described.mutable_started());
    if (stored.edited_ms != 0) write_time(stored.edited_ms, *described.mutable_edited());
    if (stored.ended_ms != 0) write_time(stored.ended_ms, *described.mutable_ended());
    return described;
}

}  // namespace

Answer list_experiments(const Call& /*call*/) {
    return Answer::query([](Database& db, const Caller&) {
        v1::ListExperimentsResponse list;
        for (const experiments::Stored& stored : experiments::latest(db, max_experiments_listed))
            *list.add_experiments() = describe_experiment(stored);
        return json(list);
    });
}

Answer report_experiment(const Call& call) {
    return long_query(call, [name = std::string(call.name)](Database& db, const Caller& caller) {
        const auto stored = experiments::find(db, name);
        if (!stored) return failure(no_such("experiment"));
        const std::int64_t until_ms = stored->ended_ms != 0 ? stored->ended_ms : caller.utc_ms;
        std::vector<participants::Group> groups;
        std::vector<participants::SpendingGroup> spending;
        together(db, {[&] { groups = participants::groups(db, name, until_ms, caller.utc_ms); },
                      [&] { spending = participants::spending(db, name, until_ms); }});
        return json(make_experiment_report(describe_experiment(*stored), groups, spending));
    });
}

Answer list_player_arms(const Call& call) {
    return Answer::query([id = call.id, catalog = call.services.node.catalog()](Database& db, const Caller&) {
        std::optional<Account> account;
        std::vector<Participant> joined;
        together(db, {[&] { account = players::find(db, id); }, [&] { joined = participants::of(db, id); }});
        if (!account) return failure(no_such("player"));
        v1::ListPlayerArmsResponse list;
        for (const Participant& each : joined) write_participant(each, *list.add_arms());
        if (account->deleted || account->bot) return json(list);
        for (const Experiment& experiment : experiments_of(catalog.game())) {
            if (std::ranges::count(joined, experiment.name, &Participant::experiment) != 0) continue;
            v1::PlayerArm& arm = *list.add_arms();
            arm.set_experiment(experiment.name);
            arm.set_arm(experiment.arms[experiment.arm_of(view(id))].name);
            arm.set_running(true);
        }
        return json(list);
    });
}

}  // namespace match3::server::admin_api
