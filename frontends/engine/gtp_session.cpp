#include "engine/gtp_session.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <plyboard/abilities/margin.hpp>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "engine/handicap.hpp"
#include "play/clock.hpp"
#include "record/reader.hpp"
#include "record/replay.hpp"
#include "search/levels.hpp"
#include "terminal/board.hpp"

namespace ply::engine {

namespace {

/// A line without its comment and control characters, taken apart.
class GtpLine {
 public:
  explicit GtpLine(std::string_view line) : text_(line.substr(0, line.find('#'))) {
    std::erase_if(text_, [](unsigned char c) { return (c < ' ' && c != '\t') || c == 127; });
    words_ = words(text_);
    has_id_ = !words_.empty() && words_[0].find_first_not_of("0123456789") == std::string::npos;
  }
  GtpLine(const GtpLine&) = delete;
  GtpLine& operator=(const GtpLine&) = delete;
  ~GtpLine() = default;

  bool is_empty() const { return words_.empty(); }
  /// The command's name, and then its arguments.
  protocol::Words command() const { return std::span(words_).subspan(has_id_ ? 1 : 0); }
  /// `mark` is `=` for success and `?` for failure. Sending it adds the empty line that ends it.
  std::string response(char mark, std::string_view text) const {
    return fmt::format("{}{} {}\n", mark, has_id_ ? words_[0] : "", text);
  }

