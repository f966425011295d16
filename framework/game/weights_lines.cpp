#include "game/weights_lines.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

namespace ply {

WeightsLines::WeightsLines(LineReader text) : lines_(std::move(text)) {
  advance();
  if (at_end()) throw InputError(name(), "this is not a file of weights");
  const std::int64_t first_line = line_number_;
  for (; !at_end() && bytes_ <= longest_title; advance()) {
    const std::string key = lower_case(trim(line().substr(0, line().find(':'))));
    is_network_ = key == network_key;
    if (is_network_ || key == weights_key) return;
  }
  throw LineError(name(), first_line,
                  fmt::format("a file of weights starts with '{}: 1', and a network with '{}: 1'",
                              weights_key, network_key));
}

void WeightsLines::advance() {
  line_.reset();
  line_ = lines_.next();
  if (!line_) return;
  line_number_ = lines_.line_number();
  bytes_ += line_->size() + 1;
  if (bytes_ > largest_file)
    refuse(fmt::format("the file is larger than {} MiB", largest_file >> 20));
}

void WeightsLines::refuse(const std::string& cause) const {
  throw LineError(name(), line_number_, cause);
}

// The lines have no other white space, as control characters have become spaces.
std::string_view take_word(std::string_view& text) {
  const auto start = std::ranges::find_if(text, [](char c) { return c != ' '; });
  const auto end = std::find(start, text.end(), ' ');
  text = {end, text.end()};
  return {start, end};
}

}  // namespace ply
