// Marks on a row of cells, after one roll of a die. Sound as it stands; the option `fault` puts in
// one of the mistakes that `plyboard check` must find, most of them only some plies into the game.
// It has no evaluation, and its network.txt is for `fault=trained` alone, which is also sound.

#include <bit>
#include <csignal>
#include <thread>

#include <plyboard/abilities/joint_features.hpp>
#include <plyboard/abilities/threats.hpp>
#include <plyboard/game.hpp>

namespace {

class Faulty : public ply::WithAbilities<ply::ability::JointFeatures, ply::ability::Threats> {
 public:
  static Faulty start(const ply::Options& options) {
    Faulty game;
    game.fault_ = options.text("fault");
    if (game.fault_ == "start") std::raise(SIGSEGV);
    return game;
  }

  static Faulty parse(std::string_view text, const ply::Options& options) {
    const auto fields = ply::words(text);
    if (fields.size() != 2) throw ply::InputError("write the marks and the roll");
    Faulty game = start(options);
    game.marks_ = ply::parse_integer(fields[0]).value_or(0);
    game.roll_ = ply::parse_integer(fields[1]).value_or(0);
    if (game.has("text")) game.marks_ &= ~1U;
    return game;
  }

  std::string text() const { return std::to_string(marks_) + ' ' + std::to_string(roll_); }
  ply::Side to_move() const { return marked() % 2 == 0 ? ply::Side::first : ply::Side::second; }
  bool chance_to_move() const { return roll_ == 0; }
  int chance_weight(ply::Move move) const { return fault_ == "weight" && move.bits == 2 ? 0 : 1; }

  void moves(ply::MoveList& list) const {
    if (has("crash")) std::raise(SIGSEGV);
    if (has("throw")) throw std::out_of_range("off the board");
    while (has("hang")) std::this_thread::sleep_for(std::chrono::seconds(1));
    for (unsigned cell = 1; cell <= (chance_to_move() ? 2 : cells); ++cell) {
      if (!is_marked(cell) || fault_ == "endless") list.add({cell});
    }
    if (has("twice")) list.add(list[0]);
    if (has("synonym")) list.add({list[0].bits + synonym});
  }

  void play(ply::Move move) {
    last_ = move.bits % synonym;
    if (chance_to_move()) {
      roll_ = last_;
    } else {
      marks_ ^= 1U << (last_ - 1);
    }
  }

  std::optional<ply::Outcome> outcome() const {
    if (marked() == cells - 1 && fault_ != "endless") return ply::Outcome::draw("one cell is left");
    return std::nullopt;
  }

  std::uint64_t hash() const {
    return ply::mix(marks_, has("blind") ? 1 : has("path-hash") ? roll_ + 8 * last_ : roll_);
  }

  std::string notate(ply::Move move) const {
    return has("notation") ? "m" : "m" + std::to_string(move.bits);
  }
  std::string token(ply::Move move) const {
    return (has("token") ? "t " : "t") + std::to_string(move.bits);
  }

  ply::MoveReading read_move(std::string_view /*text*/, ply::MoveSpan legal) const {
    return has("misread") ? ply::MoveReading{{legal.front()}} : ply::MoveReading{};
  }

  ply::Paths paths(ply::Move move) const {
    if (has("pathless") && move.bits == 1) return {};
    return {{.cells = {static_cast<int>(move.bits) - (has("off-view") ? 0 : 1)}}};
  }

  ply::View view() const {
    ply::View view = ply::View::grid(cells, 1);
    for (unsigned cell = 1; cell <= cells; ++cell) {
      if (is_marked(cell)) view.cells[cell - 1].piece = {std::nullopt, "mark", "X"};
    }
    if (!chance_to_move()) view.dice = {static_cast<int>(roll_)};
    return view;
  }

  ply::FeatureSet feature_set() const { return {fault_ == "feature-name" ? "" : "marks", size}; }

  void features(ply::Side viewer, ply::Features& features) const {
    features.add_bits(0, marks_ | 1U << (cells + roll_));
    if (viewer == ply::Side::first) features.add(size - 1);
    if (fault_ == "feature-range") features.add(size);
  }

  void joint_features(ply::PerSide<ply::Features>& seen_by) const {
    features(ply::Side::first, seen_by.first);
    features(has("feature-joint") ? ply::Side::first : ply::Side::second, seen_by.second);
  }

  std::uint64_t threats() const { return marks_; }
  ply::Exposure exposure(ply::Move /*move*/, std::uint64_t threats) const {
    return {has("exposure") ? -4 : static_cast<int>(threats & 3), 0};
  }

  void change_features(ply::Move move, ply::Side /*viewer*/, ply::Features& features) const {
    const auto number = static_cast<int>(move.bits % synonym);
    if (chance_to_move()) {
      features.remove(cells);
      features.add(cells + number);
    } else if (is_marked(number) || has("feature-change")) {
      features.remove(number - 1);
    } else {
      features.add(number - 1);
    }
  }

  ply::Symmetries symmetries() const {
    return {{6, 5, 4, 3, 2, 1, fault_ == "symmetry" ? 1 : 0, 7, 8, 9, 10}};
  }

 private:
  static constexpr int cells = 7;
  static constexpr int size = cells + 4;  // of its features: marks, roll, and who is looking
  static constexpr unsigned synonym = 16;

  int marked() const { return std::popcount(marks_); }
  bool is_marked(unsigned cell) const { return (marks_ >> (cell - 1) & 1) != 0; }
  bool has(std::string_view fault) const { return marked() >= 4 && fault_ == fault; }

  std::string fault_;
  unsigned marks_ = 0;
  unsigned roll_ = 0;
  unsigned last_ = 0;
};

}  // namespace

PLYBOARD_GAME(Faulty, .name = "faulty", .help = "Broken on request",
              .options = {{.name = "fault", .help = "the mistake to make", .fallback = "none"}},
              .max_plies = 100)