 private:
  std::string text_;
  std::vector<std::string_view> words_;
  bool has_id_ = false;
};

template <class T>
T or_syntax_error(const std::optional<T>& value) {
  if (!value) throw InputError("syntax error");
  return *value;
}

int read_count(std::string_view text) {
  const std::int64_t count = or_syntax_error(parse_integer(text));
  if (count < 0 || count > INT32_MAX) throw InputError("syntax error");
  return static_cast<int>(count);
}

// Some hosts send a time below zero, and some a huge one for no limit.
Duration read_seconds(std::string_view text) {
  return from_seconds(std::clamp(or_syntax_error(parse_number(text)), 0.0, 1e8));
}

template <class Range>
std::string joined_by(const Range& parts, std::string_view separator) {
  return fmt::format("{}", fmt::join(parts, separator));
}

/// Vertices are read in either case, but are usually written in capitals.
std::string in_capitals(std::string vertex) {
  if (vertex.size() > 1 && vertex[0] >= 'a' && vertex[0] <= 'z' && parse_integer(vertex.substr(1)))
    vertex[0] = static_cast<char>(vertex[0] - 'a' + 'A');
  return vertex;
}

}  // namespace

GtpSession::GtpSession(Core& core, protocol::Dialect dialect)
    : core_(core), dialect_(std::move(dialect)), game_(core.game(), dialect_) {
  core_.wire().set_remarks({"", "error: ", true});
}

std::span<const GtpSession::Command> GtpSession::commands() {
  using Self = GtpSession&;
  const auto has_komi = [](const GtpSession& self) {
    return self.dialect_.declared().sets_up_by_playing && self.dialect_.komi_option() != nullptr;
  };
  const auto has_name = [](const GtpSession& self) {
    return !self.dialect_.declared().variant.empty();
  };
  static const std::vector<Command> table{
      {"protocol_version", 0, [](Self, Words) { return std::string("2"); }},
      {"name", 0, [](Self, Words) { return std::string(engine_name); }},
      {"version", 0, [](Self, Words) { return std::string(PLYBOARD_VERSION); }},
      {"known_command", 1,
       [](Self self, Words all) { return fmt::to_string(self.find(all[0]) != nullptr); }},
      {"list_commands", 0, [](Self self, Words) { return self.list_commands(); }},
      {"quit", 0, [](Self, Words) { return std::string(); }},
      {"boardsize", 1, [](Self self, Words all) { return self.set_board_size(all[0]); }},
      {"clear_board", 0, [](Self self, Words) { return self.clear_board(); }},
      {"komi", 1, [](Self self, Words all) { return self.set_komi(all[0]); }},
      {"play", 2, [](Self self, Words all) { return self.play(all); }},
      {"genmove", 1,
       [](Self self, Words all) { return self.generate_move(self.side_of(all[0]), true); }},
      {"reg_genmove", 1,
       [](Self self, Words all) { return self.generate_move(self.side_of(all[0]), false); }},
      {"undo", 0, [](Self self, Words) { return self.undo(); }},
      {"time_settings", 3, [](Self self, Words all) { return self.set_time(all); }},
      {"time_left", 3, [](Self self, Words all) { return self.set_time_left(all); }},
      {"final_score", 0, [](Self self, Words) { return self.final_score(); }},
      {"showboard", 0, [](Self self, Words) { return self.show_board(); }},
      {"loadsgf", 1, [](Self self, Words all) { return self.load_record(all); }},
      {"plyboard-set", 1, [](Self self, Words all) { return self.set_option(all); }},
      {"final_status_list", 1, [](Self self, Words all) { return self.final_status_list(all[0]); },
       has_komi},
      {"fixed_handicap", 1, [](Self self, Words all) { return self.place_fixed_handicap(all[0]); },
       has_komi},
      {"place_free_handicap", 1,
       [](Self self, Words all) { return self.place_free_handicap(all[0]); }, has_komi},
      {"set_free_handicap", 0,
       [](Self self, Words all) { return self.set_handicap({all.begin(), all.end()}); }, has_komi},
      {"set_game", 1, [](Self self, Words all) { return self.set_game(all); }, has_name},
      {"list_games", 0,
       [](Self self, Words) { return self.dialect_.variant(self.core_.game().options); },
       has_name}};
  return table;
}

bool GtpSession::is_command(std::string_view word) {
  return std::ranges::count(commands(), word, &Command::name) > 0;
}

const GtpSession::Command* GtpSession::find(std::string_view name) const {
  // Each game has its own name for this one, if it has it at all.
  static const Command set_up{"", 1,
                              [](GtpSession& self, Words all) { return self.set_position(all); }};
  if (name == dialect_.declared().set_up_command) return &set_up;
  const auto found = std::ranges::find(commands(), name, &Command::name);
  if (found == commands().end()) return nullptr;
  return found->is_offered == nullptr || found->is_offered(*this) ? &*found : nullptr;
}

std::string GtpSession::refusal(std::string_view line, std::string_view cause) {
  return GtpLine(line).response('?', printable(cause));
}

bool GtpSession::obey(const HostLine& line) {
  const GtpLine parts(line.text);
  if (parts.is_empty()) return true;
  const Words all = parts.command();
  try {
    line.require_whole();
    const Command* command = all.empty() ? nullptr : find(all.front());
    if (command == nullptr) throw InputError("unknown command");
    if (all.size() <= command->least_arguments) throw InputError("syntax error");
    core_.wire().send(parts.response('=', command->handler(*this, all.subspan(1))));
    return command->name != "quit";
  } catch (const InputError& error) {
    core_.wire().send(refusal(line.text, error.what()));
    return true;
  }
}

Side GtpSession::side_of(std::string_view colour) const {
  return or_syntax_error(dialect_.side_of(colour));
}

std::string GtpSession::list_commands() const {
  std::vector<std::string_view> names;
  for (const Command& command : commands()) {
    if (find(command.name) != nullptr) names.push_back(command.name);
  }
  if (const std::string& own = dialect_.declared().set_up_command; !own.empty())
    names.push_back(own);
  return joined_by(names, "\n");
}

std::string GtpSession::set_board_size(std::string_view text) {
  const int size = read_count(text);
  const OptionSpec* option = dialect_.size_option();
  if (option == nullptr ? size != protocol::Dialect::board_size(game_.state())
                        : size < option->min || size > option->max)
    throw InputError("unacceptable size");
  if (option != nullptr) core_.set_option(option->name, std::to_string(size));
  return clear_board();
}

std::string GtpSession::clear_board() {
  game_.restart(core_.game());
  core_.new_game();
  clock_.new_game();
  return "";
}

// The protocol says that any komi must be accepted. Past the game's range, one side always wins.
std::string GtpSession::set_komi(std::string_view text) {
  const double komi = or_syntax_error(parse_number(text));
  const OptionSpec* option = dialect_.komi_option();
  if (option == nullptr) return "";
  core_.set_option(option->name, fmt::to_string(std::clamp(komi, static_cast<double>(option->min),
                                                           static_cast<double>(option->max))));
  game_.rescore(core_.game().options);
  // What the searcher has learnt was scored with the old komi.
  core_.new_game();
  return "";
}

std::string GtpSession::play(Words arguments) {
  if (game_.play(side_of(arguments[0]), arguments[1])) return "";
  throw InputError(game_.is_vertex(arguments[1]) ? "illegal move" : "syntax error");
}

std::string GtpSession::choose_move(const State& state, SearchLimits limits) {
  std::optional<Move> move = limits.only.empty() ? core_.book_move(state) : std::nullopt;
  limits = core_.adjusted(std::move(limits), state);
  ensure_limited(limits);
  if (!move) move = core_.best_move(state, limits);
  if (!move) throw InputError("the search failed");
  return in_capitals(dialect_.write_move(state, *move));
}

std::string GtpSession::generate_move(Side side, bool plays) {
  const Instant start = std::chrono::steady_clock::now();
  std::string vertex = "pass";
  if (!game_.state().moves().empty()) {
    const std::unique_ptr<State> turn = game_.turn_of(side);
    if (!turn) throw InputError(fmt::format("it is not {}'s turn", dialect_.colour_of(side)));
    vertex = choose_move(*turn, clock_.limits(core_, side));
  }
  if (!plays) return vertex;
  if (!game_.play(side, vertex)) throw InputError("the game is too long");
  clock_.charge(side, since(start));
  return vertex;
}

std::string GtpSession::undo() {
  if (!game_.undo()) throw InputError("cannot undo");
  return "";
}

std::string GtpSession::set_time(Words arguments) {
  clock_.set(read_seconds(arguments[0]), read_seconds(arguments[1]), read_count(arguments[2]));
  return "";
}

std::string GtpSession::set_time_left(Words arguments) {
  clock_.set_left(side_of(arguments[0]), read_seconds(arguments[1]), read_count(arguments[2]));
  return "";
}

std::string GtpSession::final_score() const {
  const std::optional<Outcome> outcome = game_.state().outcome();
  if (!outcome) throw InputError("cannot score");
  if (!outcome->winner) return "0";
  const std::string winner = dialect_.colour_of(*outcome->winner) == "black" ? "B+" : "W+";
  const auto* margin = game_.state().ability<ability::Margin>();
  return margin != nullptr ? fmt::format("{}{:g}", winner, std::abs(margin->of(game_.state())))
                           : winner;
}

// By these rules, every stone that is left on the board counts.
std::string GtpSession::final_status_list(std::string_view status) const {
  if (status == "dead" || status == "seki") return "";
  if (status != "alive") throw InputError("syntax error");
  std::vector<std::string> stones = game_.stones();
  std::ranges::transform(stones, stones.begin(), in_capitals);
  return joined_by(stones, "\n");
}

// An empty line would end the response.
std::string GtpSession::show_board() const {
  View view = game_.state().view();
  for (Label& label : view.labels) {
    if (label.text.size() == 1) label.text = dialect_.write_cell(label.text + '1').substr(0, 1);
  }
  const std::string board = terminal::draw_board(view, core_.game().info(), {});
  std::string text;
  for (const std::string_view line : split(board, '\n')) {
    if (!trim(line).empty()) text.append("\n").append(line);
  }
  return text;
}

void GtpSession::require_empty_board() const {
  if (!game_.stones().empty()) throw InputError("board not empty");
}

std::string GtpSession::place_fixed_handicap(std::string_view count) {
  const int stones = read_count(count);
  const int size = protocol::Dialect::board_size(game_.state());
  require_empty_board();
  if (stones < 2 || stones > most_fixed_handicap(size))
    throw InputError("invalid number of stones");
  const std::vector<std::string> vertices = fixed_handicap(size, stones);
  set_handicap(vertices);
  return joined_by(vertices, " ");
}

// The protocol lets an engine place fewer stones than asked, but not fewer than have fixed places.
std::string GtpSession::place_free_handicap(std::string_view count) {
  const int wanted = read_count(count);
  const int size = protocol::Dialect::board_size(game_.state());
  require_empty_board();
  if (wanted < 2 || wanted >= size * size) throw InputError("invalid number of stones");
  const int fixed = std::min(wanted, most_fixed_handicap(size));
  std::vector<std::string> vertices =
      fixed > 0 ? fixed_handicap(size, fixed) : decltype(vertices){};
  GtpGame trial(core_.game(), dialect_);
  for (const std::string& vertex : vertices) trial.play(Side::first, vertex);
  // Past the fixed places, a short search picks each stone.
  constexpr int most_stones = 40;
  while (std::ssize(vertices) < std::min(wanted, most_stones)) {
    const std::unique_ptr<State> turn = trial.turn_of(Side::first);
    if (!turn) break;
    SearchLimits limits{.nodes = 1000, .only = {turn->moves().begin(), turn->moves().end()}};
    std::erase(limits.only, dialect_.read_move(*turn, "pass"));
    if (limits.only.empty()) break;
    trial.play(Side::first, vertices.emplace_back(choose_move(*turn, limits)));
  }
  set_handicap(vertices);
  return joined_by(vertices, " ");
}

std::string GtpSession::set_handicap(const std::vector<std::string>& vertices) {
  require_empty_board();
  GtpGame trial(core_.game(), dialect_);
  const auto place = [&](const std::string& vertex) {
    return lower_case(vertex) != "pass" && trial.play(Side::first, vertex);
  };
  if (vertices.size() < 2 || !std::ranges::all_of(vertices, place))
    throw InputError("bad vertex list");
  game_.restart({core_.game().game, core_.game().options, trial.state().standard_text()});
  return "";
}

// A move's number means the position before that move.
std::string GtpSession::load_record(Words arguments) {
  const std::size_t most_moves =
      arguments.size() > 1 ? std::max(read_count(arguments[1]), 1) - 1 : SIZE_MAX;
  Replay loaded;
  try {
    std::optional<Record> record =
        RecordReader(LineReader(arguments[0]), *core_.game().game).next();
    if (!record) throw InputError(arguments[0], "there is no game in this file");
    Warnings ignored;
    loaded = replay(*record, set_up(*core_.game().game), ignored);
    const std::size_t before = record->plies() - record->moves.size();
    if (most_moves < before) throw InputError(arguments[0], "stones are set up after that move");
    while (loaded.state->history().size() > most_moves - before) loaded.state->pop();
  } catch (const InputError& error) {
    core_.wire().report(error);
    throw InputError("cannot load file");
  }
  for (const auto& [name, value] : loaded.setup.options.values()) {
    if (changes_rules(name)) core_.set_option(name, value.text);
  }
  clear_board();
  const std::unique_ptr<State> state = rewound(*loaded.state);
  game_.restart({core_.game().game, core_.game().options, state->standard_text()});
  for (const Move move : loaded.state->history()) {
    game_.play(state->to_move(), dialect_.write_move(*state, move));
    state->push(move);
  }
  return "";
}

std::string GtpSession::set_position(Words position) {
  GameSetup game = core_.game();
  Warnings ignored;
  game.set_position(dialect_.read_position(joined_by(position, " ")), ignored);
  game_.restart(std::move(game));
  return "";
}

std::string GtpSession::set_game(Words name) {
  if (lower_case(joined_by(name, " ")) != lower_case(dialect_.variant(core_.game().options)))
    throw InputError("unsupported game");
  return "";
}

// `plyboard-set Skill Level=3`.
std::string GtpSession::set_option(Words assignment) {
  const std::string text = joined_by(assignment, " ");
  const std::size_t equals = std::min(text.find('='), text.size());
  const Options before = core_.game().options;
  core_.set_option(text.substr(0, equals), trim(text.substr(std::min(equals + 1, text.size()))));
  if (differing_rule(before, core_.game().options)) clear_board();
  core_.get_ready();
  return "";
}

}  // namespace ply::engine
