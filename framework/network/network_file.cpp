#include "network/network_file.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/content_lines.hpp"
#include "base/phrases.hpp"

namespace ply {

namespace {

using detail::Network;

constexpr std::string_view network_key = "plyboard-network";
constexpr int network_version = 1;
constexpr int largest_scale = 1'000'000;

/// FNV-1a over the words, so that line ends and indentation do not matter.
class Checksum {
 public:
  void add(std::string_view line) {
    for (const std::string_view word : words(line)) {
      for (const char c : word) take(c);
      take(' ');
    }
  }
  std::string line() const { return fmt::format("checksum: {:016x}", hash_); }

 private:
  void take(char c) { hash_ = (hash_ ^ static_cast<unsigned char>(c)) * 0x100000001b3; }

  std::uint64_t hash_ = 0xcbf29ce484222325;
};

// Any text becomes one word of ASCII; the empty text is a lone percent sign.
std::string as_word(std::string_view text) {
  std::string word;
  for (const unsigned char c : text) {
    const bool plain = c > ' ' && c < 127 && c != '%';
    word += plain ? std::string(1, static_cast<char>(c)) : fmt::format("%{:02x}", c);
  }
  return word.empty() ? "%" : word;
}

std::string from_word(std::string_view word) {
  std::string text;
  for (std::size_t at = 0; at < word.size() && word != "%"; ++at) {
    auto code = static_cast<unsigned char>(word[at]);
    if (code == '%') {
      const std::string_view digits = word.substr(at + 1, 2);
      std::from_chars(digits.data(), digits.data() + digits.size(), code, 16);
      at += digits.size();
    }
    text += static_cast<char>(code);
  }
  return text;
}

constexpr std::string_view owner_word(std::optional<Side> owner) {
  return !owner ? "nobody" : owner == Side::first ? "first" : "second";
}

/// The first line that names one of Plyboard's formats; anything above it is a title.
std::optional<std::string> format_line(ContentLines& lines) {
  std::optional<std::string> line;
  while ((line = lines.next()) && !lower_case(*line).starts_with("plyboard-")) {
  }
  return line;
}

class NetworkReader {
 public:
  explicit NetworkReader(LineReader text) : name_(text.name()) {
    ContentLines lines(std::move(text));
    for (auto line = format_line(lines); line; line = lines.next())
      lines_.emplace_back(lines.line_number(), std::move(*line));
  }

  Network read(const std::string& game) {
    if (const std::string_view version = take(network_key, 1).front();
        parse_integer(version) != network_version)
      refuse(fmt::format("the network has format {}, and this Plyboard reads up to {}",
                         quote(version), network_version));
    check_sum();
    Inputs inputs{.game = std::string(take("game", 1).front())};
    if (inputs.game != game)
      refuse(fmt::format("this is a network for {}, not {}", quote(inputs.game), game));
    while (next_is("option")) {
      const std::vector<std::string_view> option = take("option", 2);
      inputs.options.emplace_back(from_word(option[0]), from_word(option[1]));
    }
    const std::vector<std::string_view> features = take("features", 2);
    inputs.features = {std::string(features[0]), number(features[1], 1, FeatureSet::largest)};
    if (inputs.reads_view()) inputs.view = read_view(inputs.features.size);
    const int width = number(take("width", 1).front(), Layout::width_step, Layout::widest);
    if (width % Layout::width_step != 0)
      refuse(fmt::format("the width must be a multiple of {}", Layout::width_step));
    const int scale = number(take("scale", 1).front(), 1, largest_scale);
    const std::vector<std::int16_t> values = read_values(
        {static_cast<std::size_t>(inputs.features.size), static_cast<std::size_t>(width)});
    return {std::move(inputs), width, scale, values};
  }

 private:
  void check_sum() {
    const auto [place, last] = lines_.back();
    if (!last.starts_with("checksum:"))
      throw LineError(name_, place, "the file is cut off or added to: it must end in its checksum");
    lines_.pop_back();
    Checksum sum;
    for (const auto& line : lines_) sum.add(line.second);
    if (words(last) != words(sum.line()))
      throw LineError(name_, place, "the file is damaged: it does not match its checksum");
  }

