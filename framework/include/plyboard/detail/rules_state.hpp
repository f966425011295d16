#pragma once

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include <plyboard/detail/evaluation.hpp>

namespace ply::detail {

/// The legal moves whose notation or token is `text`, give or take case, spacing and marks.
MoveReading match_spelling(const State& state, std::string_view text);

/// `text` without the typography that pasting brings, and without surrounding space.
std::string plain_move_text(std::string_view text);

/// `e4` for `1. e4` or `1...e4`; all of `text` if it is not one number and then more.
std::string_view without_move_number(std::string_view text);

/// State on top of a rules type: a stack of positions, each with its moves once asked for.
template <class R>
class RulesState final : public State {
 public:
  RulesState(const Game& game, std::shared_ptr<const Options> options, std::vector<R> positions,
             std::vector<Move> history = {})
      : game_(&game),
        options_(std::move(options)),
        max_plies_(game.info().max_plies),
        positions_(std::move(positions)),
        history_(std::move(history)) {}

  /// From the start to now.
  std::span<const R> positions() const { return positions_; }

  const Game& game() const override { return *game_; }
  const Options& options() const override { return *options_; }
  std::unique_ptr<State> clone() const override {
    return std::make_unique<RulesState>(*game_, options_, positions_, history_);
  }

  Side to_move() const override { return now().to_move(); }
  bool chance_to_move() const override { return detail::chance_to_move(now()); }
  int chance_weight(Move move) const override { return detail::chance_weight(now(), move); }

  MoveSpan moves() const override {
    if (legal_.size() < positions_.size()) legal_.resize(positions_.size());
    LegalMoves& legal = legal_[history_.size()];
    if (!std::exchange(legal.known, true)) generate(legal.list);
    return legal.list;
  }

  std::optional<Outcome> outcome() const override {
    if (std::optional<Outcome> shown = now().outcome()) return shown;
    if (moves().empty()) return no_moves(now());
    if (std::optional<Outcome> repeated = outcome_by_repetition()) return repeated;
    if (history_.size() >= max_plies_) return Outcome::draw("move limit");
    return std::nullopt;
  }

  bool can_win(Side side) const override {
    if constexpr (HasCanWin<R>) return now().can_win(side);
    return true;
  }

  void push(Move move) override {
    positions_.push_back(now());
    play_or_pass(positions_.back(), move);
    history_.push_back(move);
    if (history_.size() < legal_.size()) legal_[history_.size()].known = false;
  }
  bool push_null() override {
    const bool allowed = HasPlayNull<R> && !in_check(now());
    if (allowed) push(null_move);
    return allowed;
  }
  void pop() override {
    positions_.pop_back();
    history_.pop_back();
  }
  MoveSpan history() const override { return history_; }

  std::uint64_t hash() const override { return now().hash(); }

  std::optional<int> evaluate() const override {
    if (!network_) network_ = default_network_for(*this);
    return evaluate_with(*network_);
  }
  std::optional<int> evaluate_without_network() const override { return evaluate_with(nullptr); }

  Blend count_terms([[maybe_unused]] Tally& tally) const override {
    if constexpr (HasTerms<R>) return now().count_terms(tally);
    return {};
  }

  bool prefers_own_evaluation() const override { return detail::prefers_own_evaluation(now()); }

  std::optional<FeatureSet> feature_set() const override {
    if constexpr (HasFeatureSet<R>) return now().feature_set();
    return std::nullopt;
  }
  void features([[maybe_unused]] Side viewer, [[maybe_unused]] Features& features) const override {
    if constexpr (HasFeatures<R>) now().features(viewer, features);
  }
  bool change_features([[maybe_unused]] Move move, [[maybe_unused]] Side viewer,
                       [[maybe_unused]] Features& features) const override {
    if (is_null(move)) return false;
    if constexpr (HasChangeFeatures<R>) now().change_features(move, viewer, features);
    return HasChangeFeatures<R>;
  }
  Symmetries symmetries() const override {
    if constexpr (HasSymmetries<R>) return now().symmetries();
    return {};
  }

  bool is_quiet(Move move) const override {
    return !in_check(now()) && !must_capture(now()) && (is_null(move) || !is_noisy(now(), move));
  }

  std::uint64_t perft(int depth) const override {
    if (depth <= 0) return 1;
    std::vector<MoveList> lists(depth);
    return count_leaves(now(), depth, lists.data());
  }

