#include "tests/sim/machine.hpp"

#include "match3/game_folder/game_folder.hpp"

namespace match3::server {
namespace {

/// A game with one chapter, and the other levels for practice.
Catalog catalog_of(const Machine& machine) {
    const std::vector<LevelFile>& levels = machine.levels;
    GameFolder game{.levels = levels, .chapters = {{"All"}}};
    for (const LevelFile& level : levels)
        (level.in_campaign ? game.chapters[0].levels : game.practice).push_back(level.id);
    game.competitions = machine.competitions;
    for (const Mode mode : {Mode::timed, Mode::race, Mode::duel}) game.mode_levels[mode] = "modern";
    if (game.chapters[0].levels.empty()) game.chapters.clear();
    game.economy = machine.economy;
    return Catalog(std::move(game));
}

/// Whatever is published stands for the machine's own levels.
GameLoader::Sources sources_of(Machine& machine) {
    return {[&machine](const Files*) { return LoadedGame{catalog_of(machine)}; },
            [&machine](const Files&) { return machine.levels.size(); },
            [&machine] { return std::shared_ptr<Database>(std::shared_ptr<void>(), &machine.database); }, false,
            [] { return Files(); }};
}

void at_once(const std::function<void()>& work, const std::function<void()>& done) {
    work();
    done();
}

}  // namespace

Request make_request(const std::string& method, const std::string& target, const std::string& token,
                     const std::string& body) {
    const std::size_t mark = std::min(target.find('?'), target.size());
    return {.method = method,
            .path = target.substr(0, mark),
            .query = target.substr(std::min(mark + 1, target.size())),
            .authorization = token.empty() ? "" : "Bearer " + token,
            .body = body};
}

struct Machine::Process {
    Process(Machine& machine, Keys stored_keys)
        : keys(std::move(stored_keys)),
          node(machine, machine.limits, catalog_of(machine), keys,
               machine.address.empty()
                   ? std::nullopt
                   : std::optional(Identity{machine.random<16>(), machine.address, "test", machine.utc_ms()})),
          loader(sources_of(machine)),
          levels(node, {node.catalog()}, loader, at_once),
          services{machine,
                   node,
                   levels,
                   keys,
                   machine.limits,
                   [&machine](const Job& job) {
                       job.work(machine.database);
                       job.done();
                   },
                   [] { return HostFacts{"test"}; },
                   {},
                   at_once,
                   at_once} {
        add_public_routes(router, services);
        add_admin_routes(router, services, admin_token);
    }

    Keys keys;
    Node node;
    GameLoader loader;
    LevelReloader levels;
    Services services;
    Router router;
};

Machine::Machine(std::vector<LevelFile> level_files, std::uint64_t seed) : shared_(std::make_shared<Shared>()) {
    random_bits.seed(seed);
    levels = std::move(level_files);
    database.clock = [this] { return utc_ms(); };
}

Machine::Machine(const Machine& first, std::string own_address)
    : shared_(first.shared_), address(std::move(own_address)) {}

Machine::~Machine() {
    process_.reset();
    if (disk_) database.replace(nullptr);  // while its disk is there
}

void Machine::use_disk() {
    disk_ = std::make_unique<Disk>();
    database.replace(open_sqlite("/match3.db", Access::write));
}

void Machine::boot() {
    steady_origin_ = Time(static_cast<std::int64_t>(random_bits() % 1'000'000'000'000)) - elapsed;
    database.is_far = !address.empty();
    database.is_shared = !address.empty();
    prepare_database(database, random<sizeof(TimelineId)>(), utc_ms());
    process_ = std::make_unique<Process>(*this, Keys::load(database, *this));
    for (const Receipt& receipt : receipts) node().known_commits().recall(receipt);
}

int Machine::crash() {
    if (is_up() && node().known_commits().receipt().epoch != 0) receipts = {node().known_commits().receipt()};
    process_.reset();
    if (!disk_) return 0;
    disk_->cut_power_after(0);
    database.replace(nullptr);
    const int lost = disk_->restore_power(random_bits);
    database.replace(open_sqlite("/match3.db", Access::write));
    return lost;
}

bool Machine::close_expired_epoch() {
    bool closed = false;
    database.transaction(Access::write, [&] { closed = server::close_expired_epoch(database, utc_ms()).has_value(); });
    return closed;
}

Node& Machine::node() {
    return process_->node;
}

Router& Machine::routes() {
    return process_->router;
}

Time Machine::deadline() {
    const Time steady = is_up() ? node().deadline() : never;
    return steady == never ? never : std::max(steady, now()) - steady_origin_;
}

void Machine::fill_random(std::span<std::uint8_t> bytes) {
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random_bits());
}

}  // namespace match3::server
