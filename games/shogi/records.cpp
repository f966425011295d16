#include "records.hpp"

#include "csa.hpp"
#include "kif.hpp"

namespace shogi {

namespace {

/// KIF or CSA.
class LineFormat final : public ply::RecordFormat {
 public:
  struct Parts {
    std::string_view extension;
    bool (*starts_game)(std::string_view line, std::string_view title);
    bool (*is_move_line)(std::string_view line);
    ply::RecordTree (*read)(std::string_view text, std::int64_t first_line);
    std::string (*write)(const ply::RecordTree& record, const Position& start);
    std::string_view between_games{};
  };

  explicit LineFormat(const Parts& parts) : parts_(parts) {}

  std::string extension() const override { return std::string(parts_.extension); }
  Claim claim(std::string_view /*text*/) const override { return Claim::stated; }

  // The next game starts with a header after some moves, and not with a mere comment.
  std::unique_ptr<Collector> collector() const override {
    return line_collector([parts = parts_, has_moves = false,
                           has_ended = false](std::string_view line) mutable {
      const bool is_comment =
          line.starts_with('\'') ||
          (line.starts_with('#') && !line.starts_with("#KIF") && !line.starts_with("# --"));
      const bool starts_next =
          has_ended || line.starts_with("[Event ") ||
          (has_moves && !is_comment && !parts.is_move_line(line) && parts.starts_game(line, ""));
      has_moves = has_moves || parts.is_move_line(line);
      has_ended = line == "/";
      return starts_next;
    });
  }

  ply::RecordTree read(std::string_view text, std::int64_t first_line,
                       const ply::Game& /*game*/) const override {
    return parts_.read(text, first_line);
  }
  std::string write(const ply::RecordTree& record, const ply::State& start) const override {
    return parts_.write(record, read_sfen(start.text()));
  }
  std::string write_next(const ply::RecordTree& record, const ply::State& start) const override {
    return std::string(parts_.between_games) + write(record, start);
  }

 private:
  Parts parts_;
};

ply::RecordSyntax syntax_of(std::string name, const LineFormat::Parts& parts) {
  return {.name = std::move(name),
          .starts = parts.starts_game,
          .format = std::make_shared<LineFormat>(parts),
          .is_usual = false};
}

}  // namespace

ply::RecordDialect record_dialect() {
  return {.player_tags = {"Sente", "Gote"},
          .syntaxes = {syntax_of("KIF", {"kif", kif::starts_game, kif::is_move_line, kif::read,
                                         kif::write}),
                       syntax_of("CSA", {"csa", csa::starts_game, csa::is_move_line, csa::read,
                                         csa::write, "/\n"}),
                       // KIF's other extension, which promises UTF-8.
                       syntax_of("KIFU", {"kifu", kif::starts_game, kif::is_move_line, kif::read,
                                          kif::write})},
          // In PGN, `=` after a move would be a remark on the position.
          .write_move = [](const ply::State& state, Move move) { return state.token(move); },
          .encoding = "Shift_JIS"};
}

}  // namespace shogi
