#include "tests/release/release_fixture.hpp"

#include <unistd.h>

#include <boost/json/parse.hpp>
#include <fstream>

#include "server/db/copy.hpp"

namespace match3::server {
namespace {

namespace fs = std::filesystem;
namespace json = boost::json;

constexpr std::int64_t served_at_ms = 1'800'000'000'000 + 3'600'000;

std::string bytes_from(std::string_view hex) {
    std::string bytes;
    for (std::size_t at = 0; at < hex.size(); at += 2) bytes += view(from_hex<Bytes<1>>(hex.substr(at, 2)).value());
    return bytes;
}

}  // namespace

std::string contents_of(const fs::path& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

std::vector<fs::path> files_in(const fs::path& folder) {
    std::vector<fs::path> files(fs::directory_iterator{folder}, {});
    std::sort(files.begin(), files.end());
    return files;
}

ReleaseFixture::~ReleaseFixture() {
    if (!copy_.empty()) fs::remove_all(copy_);
}

void ReleaseFixture::use_levels(const fs::path& release) {
    machine.levels.clear();
    for (const fs::path& file : files_in(release / "levels")) {
        LevelFile& level = machine.levels.emplace_back(parse_level(contents_of(file), file));
        level.in_campaign = level.id.starts_with("level-");
    }
    modes().timed_level = modes().race_level = modes().duel_level = "modern";
}

void ReleaseFixture::serve(const fs::path& release) {
    machine.crash();
    // They are of the database that this one replaces.
    machine.receipts.clear();
    copy_ = fs::temp_directory_path() / ("match3-release-" + std::to_string(getpid()));
    fs::create_directory(copy_);
    const std::string path = copy_ / "match3.db";
    fs::copy_file(release / "match3.db", path, fs::copy_options::overwrite_existing);
    auto database = open_sqlite(path, Access::write);
    if (FaultyDatabase::is_postgres()) {
        machine.database.script("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
        copy_to_postgres(path, FaultyDatabase::postgres_url(), [](double) {});
    } else {
        machine.database.replace(std::move(database));
    }
    use_levels(release);
    machine.elapsed = {};
    machine.calendar_ms = served_at_ms;
    machine.boot();
    settle();
}

json::value ReleaseFixture::take_step(const json::object& step) {
    const auto text = [&](const char* key) { return std::string(step.at(key).as_string()); };
    if (step.contains("level")) return json::value(to_hex(node().catalog().all().at(text("level")).stored->hash));
    if (step.contains("method")) {
        const Response response = http(text("method"), text("target"), text("token"), text("body"));
        const bool is_json = response.content_type == "application/json";
        return json::object{
            {"status", response.status},
            {"body", is_json ? json::parse(response.body) : json::value(to_hex(sha256({response.body})))}};
    }
    if (step.contains("sends")) {
        Phone*& phone = callers[step.at("phone").to_number<std::int64_t>()];
        if (phone == nullptr) phone = &open();
        node().received(phone->connection, bytes_from(text("sends")), Encoding::binary);
        settle();
        return nullptr;
    }
    wait(std::chrono::seconds(step.at("seconds").to_number<int>()));
    return collect_messages();
}

json::value ReleaseFixture::collect_messages() {
    json::array all;
    for (const auto& [number, phone] : callers) {
        json::array messages;
        for (const auto& message : std::exchange(phone->inbox, {})) messages.push_back(json::parse(to_json(message)));
        json::object heard{{"messages", messages}, {"closed", phone->close_code}};
        if (!phone->standings.empty()) heard["standings"] = json::parse(to_json(phone->standings.back()));
        all.push_back(heard);
    }
    return all;
}

}  // namespace match3::server
