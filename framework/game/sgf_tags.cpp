#include "game/sgf_tags.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"
#include "game/setup.hpp"

namespace ply::sgf {

namespace {

constexpr std::string_view application = "Plyboard:1";
constexpr std::string_view other_tags = "XT";

/// Those whose values need no change.
constexpr auto plain_tags =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"PB", "Black"},
                                                                  {"BR", "BlackRank"},
                                                                  {"BT", "BlackTeam"},
                                                                  {"PW", "White"},
                                                                  {"WR", "WhiteRank"},
                                                                  {"WT", "WhiteTeam"},
                                                                  {"EV", "Event"},
                                                                  {"RO", "Round"},
                                                                  {"PC", "Site"},
                                                                  {"GN", "GameName"},
                                                                  {"ON", "Opening"},
                                                                  {"RU", "Rules"},
                                                                  {"HA", "Handicap"},
                                                                  {"AN", "Annotator"},
                                                                  {"SO", "Source"},
                                                                  {"US", "Transcriber"},
                                                                  {"CP", "Copyright"}});

std::string option_tag(std::string_view option) { return "Option_" + std::string(option); }

bool is_whole_number(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// `2024-03` is `2024.03.??`. A list of days stays as it is.
std::string tagged_date(const std::string& date) {
  std::vector<std::string_view> parts = split(date, '-');
  if (parts.size() > 3 || parts[0].size() != 4 || !std::ranges::all_of(parts, is_whole_number))
    return date;
  parts.resize(3, "??");
  return fmt::format("{}", fmt::join(parts, "."));
}

std::string written_date(const std::string& date) {
  std::vector<std::string_view> parts = split(date, '.');
  if (parts.size() != 3 || parts[0].size() != 4) return date;
  while (!parts.empty() && parts.back().starts_with('?')) parts.pop_back();
  return std::ranges::all_of(parts, is_whole_number) ? fmt::format("{}", fmt::join(parts, "-"))
                                                     : date;
}

/// PGN's marker for a value of RE; none if it is not understood.
std::optional<std::string_view> marker_of(std::string_view result) {
  const std::string text = lower_case(plain_punctuation(result));
  const std::string word = text.substr(0, text.find_first_of("+ "));
  const bool names_winner = text.find(" resign") != word.size() && text.find(" los") == text.npos;
  if (names_winner && (word == "b" || word == "black")) return "1-0";
  if (names_winner && (word == "w" || word == "white")) return "0-1";
  if (word == "0" || word == "draw" || word == "jigo") return "1/2-1/2";
  if (word.empty() || word == "?" || word == "void" || word == "unknown") return "*";
  return std::nullopt;
}

bool is_loss_on_time(std::string_view result) {
  const std::string text = lower_case(result);
  return text.ends_with("+t") || text.ends_with("+time");
}

class TagReader {
 public:
  TagReader(Tree& tree, RecordTree& record) : record_(record) {
    for (Node* node = tree.data();; node = &tree[node->children.front()]) {
      if (!node->properties.empty() || main_line_.empty()) main_line_.push_back(node);
      if (node->children.empty()) break;
    }
  }

  void read_information() {
    for (const char* rewritten : {"FF", "GM", "CA"}) main_line_.front()->take(rewritten);
    if (text_of("AP") == application) take("AP");
    for (const auto& [property, name] : plain_tags) {
      if (const std::optional<Property> found = take(property))
        add_tag(record_, name, found->simple_text(), found->line);
    }
    if (const std::optional<Property> date = take("DT"))
      add_tag(record_, "Date", tagged_date(date->simple_text()), date->line);
    read_result();
    read_time_control();
  }

  std::unique_ptr<State> read_options(const SgfGame& sgf, const Game& game) {
    read_size(sgf);
    for (const SgfGame::Option& option : sgf.options) read_option(option, game);
    read_other_tags();
    Setting options;
    GameSetup setup;
    for (const OptionSpec& spec : game.info().options) {
      const Tag* tag = find_tag(record_, option_tag(spec.name));
      if (tag == nullptr || spec.kind == OptionKind::path) continue;
      options.set(Setting::scalar(spec.name, tag->value));
      try {
        setup = set_up(game, options);
      } catch (const InputError& error) {
        throw Error(tag->line, error.what());
      }
    }
    return setup.game != nullptr ? setup.start() : set_up(game).start();
  }

 private:
  Node* holder_of(std::string_view name) const {
    const auto found = std::ranges::find_if(
        main_line_, [name](const Node* node) { return node->find(name) != nullptr; });
    return found == main_line_.end() ? nullptr : *found;
  }
  std::optional<Property> take(std::string_view name) {
    Node* node = holder_of(name);
    return node != nullptr ? node->take(name) : std::nullopt;
  }
  std::string text_of(std::string_view name) const {
    const Node* node = holder_of(name);
    return node != nullptr ? node->find(name)->simple_text() : "";
  }

  void read_result() {
    const std::optional<Property> result = take("RE");
    if (!result) return;
    const std::string text = result->simple_text();
    const std::optional<std::string_view> marker = marker_of(text);
    if (!marker)
      record_.doubts.push_back({"the result " + quote(text) + " is not understood", result->line});
    if (marker && marker != "*") add_tag(record_, "Result", *marker, result->line);
    add_tag(record_, "Score", text, result->line);
    if (is_loss_on_time(text)) add_tag(record_, "Termination", "time forfeit", result->line);
  }

  // Other kinds of overtime have no form as a tag, and are kept as they are.
  void read_time_control() {
    const std::string base = text_of("TM");
    const std::string overtime = lower_case(text_of("OT"));
    const std::vector<std::string_view> parts = words(overtime);
    const bool is_fischer = parts.size() == 2 && is_whole_number(parts[0]) && parts[1] == "fischer";
    if (!is_whole_number(base) || parse_integer(base) <= 0 || (!parts.empty() && !is_fischer))
      return;
    take("OT");
    add_tag(record_, "TimeControl", is_fischer ? fmt::format("{}+{}", base, parts[0]) : base,
            take("TM")->line);
  }

  void read_size(const SgfGame& sgf) {
    const Property size = take("SZ").value_or(
        Property{.values = {std::to_string(sgf.usual_size)}, .line = record_.tags.front().line});
    const std::string text = size.simple_text();
    const std::vector<std::string_view> sides = split(text, ':');
    const std::optional<std::int64_t> columns = parse_integer(trim(sides.front()));
    if (!columns) throw Error(size.line, "SZ must be a number, not " + quote(text));
    if (columns != parse_integer(trim(sides.back())))
      throw Error(size.line, "the board must have as many rows as columns, not " + quote(text));
    add_tag(record_, option_tag("size"), std::to_string(*columns), size.line);
  }

  // One that makes no sense only affects the score, so the moves are still worth reading.
  void read_option(const SgfGame::Option& option, const Game& game) {
    const Property found = take(option.property).value_or(Property{.values = {""}});
    std::string text = plain_punctuation(found.simple_text());
    std::ranges::replace(text, ',', '.');
    const auto spec = std::ranges::find(game.info().options, option.name, &OptionSpec::name);
    const std::optional<double> number = parse_number(text);
    const bool fits = number && spec != game.info().options.end() &&
                      *number >= static_cast<double>(spec->min) &&
                      *number <= static_cast<double>(spec->max);
    add_tag(record_, option_tag(option.name), fits ? fmt::format("{}", *number) : option.absent,
            found.line);
    if (fits || text.empty()) return;
    add_tag(record_, "Given" + option.property, found.simple_text(), found.line);
    record_.doubts.push_back({fmt::format("{} is no {}, so {} is taken", quote(found.simple_text()),
                                          option.name, option.absent),
                              found.line});
  }

  void read_other_tags() {
    const auto is_tag = [](std::string_view value) {
      const std::string_view name = value.substr(0, value.find(':'));
      return name.size() < value.size() && !name.empty() && name.front() != '_' &&
             std::ranges::all_of(
                 name,
                 [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; });
    };
    const Property* found = main_line_.front()->find(other_tags);
    if (found == nullptr || !std::ranges::all_of(found->values, is_tag)) return;
    if (found->values.size() > Limits::tags)
      throw Error(found->line, fmt::format("the game has more than {} tags", Limits::tags));
    for (const std::string_view value : found->values) {
      const std::size_t colon = value.find(':');
      add_tag(record_, value.substr(0, colon), printable(unescape(value.substr(colon + 1))),
              found->line);
    }
    main_line_.front()->take(other_tags);
  }

  RecordTree& record_;
  std::vector<Node*> main_line_;
};

class TagWriter {
 public:
  explicit TagWriter(const RecordTree& record) : record_(record) {
    for (const char* implied : {"Game", "SetUp", "FEN", "PlyboardFormat", "PlyCount"}) use(implied);
  }

  Node write(const SgfGame& sgf, const Options& options) {
    root_.add("FF", "4");
    root_.add("GM", std::to_string(sgf.number));
    root_.add("CA", "UTF-8");
    root_.add("AP", application);
    write_option("SZ", "size", options);
    for (const SgfGame::Option& option : sgf.options)
      write_option(option.property, option.name, options);
    for (const auto& [property, name] : plain_tags) add(property, use(name));
    const bool was_played_here = has("Seed") || has("PlyCount");
    if (was_played_here && !has("Rules")) add("RU", sgf.rules);
    add("DT", written_date(use("Date")));
    write_result();
    write_time_control();
    for (const Tag& tag : record_.tags) {
      if (!used_.contains(lower_case(tag.name)))
        root_.add(other_tags, tag.name + ':' + printable(tag.value));
    }
    return std::move(root_);
  }

 private:
  bool has(std::string_view name) const { return find_tag(record_, name) != nullptr; }
  std::string value_of(std::string_view name) const {
    return has(name) ? printable(find_tag(record_, name)->value) : "";
  }
  std::string use(std::string_view name) {
    used_.insert(lower_case(name));
    return value_of(name);
  }
  void add(std::string_view property, std::string_view value) {
    if (!value.empty() && value != "?") root_.add(property, value);
  }

  void write_option(std::string_view property, const std::string& name, const Options& options) {
    use(option_tag(name));
    root_.add(property, options.text(name));
  }

  void write_result() {
    const std::string marker = use("Result");
    const std::string score = value_of("Score");
    const bool says_it = !score.empty() && marker_of(score).value_or("*") == marker;
    const std::string winner = marker == "1-0" ? "B+" : marker == "0-1" ? "W+" : "";
    const std::string result = says_it               ? use("Score")
                               : !winner.empty()     ? winner + cause_of_loss()
                               : marker == "1/2-1/2" ? "0"
                                                     : "";
    if (!result.empty()) root_.add("RE", result);
    if (is_loss_on_time(result)) use("Termination");
  }

  // PGN has no tag for a resignation, but a game that was played here ends with its reason.
  std::string cause_of_loss() const {
    const std::string termination = lower_case(value_of("Termination"));
    if (termination == "time forfeit") return "T";
    if (termination == "rules infraction" || termination == "abandoned") return "F";
    const Variation& line = record_.main_line;
    const std::vector<Note>& notes = line.moves.empty() ? line.preface : line.moves.back().notes;
    return !notes.empty() && lower_case(notes.back().text).find("resign") != std::string::npos ? "R"
                                                                                               : "";
  }

  void write_time_control() {
    const std::string control = value_of("TimeControl");
    const std::vector<std::string_view> parts = split(control, '+');
    if (parts.size() > 2 || !std::ranges::all_of(parts, is_whole_number)) return;
    use("TimeControl");
    root_.add("TM", parts.front());
    if (parts.size() == 2) root_.add("OT", fmt::format("{} fischer", parts.back()));
  }

  const RecordTree& record_;
  std::set<std::string> used_;
  Node root_;
};

}  // namespace

const Tag* find_tag(const RecordTree& record, std::string_view name) {
  const auto found = std::ranges::find_if(record.tags, [&](const Tag& tag) {
    return tag.name.size() == name.size() && lower_case(tag.name) == lower_case(name);
  });
  return found == record.tags.end() ? nullptr : &*found;
}

void add_tag(RecordTree& record, std::string_view name, std::string_view value, std::int64_t line) {
  if (!value.empty() && find_tag(record, name) == nullptr)
    record.tags.push_back({std::string(name), std::string(value), line});
}

std::unique_ptr<State> take_tags(Tree& tree, const SgfGame& sgf, const Game& game,
                                 RecordTree& record) {
  TagReader reader(tree, record);
  reader.read_information();
  return reader.read_options(sgf, game);
}

Node root_of(const RecordTree& record, const SgfGame& sgf, const State& start) {
  return TagWriter(record).write(sgf, start.options());
}

bool governs_the_game(std::string_view property, const SgfGame& sgf) {
  return property == "SZ" || property == "RE" ||
         std::ranges::count(sgf.options, property, &SgfGame::Option::property) > 0;
}

}  // namespace ply::sgf
