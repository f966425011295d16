#include "network/network_file.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <plyboard/base/text.hpp>

#include "base/phrases.hpp"
#include "network/board_lines.hpp"

namespace ply {

namespace {

using detail::Network;

constexpr std::string_view network_key = WeightsLines::network_key;
constexpr int newest_version = 2;
constexpr std::string_view before_bytes = "\nweights:\n";
constexpr int largest_scale = 1'000'000;
constexpr std::size_t largest_header = std::size_t{2} << 20;

/// FNV-1a over the words, so that line ends and indentation do not matter.
class Checksum {
 public:
  void add(std::string_view word) {
    for (const char c : word) take(c);
    take(' ');
  }
  std::string text() const { return fmt::format("{:016x}", hash_); }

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

class NetworkReader {
 public:
  /// In format 2, `lines` end where `bytes` begin.
  explicit NetworkReader(WeightsLines lines, std::optional<std::string_view> bytes = {})
      : lines_(std::move(lines)), bytes_(bytes) {}

  Network read(const std::string& game) {
    check_version();
    Inputs inputs{.game = take("game", 1).front()};
    if (inputs.game != game)
      lines_.refuse(fmt::format("this is a network for {}, not {}", quote(inputs.game), game));
    while (next_is("option")) {
      const std::vector<std::string> option = take("option", 2);
      inputs.options.emplace_back(from_word(option[0]), from_word(option[1]));
    }
    const std::vector<std::string> features = take("features", 2);
    inputs.features = {features[0], number(features[1], 1, FeatureSet::largest)};
    if (inputs.reads_view()) inputs.view = read_view(inputs.features.size);
    const int width = number(take("width", 1).front(), Layout::width_step, Layout::widest);
    if (width % Layout::width_step != 0)
      lines_.refuse(fmt::format("the width must be a multiple of {}", Layout::width_step));
    const int scale = number(take("scale", 1).front(), 1, largest_scale);
    if (bytes_) read_parts(inputs);
    const Layout layout = layout_of(inputs, windows_of(inputs), width);
    if (!bytes_) return {std::move(inputs), width, scale, read_values(layout)};
    SearchSettings search = read_search();
    return {std::move(inputs), width, scale, read_bytes(layout), std::move(search)};
  }

 private:
  void check_version() {
    const std::string version = take(network_key, 1).front();
    if (parse_integer(version) == (bytes_ ? newest_version : 1)) return;
    if (parse_integer(version) == newest_version)
      lines_.refuse(
          "a network of format 2 is a binary file, and must be copied unchanged; this one has been "
          "edited, converted as text or piped");
    lines_.refuse(fmt::format("the network has format {}, and this Plyboard reads up to {}",
                              quote(version), newest_version));
  }

  void read_parts(Inputs& inputs) {
    inputs.heads = number(take("heads", 1).front(), 0, Layout::all_heads);
    if (next_is("margin_share"))
      inputs.margin_share = number(take("margin_share", 1).front(), 0, 100);
    if (next_is("activation")) {
      if (take("activation", 1).front() != "squared")
        lines_.refuse("the activation can only be squared");
      inputs.squares_sums = true;
    }
    if (!next_is("board")) return;
    inputs.board = read_board_lines({std::bind_front(&NetworkReader::take, this),
                                     std::bind_front(&NetworkReader::number, this)},
                                    inputs.features.size);
    const std::optional<Shapes> shapes = shapes_named(take("shapes", 1).front());
    if (!shapes)
      lines_.refuse(fmt::format("the shapes are one of: {}", fmt::join(shapes_names, ", ")));
    inputs.shapes = *shapes;
    inputs.has_policy = number(take("policy", 1).front(), 0, 1) != 0;
  }

  SearchSettings read_search() {
    const std::string searcher = take("searcher", 1).front();
    if (searcher != "mcts" && searcher != "alphabeta")
      lines_.refuse("the searcher is alphabeta or mcts");
    SearchSettings search{.samples = searcher == "mcts"};
    for (const auto& [key, settings] :
         {std::pair("search", &search.constants), std::pair("sampling", &search.sampling)}) {
      while (next_is(key)) {
        const std::vector<std::string> setting = take(key, 2);
        (*settings)[setting[0]] = number(setting[1], -largest_scale, largest_scale);
      }
    }
    return search;
  }

