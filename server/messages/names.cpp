#include "server/messages/names.hpp"

#include <algorithm>

namespace match3::server {
namespace {

std::string word(const std::string& name, std::string_view prefix) {
    std::string rest = name.substr(std::min(prefix.size(), name.size()));
    for (char& c : rest) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return rest;
}

}  // namespace

std::string name_of(v1::Mode mode) {
    return word(v1::Mode_Name(mode), "MODE_");
}

std::string name_of(v1::EndReason reason) {
    return word(v1::EndReason_Name(reason), "END_REASON_");
}

std::string name_of(v1::Verdict verdict) {
    return word(v1::Verdict_Name(verdict), "VERDICT_");
}

std::string name_of(v1::RefusalReason reason) {
    return word(v1::RefusalReason_Name(reason), "REFUSAL_REASON_");
}

std::string name_of(v1::CloseCode code) {
    return word(v1::CloseCode_Name(code), "CLOSE_CODE_");
}

}  // namespace match3::server
