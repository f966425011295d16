#include <plyboard/game/sgf_tree.hpp>

#include <algorithm>
#include <cctype>
#include <map>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"

namespace ply::sgf {

namespace {

bool is_letter(unsigned char c) { return std::isalpha(c) != 0; }

class Parser {
 public:
  Parser(std::string_view text, std::int64_t first_line, Tree& tree)
      : rest_(text), line_(first_line), tree_(tree) {}

  /// Some old files leave out the first semicolon.
  void read_root() {
    if (!take('(')) throw Error(line_, "a game in SGF starts with '('");
    take(';');
    read_node();
  }

  void read_branches() {
    std::vector<std::size_t> forks{0};
    for (std::size_t last = 0; !forks.empty();) {
      if (take(';')) {
        tree_[last].children.push_back(tree_.size());
        last = tree_.size();
        read_node();
      } else if (take('(')) {
        forks.push_back(last);
      } else if (take(')')) {
        last = forks.back();
        forks.pop_back();
      } else {
        refuse_what_follows();
      }
    }
  }

 private:
  [[noreturn]] void refuse_what_follows() const {
    if (rest_.empty()) throw Error(last_line_, "the game is cut off: its ')' is missing");
    throw Error(line_, fmt::format("{} is no property such as B[dd]; if it belongs to a comment, "
                                   "the ']' before it must be written '\\]'",
                                   quote(rest_.substr(0, rest_.find('\n')))));
  }

  void skip_space() {
    constexpr std::string_view no_break_space = "\u00a0";
    while (!rest_.empty()) {
      const bool is_wide = rest_.starts_with(no_break_space);
      if (!is_wide && std::isspace(static_cast<unsigned char>(rest_.front())) == 0) return;
      if (rest_.front() == '\n') ++line_;
      rest_.remove_prefix(is_wide ? no_break_space.size() : 1);
    }
  }

  bool take(char wanted) {
    skip_space();
    if (!rest_.starts_with(wanted)) return false;
    rest_.remove_prefix(1);
    last_line_ = line_;
    return true;
  }

  // A property that comes twice is taken for one list.
  void read_node() {
    if (tree_.size() == Limits::nodes)
      throw Error(line_, fmt::format("the game has more than {} nodes", Limits::nodes));
    std::vector<Property>& properties = tree_.emplace_back().properties;
    std::map<std::string, std::size_t> places;
    for (skip_space(); !rest_.empty() && is_letter(rest_.front()); skip_space()) {
      const std::int64_t line = line_;
      const std::string name = read_name();
      std::string value = read_value();
      const auto [place, is_new] = places.try_emplace(name, properties.size());
      if (is_new) properties.push_back({.name = name, .line = line});
      std::vector<std::string>& values = properties[place->second].values;
      values.push_back(std::move(value));
      while (take('[')) values.push_back(read_value());
    }
  }

  /// Up to its bracket. Before FF[4], small letters were only for people: `AddBlack` is `AB`.
  std::string read_name() {
    const std::string_view start = rest_;
    const std::int64_t line = line_;
    std::string capitals;
    std::string all;
    while (!rest_.empty() && std::isalnum(static_cast<unsigned char>(rest_.front())) != 0) {
      all += static_cast<char>(std::toupper(rest_.front()));
      if (all.back() == rest_.front()) capitals += all.back();
      rest_.remove_prefix(1);
    }
    if (!take('[')) {
      if (!rest_.empty()) rest_ = start, line_ = line;
      refuse_what_follows();
    }
    return capitals.empty() || !is_letter(capitals.front()) ? all : capitals;
  }

  std::string read_value() {
    const std::int64_t opened = line_;
    if (++values_ > Limits::values)
      throw Error(line_, fmt::format("the game has more than {} values", Limits::values));
    std::string value;
    while (!rest_.starts_with(']')) {
      const bool is_escape = rest_.starts_with('\\');
      if (rest_.size() < (is_escape ? 2U : 1U)) throw Error(opened, "this '[' is not closed");
      const char c = rest_[is_escape ? 1 : 0];
      rest_.remove_prefix(is_escape ? 2 : 1);
      if (c == '\n') ++line_;
      if (is_escape && (c == ']' || c == '\\' || c == ':')) value += '\\';
      if (!is_escape || c != '\n') value += c;  // an escaped line break is only there to wrap
    }
    if (value.size() > Limits::value_bytes)
      throw Error(opened, fmt::format("a value is longer than {} bytes", Limits::value_bytes));
    take(']');
    return value;
  }

  std::string_view rest_;
  std::int64_t line_;
  std::int64_t last_line_ = line_;  // that had anything on it
  std::size_t values_ = 0;
  Tree& tree_;
};

}  // namespace

std::string Property::simple_text() const {
  return std::string(trim(printable(unescape(values.front()))));
}

const Property* Node::find(std::string_view name) const {
  const auto found = std::ranges::find(properties, name, &Property::name);
  return found == properties.end() ? nullptr : &*found;
}

std::optional<Property> Node::take(std::string_view name) {
  const auto found = std::ranges::find(properties, name, &Property::name);
  if (found == properties.end()) return std::nullopt;
  Property taken = std::move(*found);
  properties.erase(found);
  return taken;
}

void Node::add(std::string_view name, std::string_view plain_value) {
  auto found = std::ranges::find(properties, name, &Property::name);
  if (found == properties.end()) found = properties.insert(found, {std::string(name)});
  found->values.push_back(escape(plain_value));
}

Tree parse_tree(std::string_view text, std::int64_t first_line) {
  Tree tree;
  Parser parser(text, first_line, tree);
  parser.read_root();
  parser.read_branches();
  return tree;
}

Node parse_root(std::string_view text) {
  Tree tree;
  try {
    Parser(text, 0, tree).read_root();
  } catch (const Error&) {
    tree.resize(1);
  }
  return std::move(tree.front());
}

std::string escape(std::string_view text) {
  std::string value;
  for (const char c : text) {
    if (c == ']' || c == '\\') value += '\\';
    value += c;
  }
  return value;
}

std::string unescape(std::string_view value) {
  std::string text;
  for (std::size_t at = 0; at < value.size(); ++at) {
    if (value[at] == '\\' && at + 1 < value.size()) ++at;
    text += value[at];
  }
  return text;
}

std::string write_property(const Property& property) {
  std::string text = property.name;
  for (const std::string& value : property.values) text += '[' + value + ']';
  return text;
}

bool starts_game(std::string_view line) {
  if (!line.starts_with('(')) return false;
  line = trim(line.substr(1));
  const bool has_semicolon = line.starts_with(';');
  if (has_semicolon) line = trim(line.substr(1));
  if (line.empty() || (has_semicolon && std::string_view(";()").find(line.front()) != line.npos))
    return true;
  const std::size_t letters = std::ranges::find_if_not(line, is_letter) - line.begin();
  return letters > 0 && (has_semicolon || letters == 2) &&
         trim(line.substr(letters)).starts_with('[');
}

}  // namespace ply::sgf
