#include "fuzz/targets.hpp"

#include <sys/mman.h>

#include <algorithm>

#include <plyboard/base/text.hpp>

#include "config/config.hpp"
#include "config/yaml.hpp"
#include "hosting/xboard_features.hpp"
#include "hosting/xboard_lines.hpp"
#include "match/openings.hpp"
#include "network/model.hpp"
#include "protocol/messages.hpp"
#include "record/book_maker.hpp"
#include "record/file_format.hpp"
#include "record/move_list.hpp"
#include "record/reader.hpp"
#include "record/suite.hpp"
#include "support/plugins.hpp"

namespace ply::fuzz {

namespace {

void require(bool holds, const std::string& what) {
  if (!holds) throw std::logic_error(what);
}

void unless_refused(const std::function<void()>& read) {
  try {
    read();
  } catch (const InputError& error) {
    require(*error.what() != '\0', "a refusal has no message");
  }
}

/// A file in memory.
class InputFile {
 public:
  explicit InputFile(std::string_view bytes) : file_(::memfd_create("input", MFD_CLOEXEC)) {
    require(write_all(file_.get(), bytes), "cannot write the input");
  }
  std::string path() const { return "/proc/self/fd/" + std::to_string(file_.get()); }

 private:
  Descriptor file_;
};

/// The game that the input's first line names; that line is removed.
GameSetup take_game(std::string_view& input) {
  const std::string_view name = input.substr(0, input.find('\n'));
  input.remove_prefix(std::min(name.size() + 1, input.size()));
  if (name == "chess960") return test::setup_of("chess", "", {{"variant", "chess960"}});
  if (name == "shannon") return test::setup_of("chess", "", {{"notation", "shannon"}});
  const bool shipped = name == "checkers" || name == "backgammon" || name == "connect4" ||
                       name == "othello" || name == "tictactoe" || name == "go" || name == "gomoku";
  return test::setup_of(shipped ? name : "chess");
}

void require_to_read_back(const Record& record, const Replay& played, const GameSetup& game,
                          const RecordSyntax* syntax) {
  const std::string written = write_record(record, *game.game, syntax);
  RecordReader again = syntax != nullptr ? RecordReader(LineReader("written", written), *game.game)
                                         : RecordReader(LineReader("written", written));
  std::optional<Record> reread = again.next();
  require(reread && !again.next(), "this is not one game:\n" + written);
  std::string position;
  Warnings warnings;
  unless_refused([&] { position = replay(*reread, game, warnings).state->text(); });
  require(position == played.state->text() && reread->result == record.result,
          "this reads back differently:\n" + written);
}

void read_records(std::string_view input) {
  const GameSetup game = take_game(input);
  RecordReader reader(LineReader("input", std::string(input)), *game.game);
  while (std::optional<Record> record = reader.next()) {
    Warnings warnings;
    std::optional<Replay> played;
    unless_refused([&] { played = replay(*record, game, warnings); });
    if (!played) continue;
    complete_tags(*record, played->setup);
    require_to_read_back(*record, *played, game, nullptr);
    if (const RecordSyntax* sgf = writable_syntax(game.info(), "SGF"))
      require_to_read_back(*record, *played, game, sgf);
  }
}

// A position, and then moves, one to a line.
void read_positions(std::string_view input) {
  GameSetup game = take_game(input);
  const std::vector<std::string_view> lines = split(input, '\n');
  Warnings warnings;
  if (!lines.front().empty()) game.set_position(lines.front(), warnings);
  std::unique_ptr<State> state;
  unless_refused([&] { state = game.start(); });
  require(state != nullptr,
          "an accepted position is refused once written: " + game.position.value_or(""));
  for (const std::string_view text : std::span(lines).subspan(1)) {
    state->outcome();
    state->view();
    const Move move = state->parse_move(text);
    require(state->read_move(state->notate(move)).matches == std::vector{move},
            "a move does not read back");
    state->push(move);
  }
}

void read_lists(std::string_view input) {
  const GameSetup game = take_game(input);
  const InputFile file(input);
  test::KeptLog log;
  unless_refused([&] { read_suite(file.path(), game, log); });
  unless_refused([&] { read_opening_file(file.path(), game, 8, log); });
  unless_refused([&] { check_weights(file.path(), game); });
  read_move_list("input", std::string(input), game.info());
}

void read_books(std::string_view input) {
  const GameSetup game = take_game(input);
  const InputFile file(input);
  const std::unique_ptr<Book> book = open_book(file.path(), game);
  const std::unique_ptr<State> state = game.start();
  Random random(1);
  for (int ply = 0; ply < 20; ++ply) {
    if (const std::optional<Move> move = book->pick(*state, random)) state->push(*move);
  }
  book->opening_of(*state);
  if (!is_text_book(file.path())) return;
  BookMaker maker(game, {});
  BookReader(LineReader(file.path())).for_each_row(game, [&](const BookRow& row, State& end) {
    maker.add_row(row, end);
  });
  const InputFile copy(maker.as_text());
  std::optional<std::size_t> choices;
  unless_refused([&] { choices = open_book(copy.path(), game)->moves(*game.start()).size(); });
  require(choices == book->moves(*game.start()).size(),
          "this reads back differently:\n" + maker.as_text());
}

// YAML, and within it players' shorthands, clocks and seeds.
void read_configs(std::string_view input) {
  const InputFile file(input);
  const Setting root = read_yaml(file.path());
  const Setting* match = root.find("match");
  const Setting* openings = match != nullptr ? match->find("openings") : nullptr;
  if (openings != nullptr && openings->find("file") != nullptr) return;  // it could be any file
  test::KeptLog log;
  read_match(root, test::registry(), log);
}

void read_protocol(std::string_view input) {
  const std::vector<std::string_view> all = words(input);
  Assessment assessment;
  protocol::read_info(all, assessment);
  protocol::read_info(all, assessment, Protocol::usi);
  hosting::read_thinking(input, assessment);
  hosting::XboardFeatures features(true);
  features.take(input);
  for (const protocol::EngineOption& offered : features.options())
    unless_refused([&] { features.write_setting(offered.name, "1"); });
  std::string line;
  protocol::Go::read(all).write(line, Protocol::uci, Side::first);
  unless_refused([&] { protocol::read_setoption(input); });
  const protocol::EngineOption option = protocol::EngineOption::read(all);
  option.write();
  option.check(option.fallback);
}

template <void (*read)(std::string_view)>
void guarded(std::string_view input) {
  unless_refused([input] { read(input); });
}

}  // namespace

const std::map<std::string_view, Target>& targets() {
  static const std::map<std::string_view, Target> all{
      {"record", guarded<read_records>}, {"position", guarded<read_positions>},
      {"list", guarded<read_lists>},     {"book", guarded<read_books>},
      {"config", guarded<read_configs>}, {"protocol", guarded<read_protocol>}};
  return all;
}

}  // namespace ply::fuzz