  std::string text() const override { return now().text(); }
  std::string standard_text() const override {
    if constexpr (HasStandardText<R>) return now().standard_text();
    return text();
  }
  std::optional<int> move_number() const override {
    if constexpr (HasMoveNumber<R>) return now().move_number();
    return std::nullopt;
  }
  std::string notate(Move move) const override { return is_null(move) ? "--" : now().notate(move); }
  std::string token(Move move) const override {
    if (is_null(move)) return "0000";
    if constexpr (HasToken<R>) return now().token(move);
    std::string spelling = now().notate(move);
    std::ranges::replace(spelling, ' ', ',');
    return spelling;
  }

  MoveReading read_move(std::string_view text) const override {
    if (const std::optional<Move> move = read_move_quickly(text)) return {{*move}};
    const std::string plain = plain_move_text(text);
    MoveReading reading;
    if constexpr (HasReadMove<R>) reading = now().read_move(plain, moves());
    if (reading.matches.empty()) reading.matches = match_spelling(*this, plain).matches;
    if (!reading.matches.empty()) return reading;
    const std::string_view bare = without_move_number(plain);
    if (bare.size() < plain.size()) return read_move(bare);
    return reading;
  }

  std::optional<Move> read_move_quickly([[maybe_unused]] std::string_view text) const override {
    if constexpr (HasQuickRead<R>) {
      if (!has_winner(now())) return now().read_move_quickly(text);
    }
    return std::nullopt;
  }

  View view() const override { return now().view(); }
  Paths paths(Move move) const override { return is_null(move) ? Paths(1) : now().paths(move); }

  std::optional<std::uint64_t> polyglot_key() const override {
    if constexpr (HasPolyglotKey<R>) return now().polyglot_key();
    return std::nullopt;
  }
  std::uint16_t polyglot_move([[maybe_unused]] Move move) const override {
    if constexpr (HasPolyglotMove<R>) return now().polyglot_move(move);
    return 0;
  }

 private:
  struct LegalMoves {
    MoveList list;
    bool known = false;
  };

  const R& now() const { return positions_.back(); }

  std::optional<int> evaluate_with(const Network* network) const {
    if (!Evaluation<R>::present && network == nullptr) return std::nullopt;
    if (!evaluation_) evaluation_ = std::make_unique<Evaluation<R>>(game_->default_weights());
    evaluation_->use(network);
    evaluation_->reset(now());
    return in_hundredths(evaluation_->evaluate(now()), params_of<R>.unit);
  }

  // A generator may ask for room for its worst case, which is too much to keep for every ply.
  void generate(MoveList& list) const {
    constexpr std::size_t modest_room = 64;
    list.clear();
    if (has_winner(now())) return;
    if (!wants_much_room_) {
      now().moves(list);
      wants_much_room_ = list.capacity() > modest_room;
      return;
    }
    scratch_.clear();
    now().moves(scratch_);
    list.commit(std::ranges::copy(scratch_, list.room_for(scratch_.size())).out);
  }

  static bool is_null(Move move) { return HasPlayNull<R> && move == null_move; }

  static void play_or_pass(R& position, Move move) {
    if constexpr (HasPlayNull<R>) {
      if (is_null(move)) return position.play_null();
    }
    position.play(move);
  }

  std::optional<Outcome> outcome_by_repetition() const {
    if constexpr (HasRepetition<R>) {
      const Repetition rule = now().repetition();
      const std::uint64_t key = now().hash();
      const int reach = std::min(rule.window, static_cast<int>(history_.size()));
      const auto times = std::count_if(positions_.end() - reach - 1, positions_.end(),
                                       [key](const R& earlier) { return earlier.hash() == key; });
      if (times >= rule.times) return rule.outcome;
    }
    return std::nullopt;
  }

  static std::uint64_t count_leaves(const R& position, int depth, MoveList* lists) {
    if (has_winner(position)) return 0;
    lists->clear();
    position.moves(*lists);
    if (depth == 1) return lists->size();
    std::uint64_t leaves = 0;
    for (const Move move : *lists) {
      R next = position;
      next.play(move);
      leaves += count_leaves(next, depth - 1, lists + 1);
    }
    return leaves;
  }

  const Game* game_;
  std::shared_ptr<const Options> options_;
  std::size_t max_plies_;
  std::vector<R> positions_;
  std::vector<Move> history_;
  mutable std::vector<LegalMoves> legal_;  // by ply; kept across pops for their storage
  mutable MoveList scratch_;
  mutable bool wants_much_room_ = false;
  mutable std::unique_ptr<Evaluation<R>> evaluation_;
  mutable std::optional<const Network*> network_;  // once it has been looked for
};

}  // namespace ply::detail
