// A small race that has what the shipped games lack: weighted chance, extra turns, wins of two
// points, an incremental evaluator, and a view with dice, points and trays.
//
// The mover rolls 1, 2 or 3, and then runs that far or drags the opponent back that far. A 3
// earns another turn. The first home wins, and wins double if the other is still at the start.

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <plyboard/game.hpp>

namespace {

using ply::Move;
using ply::Side;

class DiceRace {
 public:
  static DiceRace start(const ply::Options& options) {
    return DiceRace(static_cast<int>(options.integer("length")));
  }

  // "4 2 a 3": the two runners' steps, the mover, and the roll or 0 before it.
  static DiceRace parse(std::string_view text, const ply::Options& options) {
    DiceRace race = start(options);
    const auto fields = ply::words(text);
    if (fields.size() != 4 || (fields[2] != "a" && fields[2] != "b")) {
      throw ply::InputError("write both runners, the mover and the roll, such as '4 2 a 3'");
    }
    race.steps_ = {read_number(fields[0], race.length_), read_number(fields[1], race.length_)};
    race.mover_ = fields[2] == "a" ? Side::first : Side::second;
    race.roll_ = read_number(fields[3], highest_roll);
    return race;
  }

  std::string text() const {
    return fmt::format("{} {} {} {}", steps_.first, steps_.second,
                       mover_ == Side::first ? 'a' : 'b', roll_);
  }

  Side to_move() const { return mover_; }
  bool chance_to_move() const { return roll_ == 0; }
  int chance_weight(Move roll) const { return highest_roll + 1 - static_cast<int>(roll.bits); }

  void moves(ply::MoveList& list) const {
    if (chance_to_move()) {
      for (unsigned roll = 1; roll <= highest_roll; ++roll) list.add({roll});
      return;
    }
    list.add(run);
    if (steps_[opponent(mover_)] >= roll_) list.add(drag);
  }

  void play(Move move) {
    if (chance_to_move()) {
      roll_ = static_cast<int>(move.bits);
      return;
    }
    steps_[runner_of(move)] = landing_of(move);
    if (std::exchange(roll_, 0) != highest_roll) mover_ = opponent(mover_);
  }

  std::optional<ply::Outcome> outcome() const {
    for (const Side side : ply::both_sides) {
      if (steps_[side] == length_) {
        return ply::Outcome::win(side, "first home", steps_[opponent(side)] == 0 ? 2 : 1);
      }
    }
    return std::nullopt;
  }

  std::uint64_t hash() const {
    return ply::mix(ply::mix(steps_.first, steps_.second), roll_ * 2 + static_cast<int>(mover_));
  }

  std::string notate(Move move) const {
    if (chance_to_move()) return std::to_string(move.bits);
    return move == run ? "run" : "drag";
  }

  ply::View view() const {
    ply::View view;
    for (const Side side : ply::both_sides) {
      for (int step = 0; step <= length_; ++step) view.cells.push_back(cell(side, step));
    }
    if (!chance_to_move()) view.dice = {roll_};
    return view;
  }

  ply::Paths paths(Move move) const {
    if (chance_to_move()) return {ply::Path{}};
    const Side runner = runner_of(move);
    const int lane = static_cast<int>(runner) * (length_ + 1);
    return {{.cells = {lane + steps_[runner], lane + landing_of(move)}}};
  }

  static constexpr ply::SearchParams search_params{.max_points = 2};

  /// Never looks at the steps after reset(), so that a missed push or pop changes the value.
  class Evaluator {
   public:
    Evaluator() { leads_.reserve(256); }

    void reset(const DiceRace& root) { leads_.assign(1, root.lead()); }
    void push(const DiceRace& before, Move /*move*/, const DiceRace& after) {
      leads_.push_back(leads_.back() + after.lead() - before.lead());
    }
    void pop() { leads_.pop_back(); }
    int evaluate(const DiceRace& race) const {
      return (race.mover_ == Side::first ? leads_.back() : -leads_.back()) * 100 / race.length_;
    }

   private:
    std::vector<int> leads_;
  };

 private:
  static constexpr int highest_roll = 3;
  static constexpr Move run{10};
  static constexpr Move drag{11};

  explicit DiceRace(int length) : length_(length) {}

  static int read_number(std::string_view text, int most) {
    const auto number = ply::parse_integer(text);
    if (!number || *number < 0 || *number > most) {
      throw ply::InputError(fmt::format("{} is not a number from 0 to {}", ply::quote(text), most));
    }
    return static_cast<int>(*number);
  }

  int lead() const { return steps_.first - steps_.second; }
  Side runner_of(Move move) const { return move == run ? mover_ : opponent(mover_); }
  int landing_of(Move move) const {
    return std::min(length_, steps_[runner_of(move)] + (move == run ? roll_ : -roll_));
  }

  ply::Cell cell(Side side, int step) const {
    const bool first = side == Side::first;
    const ply::Shape point = first ? ply::Shape::point_up : ply::Shape::point_down;
    ply::Cell drawn{.name = fmt::format("{}{}", first ? 'a' : 'b', step),
                    .x = static_cast<double>(step),
                    .y = first ? 2.0 * ply::point_length : 0.0,
                    .shape = step == length_ ? ply::Shape::tray : point,
                    .shade = step % 2 == 0 ? ply::Shade::light : ply::Shade::dark};
    if (steps_[side] == step) drawn.piece = {side, "runner", first ? "A" : "B"};
    return drawn;
  }

  int length_;
  ply::PerSide<int> steps_;
  Side mover_ = Side::first;
  int roll_ = 0;
};

}  // namespace

PLYBOARD_GAME(DiceRace, .name = "dicerace", .help = "A short race with a loaded die",
              .how_to_move = "Type run to go forward, or drag to pull the opponent back.",
              .options = {{.name = "length",
                           .kind = ply::OptionKind::integer,
                           .help = "steps from the start to home",
                           .fallback = "8",
                           .min = 2,
                           .max = 20}})
