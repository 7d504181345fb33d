#include "tests/unit/server/cluster_fixture.hpp"

namespace match3::server {

ClusterFixture::ClusterFixture() {
    machine.crash();
    machine.database.script("DELETE FROM epochs");
    machine.address = "0";
    for (const char* address : {"1", "2"})
        attach_phones(*machines_.emplace_back(&others_.emplace_back(machine, address)));
    for (int number = 0; number < 3; ++number) {
        attach(number);
        machines_[number]->boot();
        ClusterFixture::settle();
    }
    ClusterFixture::wait(1s);
}

void ClusterFixture::attach(int number) {
    Machine& server = *machines_[number];
    server.on_dial = [this, number](std::string_view address) {
        const ConnectionId near_end = ++last_link_;
        const ConnectionId far_end = ++last_link_;
        const int other = std::stoi(std::string(address));
        ends_[near_end] = {number, far_end};
        ends_[far_end] = {other, near_end};
        if (!machines_[other]->is_up()) close_link(far_end);
        return near_end;
    };
    constexpr ConnectionId first_link = 1'000'001;
    server.on_send = [this, to_phone = server.on_send](ConnectionId connection, std::string_view message) {
        if (connection < first_link) return to_phone(connection, message);
        if (ends_.contains(connection)) parcels_.push_back({ends_[connection].far_end, std::string(message)});
    };
    server.on_close = [this, to_phone = server.on_close](ConnectionId connection, std::uint16_t code) {
        connection < first_link ? to_phone(connection, code) : close_link(connection);
    };
}

void ClusterFixture::close_link(ConnectionId link) {
    if (const auto end = ends_.extract(link)) parcels_.push_back({end.mapped().far_end, std::nullopt});
}

void ClusterFixture::kill(int number) {
    machines_[number]->crash();
    for (auto next = ends_.begin(); next != ends_.end();) {
        const auto end = next++;
        if (end->second.node == number) close_link(end->first);
    }
}

bool ClusterFixture::step() {
    bool busy = false;
    if (slow_writers.empty()) {
        for (auto& late : std::exchange(unheard_, {})) machine.node().committed(std::move(late));
    }
    for (Parcel& parcel : std::exchange(parcels_, {})) {
        if (!ends_.contains(parcel.to)) continue;
        const int number = ends_[parcel.to].node;
        if (!runs(number)) {
            parcels_.push_back(std::move(parcel));
            continue;
        }
        busy = true;
        if (!parcel.message) ends_.erase(parcel.to);
        Node& node = machines_[number]->node();
        parcel.message ? node.heard(parcel.to, *parcel.message) : node.unlinked(parcel.to);
    }
    for (int number = 0; number < 3; ++number) {
        auto due = runs(number) ? machines_[number]->node().take_commit() : nullptr;
        if (!due) continue;
        busy = true;
        due->run(machine.database);
        if (number == 0 && slow_writers.contains(due->writer)) {
            unheard_.push_back(std::move(due));
            continue;
        }
        machines_[number]->node().committed(std::move(due));
        if (machines_[number]->node().stopped()) kill(number);
    }
    return busy;
}

void ClusterFixture::commit() {
    while (step()) continue;
    machine.elapsed += std::chrono::milliseconds(machine.limits.commit_wait_ms);
    while (step()) continue;
}

void ClusterFixture::settle() {
    for (bool idle = false; !idle;) {
        ClusterFixture::commit();
        idle = true;
        for (int number = 0; number < 3; ++number) {
            if (runs(number) && machines_[number]->node().ready())
                idle = idle && machines_[number]->node().commits().idle();
        }
    }
}

void ClusterFixture::wait(Time duration) {
    for (const Time end = machine.elapsed + duration;;) {
        while (step()) continue;
        if (machine.elapsed == end) return;
        Time next = end;
        for (int number = 0; number < 3; ++number)
            next = std::min(next, runs(number) ? machines_[number]->deadline() : never);
        machine.elapsed = next;
        for (int number = 0; number < 3; ++number) {
            if (runs(number)) machines_[number]->node().tick();
        }
        machine.close_expired_epoch();
    }
}

Node& ClusterFixture::at(int number) {
    reached = machines_.at(number);
    return node();
}

Phone& ClusterFixture::sign_in_at(int number, const std::string& token) {
    at(number);
    return sign_in(token);
}

std::pair<Phone&, Phone&> ClusterFixture::start_across(const std::string& mode, int first, int second) {
    const Phones phones{&sign_in_at(first), &sign_in_at(second)};
    for (Phone* phone : phones) EXPECT_TRUE(request(*phone, "enterQueue", mode_field(mode)).has_queued());
    wait(250ms);
    take_assignments(phones);
    begin(phones);
    return {*phones[0], *phones[1]};
}

int ClusterFixture::node_with(const Phone& phone) {
    for (int number = 0; number < 3; ++number) {
        if (runs(number) && machines_[number]->node().games().contains(from_hex<GameId>(phone.game_id).value()))
            return number;
    }
    return -1;
}

Machine& ClusterFixture::owner(const Phone& phone) {
    return *machines_.at(node_with(phone));
}

v1::ClusterNode ClusterFixture::listed(int number) {
    const auto list = get<v1::ListNodesResponse>("nodes");
    for (const v1::ClusterNode& each : list.nodes()) {
        if (each.address() == std::to_string(number)) return each;
    }
    return {};
}

}  // namespace match3::server
