#pragma once

#include <string>
#include <string_view>

namespace match3::tools {

/// What several layers put in one cell: the block of the topmost that has one, and the marks of all.
class CellStack {
public:
    /// A symbol, or only marks, as in "~", "[]" or "+ICE2". Layers come from the bottom up.
    void add(std::string_view symbol);
    [[nodiscard]] std::string symbol() const;

private:
    std::string block_ = "?";
    bool locked_ = false;
    std::string signs_;
    std::string marks_;
};

}  // namespace match3::tools