  ViewFeatures read_view(int size) {
    ViewFeatures view{.cells = number(take("cells", 1).front(), 1, size)};
    while (next_is("piece")) {
      const std::vector<std::string_view> piece = take("piece", 3);
      ViewFeatures::Kind kind{{}, from_word(piece[1]), number(piece[2], 1, ViewFeatures::tallest)};
      for (const Side side : both_sides) {
        if (piece[0] == owner_word(side)) kind.owner = side;
      }
      if (piece[0] != owner_word(kind.owner)) refuse("a piece belongs to first, second or nobody");
      view.kinds.push_back(std::move(kind));
    }
    const std::vector<std::string_view> dice = take("dice", 2);
    view.dice = number(dice[0], 0, size);
    view.faces = number(dice[1], 0, ViewFeatures::tallest);
    if (view.size() != size)
      refuse(fmt::format("the view has {} features, not {}", view.size(), size));
    return view;
  }

  std::vector<std::int16_t> read_values(const Layout& layout) {
    take("weights", 0);
    std::vector<std::int16_t> values;
    while (next_ < lines_.size()) {
      for (const std::string_view word : words(lines_[next_++].second)) {
        const int limit = layout.limit(values.size()) * Network::one;
        values.push_back(static_cast<std::int16_t>(number(word, -limit, limit)));
      }
    }
    if (values.size() != layout.size())
      refuse(fmt::format("the network needs {} weights, and has {}", layout.size(), values.size()));
    return values;
  }

  bool next_is(std::string_view key) const {
    return next_ < lines_.size() && lines_[next_].second.starts_with(std::string(key) + ':');
  }

  std::vector<std::string_view> take(std::string_view key, std::size_t count) {
    std::vector<std::string_view> values;
    const bool found = next_is(key);
    if (found) values = words(std::string_view(lines_[next_].second).substr(key.size() + 1));
    ++next_;
    if (!found || values.size() != count)
      refuse(fmt::format("expected '{}:' and {}", key, counted(static_cast<int>(count), "value")));
    return values;
  }

  int number(std::string_view word, int least, int most) const {
    const std::optional<std::int64_t> value = parse_integer(word);
    if (!value || *value < least || *value > most)
      refuse(fmt::format("{} is not a whole number from {} to {}", quote(word), least, most));
    return static_cast<int>(*value);
  }

  /// Names the line last taken.
  [[noreturn]] void refuse(const std::string& cause) const {
    throw LineError(name_, lines_.empty() ? 1 : lines_[std::min(next_, lines_.size()) - 1].first,
                    cause);
  }

  std::string name_;
  std::vector<std::pair<std::int64_t, std::string>> lines_;
  std::size_t next_ = 0;
};

std::string header_of(const Network& network) {
  const Inputs& inputs = network.inputs();
  std::string text = fmt::format("{}: {}\ngame: {}\n", network_key, network_version, inputs.game);
  for (const auto& [name, value] : inputs.options)
    text += fmt::format("option: {} {}\n", as_word(name), as_word(value));
  text += fmt::format("features: {} {}\n", inputs.features.name, inputs.features.size);
  if (inputs.reads_view()) {
    text += fmt::format("cells: {}\n", inputs.view.cells);
    for (const auto& [owner, name, heights] : inputs.view.kinds)
      text += fmt::format("piece: {} {} {}\n", owner_word(owner), as_word(name), heights);
    text += fmt::format("dice: {} {}\n", inputs.view.dice, inputs.view.faces);
  }
  return text + fmt::format("width: {}\nscale: {}\n", network.layout().width, network.scale());
}

}  // namespace

bool names_a_network(LineReader text) {
  ContentLines lines(std::move(text));
  return lower_case(format_line(lines).value_or("")).starts_with(network_key);
}

Network read_network(LineReader text, const std::string& game) {
  return NetworkReader(std::move(text)).read(game);
}

std::string write_network(const Network& network) {
  std::string text = header_of(network) + "weights:\n";
  for (std::span<const std::int16_t> rest = network.values(); !rest.empty();) {
    const std::size_t count = std::min(rest.size(), network.layout().width);
    text += fmt::format("{}\n", fmt::join(rest.first(count), " "));
    rest = rest.subspan(count);
  }
  Checksum sum;
  sum.add(text);
  return text + sum.line() + '\n';
}

}  // namespace ply
