#pragma once

#include <deque>
#include <string>
#include <utility>

namespace ply::web {

/// The records that a board's edits have replaced, for as long as nothing else changes its record.
class EditHistory {
 public:
  enum class Way { back, forward };

  /// Null if there is none that way from `current`.
  const std::string* next(Way way, const std::string& current) const {
    const std::deque<std::string>& records = way == Way::back ? earlier_ : later_;
    return records.empty() || current != latest_ ? nullptr : &records.back();
  }

  /// `reached` is what next() gave.
  void step(Way way, std::string reached) {
    (way == Way::back ? earlier_ : later_).pop_back();
    (way == Way::back ? later_ : earlier_).push_back(std::exchange(latest_, std::move(reached)));
  }

  void add(std::string before, std::string after) {
    constexpr std::size_t most_bytes = 32 << 20;
    if (before == after) return;
    if (before != latest_) earlier_.clear();
    later_.clear();
    earlier_.push_back(std::move(before));
    latest_ = std::move(after);
    while (earlier_.size() > 1 && earlier_.size() * latest_.size() > most_bytes)
      earlier_.pop_front();
  }

 private:
  std::deque<std::string> earlier_;
  std::deque<std::string> later_;
  std::string latest_;
};

}  // namespace ply::web
