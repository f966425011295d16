// With hints for the solver. Each side in turn takes a coin from either end of a row, and the
// richer wins. Sound as it stands; the option `fault` puts in a mistake that `plyboard check` must
// find.

#include <numeric>

#include <fmt/format.h>
#include <plyboard/abilities/margin_hints.hpp>
#include <plyboard/game.hpp>

namespace {

constexpr std::array coins{3, 9, 1, 2, 7, 4, 8, 5};
constexpr ply::Move left{0};
constexpr ply::Move right{1};

class Coins : public ply::WithAbilities<ply::ability::Margin, ply::ability::MarginHints> {
 public:
  static Coins start(const ply::Options& options) { return parse("0 8 0", options); }

  // Where the row begins and ends, and the first side's lead.
  static Coins parse(std::string_view text, const ply::Options& options) {
    std::vector<int> numbers;
    for (const std::string_view word : ply::words(text))
      numbers.push_back(static_cast<int>(ply::parse_integer(word).value_or(-1)));
    if (numbers.size() != 3 || numbers[0] < 0 || numbers[0] > numbers[1] ||
        numbers[1] > std::ssize(coins))
      throw ply::InputError("write the two ends and the lead, such as '0 8 0'");
    Coins row;
    row.begin_ = numbers[0];
    row.end_ = numbers[1];
    row.lead_ = numbers[2];
    row.bounds_are_tight_ = options.text("fault") == "bounds";
    row.drops_a_move_ = options.text("fault") == "order";
    return row;
  }

  std::string text() const { return fmt::format("{} {} {}", begin_, end_, lead_); }
  std::uint64_t hash() const { return ply::mix(ply::mix(begin_, end_), lead_); }
  ply::Side to_move() const { return moves_left() % 2 == 0 ? ply::Side::first : ply::Side::second; }

  void moves(ply::MoveList& list) const {
    list.add(left);
    if (moves_left() > 1) list.add(right);
  }
  void play(ply::Move move) {
    const int sign = mover_sign();
    lead_ += sign * coins.at(move == left ? begin_++ : --end_);
  }
  std::string notate(ply::Move move) const { return move == left ? "left" : "right"; }

  ply::View view() const {
    ply::View view;
    for (int at = 0; at < std::ssize(coins); ++at) {
      view.cells.push_back({.name = fmt::format("a{}", at + 1), .x = static_cast<double>(at)});
      if (at >= begin_ && at < end_)
        view.cells.back().piece = {std::nullopt, "coin", std::to_string(coins.at(at))};
    }
    return view;
  }
  ply::Paths paths(ply::Move move) const { return {{.cells = {move == left ? begin_ : end_ - 1}}}; }

  std::optional<ply::Outcome> outcome() const {
    if (moves_left() > 0) return std::nullopt;
    if (lead_ == 0) return ply::Outcome::draw("equal sums");
    return ply::Outcome::win(lead_ > 0 ? ply::Side::first : ply::Side::second, "the larger sum");
  }
  ply::PerSide<double> scores() const { return {static_cast<double>(lead_), 0}; }

  int moves_left() const { return end_ - begin_; }
  void ordered_moves(ply::MoveList& list) const {
    if (moves_left() > 0) list.add(left);
    if (moves_left() > 1 && !drops_a_move_) list.add(right);
  }
  int promise() const { return 100 * mover_sign() * lead_; }
  ply::MarginBounds margin_bounds(int /*wanted*/) const {
    const int rest = std::accumulate(coins.begin() + begin_, coins.begin() + end_, 0);
    const int lead = mover_sign() * lead_;
    return {lead - rest, lead + (bounds_are_tight_ ? 0 : rest)};
  }

 private:
  int mover_sign() const { return to_move() == ply::Side::first ? 1 : -1; }

  int begin_ = 0;
  int end_ = 0;
  int lead_ = 0;
  bool bounds_are_tight_ = false;
  bool drops_a_move_ = false;
};

}  // namespace

PLYBOARD_GAME(Coins, .name = "faulty_coins", .help = "A row of coins, broken on request",
              .options = {{.name = "fault", .help = "the mistake to make", .fallback = "none"}})