  std::vector<std::int16_t> read_bytes(const Layout& layout) {
    Checksum whole = sum_;
    whole.add(*bytes_);
    const std::string expected = take("checksum", 1).front();
    if (bytes_->size() != 2 * layout.size())
      lines_.refuse(
          fmt::format("the file is cut off or added to: its weights need {} bytes, and have {}",
                      2 * layout.size(), bytes_->size()));
    if (whole.text() != expected)
      lines_.refuse("the file is damaged: it does not match its checksum");
    take("weights", 0);
    std::vector<std::int16_t> values(layout.size());
    std::memcpy(values.data(), bytes_->data(), bytes_->size());
    for (std::size_t index = 0; index < values.size(); ++index) {
      const int limit = layout.limit(index) * Network::one;
      if (std::abs(values[index]) > limit)
        lines_.refuse(not_in_range(std::to_string(values[index]), -limit, limit));
    }
    return values;
  }

  ViewFeatures read_view(int size) {
    ViewFeatures view{.cells = number(take("cells", 1).front(), 1, size)};
    while (next_is("piece")) {
      const std::vector<std::string> piece = take("piece", 3);
      ViewFeatures::Kind kind{{}, from_word(piece[1]), number(piece[2], 1, ViewFeatures::tallest)};
      for (const Side side : both_sides) {
        if (piece[0] == owner_word(side)) kind.owner = side;
      }
      if (piece[0] != owner_word(kind.owner))
        lines_.refuse("a piece belongs to first, second or nobody");
      view.kinds.push_back(std::move(kind));
    }
    const std::vector<std::string> dice = take("dice", 2);
    view.dice = number(dice[0], 0, size);
    view.faces = number(dice[1], 0, ViewFeatures::tallest);
    if (view.size() != size)
      lines_.refuse(fmt::format("the view has {} features, not {}", view.size(), size));
    return view;
  }

  std::vector<std::int16_t> read_values(const Layout& layout) {
    take("weights", 0);
    std::vector<std::int16_t> values;
    values.reserve(layout.size());
    for (; !next_is("checksum"); line_taken_ = true) {
      std::string_view rest = lines_.line();
      for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
        if (values.size() == layout.size())
          refuse_weight(fmt::format("the network needs {} weights, and has more", layout.size()));
        const int limit = layout.limit(values.size()) * Network::one;
        const std::optional<std::int64_t> value = parse_integer(word);
        if (!value || *value < -limit || *value > limit)
          refuse_weight(not_in_range(word, -limit, limit));
        values.push_back(static_cast<std::int16_t>(*value));
        sum_.add(word);
      }
    }
    check_sum();
    if (values.size() != layout.size())
      lines_.refuse(
          fmt::format("the network needs {} weights, and has {}", layout.size(), values.size()));
    return values;
  }

  void check_sum() {
    std::string_view rest = lines_.line();
    if (take_word(rest) != "checksum:" || trim(rest) != sum_.text())
      lines_.refuse("the file is damaged: it does not match its checksum");
    lines_.advance();
    if (!lines_.at_end()) refuse_ending();
  }

  // A line stays current until the next is asked for, so that a fault in its values names it.
  bool next_is(std::string_view key) {
    if (std::exchange(line_taken_, false)) lines_.advance();
    if (lines_.at_end()) refuse_ending();
    return lines_.line().starts_with(key) && lines_.line().substr(key.size()).starts_with(':');
  }

  std::vector<std::string> take(std::string_view key, std::size_t count) {
    const bool found = next_is(key);
    header_bytes_ += lines_.line().size() + 1;
    if (found && header_bytes_ > largest_header)
      lines_.refuse(
          fmt::format("the lines above the weights take more than {} MiB", largest_header >> 20));
    std::vector<std::string_view> values;
    if (found) values = words(lines_.line().substr(key.size() + 1));
    if (!found || values.size() != count)
      lines_.refuse(
          fmt::format("expected '{}:' and {}", key, counted(static_cast<int>(count), "value")));
    for (const std::string_view word : words(lines_.line())) sum_.add(word);
    line_taken_ = true;
    return {values.begin(), values.end()};
  }

