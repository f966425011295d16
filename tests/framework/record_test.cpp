// Seeded round trips through the record writer and reader, and the fuzzers' targets on their seeds.

#include <fstream>
#include <set>
#include <sstream>

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"
#include "fuzz/targets.hpp"
#include "record/move_tree.hpp"
#include "record/reader.hpp"
#include "record/replay.hpp"
#include "support/samples.hpp"

namespace ply::test {
namespace {

template <class Property>
void expect_always(const Property& property) {
  const rc::detail::TestResult result = rc::detail::checkTestable(
      property, rc::detail::TestMetadata{},
      rc::detail::TestParams{
          .seed = 1, .maxSuccess = effort(200, 30), .maxSize = 60, .maxDiscardRatio = 10});
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << report.str();
}

/// Mostly of the characters that mean something in a record.
std::string awkward_text() {
  const std::vector<std::string> pieces{"\"", "\\", "[",  "]",  "{", "}",    "(",         ")",
                                        ";",  "%",  "\n", "\r", " ", "\t",   "$1",        "1-0",
                                        "1.", "*",  "é",  "“",  "”", "\xff", "[Event \"", "word"};
  std::string text;
  for (const std::string& piece :
       *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces)))
    text += piece;
  return text;
}

Record only_game_in(const std::string& text) {
  RecordReader reader(LineReader("test", text));
  const std::optional<Record> record = reader.next();
  RC_ASSERT(record && !record->flaw && !reader.next());
  return *record;
}

std::vector<Note> random_notes(Random& random) {
  std::vector<Note> notes;
  if (random.below(4) == 0)
    notes.push_back({Note::Kind::glyph, '$' + std::to_string(random.below(200))});
  if (random.below(4) == 0)
    notes.push_back({.text = "[%clk 0:04:58.7] a (long) remark; it has 1-0 and [brackets] in it"});
  if (random.below(9) == 0) notes.push_back({Note::Kind::line_comment, "a } brace"});
  return notes;
}

std::vector<RecordMove> random_line(State& state, MoveNumber count, Random& random, int nesting) {
  const std::size_t length = state.history().size();
  std::vector<RecordMove> moves;
  for (std::uint64_t left = 1 + random.below(nesting == 0 ? 60 : 5);
       left > 0 && !state.moves().empty(); --left) {
    RecordMove entry{.notes = random_notes(random)};
    while (nesting < 3 && random.below(6) == 0)
      entry.variations.push_back({{}, random_line(state, count, random, nesting + 1), {}});
    const Move move = state.random_move(random);
    count = next_number(state, count);
    entry.text = recorded_move(state, move);
    entry.side = count.side;
    entry.number = count.number;
    moves.push_back(entry);
    state.push(move);
  }
  while (state.history().size() > length) state.pop();
  return moves;
}

TEST(Records, KeepAnyNameWhole) {
  expect_always([] {
    const std::string name = awkward_text();
    const Record read = only_game_in(write_record(
        {.tags = {{"Event", name}, {"White", name}}, .moves = {{.text = "e4", .number = 1}}}));
    RC_ASSERT(read.tags.size() == 2U && read.moves.size() == 1U);
    RC_ASSERT(read.find("White")->value == printable(name));
  });
}

TEST(Records, AreNotBrokenByAnyComment) {
  expect_always([] {
    const std::string comment = awkward_text();
    const Record read = only_game_in(write_record(
        {.tags = {{"Event", "?"}},
         .moves = {{.text = "e4", .notes = {{.text = comment}}, .number = 1}, {.text = "e5"}},
         .result = "0-1"}));
    RC_ASSERT(read.moves.size() == 2U && read.result == "0-1");
    std::string expected = printable(comment);
    std::ranges::replace(expected, '}', ')');
    RC_ASSERT(words(read.moves[0].notes.at(0).text) == words(expected));
  });
}

TEST(Records, OfEveryGameSurviveARoundTripWithVariationsAndNotes) {
  expect_always([] {
    const GameSetup setup = setup_of(*rc::gen::element<std::string>(
        "chess", "checkers", "backgammon", "connect4", "othello", "tictactoe", "kalah", "hex"));
    Random random(*rc::gen::arbitrary<std::uint64_t>());
    const std::unique_ptr<State> state = setup.start();
    Record record = begin_record(setup, *state);
    record.moves = random_line(*state, {}, random, 0);
    const std::string text = write_record(record);

    Record read = only_game_in(text);
    Warnings warnings;
    RC_ASSERT(replay(read, setup, warnings).state->history().size() == record.moves.size());
    RC_ASSERT(warnings == Warnings{});
    RC_ASSERT(write_record(read) == text);
  });
}

/// Each move and each note, after the moves that lead to it.
void collect_lines(const std::vector<RecordMove>& moves, std::string path,
                   std::set<std::string>& found) {
  for (const RecordMove& move : moves) {
    for (const Variation& variation : move.variations) collect_lines(variation.moves, path, found);
    path += ' ' + move.text;
    found.insert(path);
    for (const Note& note : move.notes) found.insert(path + ": " + note.text);
  }
}

TEST(MoveTrees, LoseNoLineOrNoteWhereverTheGameIsMadeToEnd) {
  expect_always([] {
    const GameSetup setup =
        setup_of(*rc::gen::element<std::string>("chess", "backgammon", "tictactoe"));
    Random random(*rc::gen::arbitrary<std::uint64_t>());
    Record record = begin_record(setup, *setup.start());
    record.moves = random_line(*setup.start(), {}, random, 0);
    std::set<std::string> before;
    collect_lines(record.moves, "", before);

    MoveTree tree(record);
    int end = MoveTree::root;
    std::size_t plies = 0;
    do {
      end = tree[end].children[random.below(tree[end].children.size())];
      tree.put_first(end);
      ++plies;
    } while (!tree[end].children.empty() && random.below(10) > 0);
    tree.set_end(end);
    tree.write_to(record);

    Record read = only_game_in(write_record(record));
    Warnings warnings;
    RC_ASSERT(replay(read, setup, warnings).state->history().size() == plies);
    RC_ASSERT(warnings == Warnings{});
    std::set<std::string> after;
    collect_lines(read.moves, "", after);
    RC_ASSERT(after == before);
  });
}

TEST(FuzzTargets, SurviveTheirSeedsAndSeededChangesToThem) {
  for (const auto& [name, target] : fuzz::targets()) {
    int seeds = 0;
    for (const auto& file :
         std::filesystem::directory_iterator(std::filesystem::path(TEST_DATA_DIR "/fuzz") / name)) {
      std::ifstream stream(file.path(), std::ios::binary);
      const std::string seed(std::istreambuf_iterator<char>(stream), {});
      EXPECT_NO_THROW(target(seed)) << file.path();
      Random random(1);
      for (int round = 0; round < effort(200, 20); ++round) {
        std::string changed = seed;
        changed.replace(random.below(seed.size()), random.below(4),
                        seed.substr(random.below(seed.size()), random.below(6)));
        EXPECT_NO_THROW(target(changed)) << changed;
      }
      ++seeds;
    }
    EXPECT_GT(seeds, 0) << name;
  }
}

}  // namespace
}  // namespace ply::test
