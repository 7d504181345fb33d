#include "session/saved.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <utility>

#include "codec/text_forms.hpp"
#include "match3/client.h"

namespace match3::sdk {
namespace {

constexpr std::string_view saved_heading = "match3 session\n";

std::filesystem::path path_of(const std::string& utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

bool write_durably(const std::filesystem::path& path, std::string_view text) {
#ifdef _WIN32
    const int file = _wopen(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_BINARY, S_IREAD | S_IWRITE);
    if (file < 0) return false;
    const auto size = static_cast<int>(text.size());
    const bool written = _write(file, text.data(), size) == size && _commit(file) == 0;
    return _close(file) == 0 && written;
#else
    const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0) return false;
    const bool written = write(file, text.data(), text.size()) == std::ssize(text) && fsync(file) == 0;
    return close(file) == 0 && written;
#endif
}

}  // namespace

std::optional<Saved> Saved::from_text(std::string_view text) {
    Saved saved;
    if (text.empty()) return saved;
    if (!text.starts_with(saved_heading) || !text.ends_with('\n')) return std::nullopt;
    std::istringstream lines{std::string(text.substr(saved_heading.size()))};
    for (std::string line; std::getline(lines, line);) {
        std::string kind;
        std::string value;
        std::string nonce;
        std::string commitment;
        std::istringstream(line) >> kind >> value >> nonce >> commitment;
        if (kind == "token") saved.token = value;
        if (kind == "earlier") saved.earlier_tokens.push_back(value);
        if (kind != "seed") continue;
        SeedInputs seed{value, read_hex(nonce).value_or(""), read_hex(commitment).value_or("")};
        if (seed.nonce.size() == MATCH3_NONCE_SIZE && seed.commitment.size() == MATCH3_SECRET_SIZE) {
            saved.seeds.push_back(std::move(seed));
        }
    }
    return saved;
}

std::string Saved::text() const {
    std::ostringstream lines;
    lines << saved_heading;
    if (!token.empty()) lines << "token " << token << '\n';
    for (const std::string& earlier : earlier_tokens) lines << "earlier " << earlier << '\n';
    for (const SeedInputs& seed : seeds) {
        lines << "seed " << seed.game_id << ' ' << hex_of(seed.nonce) << ' ' << hex_of(seed.commitment) << '\n';
    }
    return lines.str();
}

void Saved::replace_token(const std::string& next) {
    const std::string before = std::exchange(token, next);
    std::erase(earlier_tokens, token);
    if (!before.empty() && before != token) add_earlier_token(before);
}

void Saved::add_earlier_token(const std::string& earlier) {
    std::erase(earlier_tokens, earlier);
    earlier_tokens.insert(earlier_tokens.begin(), earlier);
    if (earlier_tokens.size() > max_earlier_tokens) earlier_tokens.resize(max_earlier_tokens);
}

const SeedInputs* Saved::seed_of(std::string_view game_id) const {
    const auto found = std::ranges::find(seeds, game_id, &SeedInputs::game_id);
    return found == seeds.end() ? nullptr : &*found;
}

void Saved::add_seed(SeedInputs inputs) {
    seeds.insert(seeds.begin(), std::move(inputs));
    if (seeds.size() > max_saved_seeds) seeds.resize(max_saved_seeds);
}

std::optional<std::string> read_saved_file(const std::string& path) {
    std::error_code fault;
    const std::uintmax_t size = std::filesystem::file_size(path_of(path), fault);
    if (fault == std::errc::no_such_file_or_directory) return "";
    if (fault || size > max_saved_bytes) return std::nullopt;
    std::string text(static_cast<std::size_t>(size), '\0');
    if (!std::ifstream(path_of(path), std::ios::binary).read(text.data(), std::ssize(text))) return std::nullopt;
    return text;
}

bool write_saved_file(const std::string& path, std::string_view text) {
    const std::filesystem::path draft = path_of(path + ".new");
    std::error_code fault;
    std::filesystem::remove(draft, fault);
    if (!write_durably(draft, text)) return false;
    std::filesystem::rename(draft, path_of(path), fault);
    return !fault;
}

}  // namespace match3::sdk
