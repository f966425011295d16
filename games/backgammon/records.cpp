#include "records.hpp"

#include <plyboard/game/sgf_tree.hpp>
#include <plyboard/game/state.hpp>

#include "gnu_id.hpp"
#include "gnu_sgf.hpp"
#include "mat.hpp"
#include "position_text.hpp"
#include "xgid.hpp"

namespace backgammon {

namespace {

class MatFormat final : public ply::RecordFormat {
 public:
  std::string extension() const override { return "mat"; }
  std::unique_ptr<Collector> collector() const override { return mat::match_collector(); }
  Claim claim(std::string_view /*text*/) const override { return Claim::stated; }
  ply::RecordTree read(std::string_view text, std::int64_t first_line,
                       const ply::Game& game) const override {
    return read_all(text, first_line, game).front();
  }
  std::vector<ply::RecordTree> read_all(std::string_view text, std::int64_t first_line,
                                        const ply::Game& /*game*/) const override {
    return mat::read_match(text, first_line);
  }
  std::string write(const ply::RecordTree& record, const ply::State& start) const override {
    return mat::write_match(record, start, false);
  }
  std::string write_next(const ply::RecordTree& record, const ply::State& start) const override {
    return mat::write_match(record, start, true);
  }
};

class SgfFormat final : public ply::RecordFormat {
 public:
  std::string extension() const override { return "sgf"; }
  std::unique_ptr<Collector> collector() const override { return ply::sgf::make_collector(); }
  Claim claim(std::string_view text) const override {
    const ply::sgf::Node root = ply::sgf::parse_root(text);
    const ply::sgf::Property* number = root.find("GM");
    return number != nullptr && number->simple_text() == gnu_sgf::game_number ? Claim::stated
                                                                              : Claim::none;
  }
  ply::RecordTree read(std::string_view text, std::int64_t first_line,
                       const ply::Game& /*game*/) const override {
    return gnu_sgf::read_game(text, first_line);
  }
  std::string write(const ply::RecordTree& record, const ply::State& start) const override {
    return gnu_sgf::write_games(record, start);
  }
};

bool starts_sgf(std::string_view line, std::string_view /*title*/) {
  return ply::sgf::starts_game(line);
}

/// The marks of a play's notation mean other things in PGN.
std::string write_move(const ply::State& state, Move move) { return state.token(move); }

ply::KeyValues options_of_position(std::string_view text) {
  if (!gives_stakes(text)) return {};
  const Stakes stakes = read_position(text).stakes;
  return {{"cube", stakes.has_cube ? "true" : "false"},
          {"match", std::to_string(stakes.length)},
          {"jacoby", stakes.jacoby ? "true" : "false"}};
}

ply::KeyValues position_ids(const ply::State& state) {
  const Position position = read_position(state.text());
  return {{"gnubgid", write_position_id(position.board) + ':' + write_match_id(position)},
          {"xgid", write_xgid(position)}};
}

}  // namespace

ply::RecordDialect record_dialect() {
  return {.syntaxes = {{.name = "Jellyfish's .mat",
                        .starts = mat::starts_match,
                        .format = std::make_shared<MatFormat>(),
                        .is_usual = false},
                       {.name = "SGF",
                        .starts = starts_sgf,
                        .format = std::make_shared<SgfFormat>(),
                        .is_usual = false}},
          .write_move = write_move,
          .options_of_position = options_of_position,
          .position_ids = position_ids};
}

}  // namespace backgammon