  static std::string not_in_range(std::string_view word, int least, int most) {
    return fmt::format("{} is not a whole number from {} to {}", quote(word), least, most);
  }

  int number(std::string_view word, int least, int most) const {
    const std::optional<std::int64_t> value = parse_integer(word);
    if (!value || *value < least || *value > most) lines_.refuse(not_in_range(word, least, most));
    return static_cast<int>(*value);
  }

  // In the last line, the cause is more likely a cut in the middle of a word.
  [[noreturn]] void refuse_weight(const std::string& cause) {
    const std::int64_t line = lines_.line_number();
    lines_.advance();
    if (lines_.at_end()) refuse_ending();
    throw LineError(lines_.name(), line, cause);
  }

  [[noreturn]] void refuse_ending() const {
    lines_.refuse("the file is cut off or added to: it must end in its checksum");
  }

  WeightsLines lines_;
  std::optional<std::string_view> bytes_;
  bool line_taken_ = false;
  std::size_t header_bytes_ = 0;
  Checksum sum_;
};

std::string header_of(const Network& network) {
  const Inputs& inputs = network.inputs();
  std::string text = fmt::format("{}: {}\ngame: {}\n", network_key, newest_version, inputs.game);
  for (const auto& [name, value] : inputs.options)
    text += fmt::format("option: {} {}\n", as_word(name), as_word(value));
  text += fmt::format("features: {} {}\n", inputs.features.name, inputs.features.size);
  if (inputs.reads_view()) {
    text += fmt::format("cells: {}\n", inputs.view.cells);
    for (const auto& [owner, name, heights] : inputs.view.kinds)
      text += fmt::format("piece: {} {} {}\n", owner_word(owner), as_word(name), heights);
    text += fmt::format("dice: {} {}\n", inputs.view.dice, inputs.view.faces);
  }
  text += fmt::format("width: {}\nscale: {}\nheads: {}\n", network.layout().width, network.scale(),
                      inputs.heads);
  if (inputs.margin_share > 0) text += fmt::format("margin_share: {}\n", inputs.margin_share);
  if (inputs.squares_sums) text += "activation: squared\n";
  if (inputs.board.cells > 0)
    text += fmt::format("{}shapes: {}\npolicy: {}\n", board_lines(inputs.board),
                        shapes_names.at(static_cast<std::size_t>(inputs.shapes)),
                        int{inputs.has_policy});
  const auto& [samples, constants, sampling] = network.search();
  text += fmt::format("searcher: {}\n", samples ? "mcts" : "alphabeta");
  for (const auto& [name, value] : constants) text += fmt::format("search: {} {}\n", name, value);
  for (const auto& [name, value] : sampling) text += fmt::format("sampling: {} {}\n", name, value);
  return text;
}

}  // namespace

Network read_network(WeightsLines lines, const std::string& game) {
  return NetworkReader(std::move(lines)).read(game);
}

Network read_network(const std::string& name, std::string_view bytes, const std::string& game) {
  if (!bytes.starts_with(binary_network_title))
    return read_network(WeightsLines({name, std::string(bytes)}), game);
  const std::size_t found = bytes.substr(0, largest_header).find(before_bytes);
  if (found == std::string_view::npos)
    throw LineError(name, 1, "the file is cut off or damaged: it has no line 'weights:'");
  const std::size_t end = found + before_bytes.size();
  return NetworkReader(WeightsLines({name, std::string(bytes.substr(0, end))}), bytes.substr(end))
      .read(game);
}

std::string write_network(const Network& network) {
  static_assert(std::endian::native == std::endian::little);
  const std::string header = header_of(network);
  const std::string_view bytes(reinterpret_cast<const char*>(network.values().data()),
                               network.values().size_bytes());
  Checksum sum;
  for (const std::string_view line : split(header, '\n')) {
    for (const std::string_view word : words(line)) sum.add(word);
  }
  sum.add(bytes);
  return fmt::format("{}checksum: {}{}{}", header, sum.text(), before_bytes, bytes);
}

}  // namespace ply
