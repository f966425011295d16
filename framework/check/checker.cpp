#include "check/checker.hpp"

#include <array>
#include <atomic>
#include <deque>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/exception_text.hpp"
#include "check/inspector.hpp"
#include "process/serialization.hpp"
#include "process/shared_memory.hpp"

namespace ply {

namespace {

constexpr std::chrono::seconds longest_call(5);
constexpr int positions_in_full = 500;
constexpr int most_crashes = 20;

template <std::size_t capacity>
struct FixedText {
  std::size_t size;
  std::array<char, capacity> bytes;

  void append(std::string_view text) { size += text.copy(bytes.data() + size, capacity - size); }
  void assign(std::string_view text) { size = 0, append(text); }
  std::string_view view() const { return {bytes.data(), std::min(size, capacity)}; }
};

/// Shared with the helper process, and so still readable after it has crashed. It starts as zeros.
struct Notes {
  std::atomic<std::uint64_t> calls;
  std::int64_t next_trial;  // 0 is the first plies in full, and the rest are random games
  std::int64_t positions;
  bool is_concluding;  // from all the games together
  bool finished;
  FixedText<1000> refusal;
  FixedText<1000> calling;
  FixedText<1 << 20> line;  // each whole turn has a space after it
  std::size_t line_plies;

  FixedText<40> check;  // empty until there is a mistake
  FixedText<4000> detail;
  FixedText<1 << 20> failing_line;
  std::size_t failing_plies;

  bool could_improve(std::size_t plies) const { return check.size == 0 || plies < failing_plies; }

  void found(const Mistake& mistake) {
    if (!could_improve(line_plies)) return;
    check.assign(mistake.check);
    detail.assign(mistake.detail);
    const std::size_t whole_turns = line.view().rfind(' ') + 1;
    if (whole_turns < line.size)
      detail.append(" (in a turn that began " + quote(line.view().substr(whole_turns)) + ')');
    failing_line.assign(line.view().substr(0, whole_turns));
    failing_plies = line_plies;
  }
};

/// The helper's work.
class Explorer {
 public:
  Explorer(const GameSetup& game, const Searchers& searchers, Notes& notes)
      : game_(game,
              [&notes](std::string_view member) {
                notes.calling.assign(member);
                ++notes.calls;
              }),
        notes_(notes),
        inspector_(game_, searchers) {}

  void run(std::int64_t games, std::uint64_t seed) {
    while (notes_.next_trial <= games) {
      const std::int64_t trial = notes_.next_trial++;
      guarded([&] { trial == 0 ? explore_in_full() : play_at_random(Random(mix(seed, trial))); });
    }
    if (notes_.check.size == 0) guarded([&] { conclude(Random(seed)); });
  }

 private:
  void guarded(const std::function<void()>& work) {
    try {
      work();
    } catch (...) {
      notes_.found({"crash", fmt::format("{} threw an exception: {}", notes_.calling.view(),
                                         current_exception_text())});
    }
  }

  void conclude(Random random) {
    notes_.line.size = notes_.line_plies = 0;
    notes_.is_concluding = true;
    if (const MaybeMistake mistake = inspector_.conclude(random)) notes_.found(*mistake);
  }

  void explore_in_full() {
    std::deque<std::vector<Move>> lines(1);
    for (int queued = 1; !lines.empty(); lines.pop_front()) {
      restart();
      for (const Move move : lines.front()) advance(move);
      if (!is_sound()) return;
      for (const Move move : state_->outcome() ? MoveSpan{} : state_->moves()) {
        if (++queued <= positions_in_full) lines.emplace_back(lines.front()).push_back(move);
      }
    }
  }

  void play_at_random(Random random) {
    restart();
    while (is_sound() && !state_->outcome()) advance(state_->random_move(random));
  }

  void restart() {
    notes_.line.size = notes_.line_plies = 0;
    notes_.calling.assign("start()");
    state_ = game_.start();
    inspector_.follow(*state_);
  }

  void advance(Move move) {
    notes_.line.append(state_->token(move));
    state_->push(move);
    if (!game_.is_mid_turn(*state_)) notes_.line.append(" "), ++notes_.line_plies;
    inspector_.follow(*state_);
  }

  // Nothing is gained by looking as deep as a mistake that is already known.
  bool is_sound() {
    if (!notes_.could_improve(notes_.line_plies)) return false;
    ++notes_.positions;
    const MaybeMistake mistake = inspector_.inspect(*state_);
    if (mistake) notes_.found(*mistake);
    return !mistake;
  }

  CheckedGame game_;
  Notes& notes_;
  Inspector inspector_;
  std::unique_ptr<State> state_;
};

/// Waits for the helper to end or hang, and returns whether it is worth starting again.
bool watch(Helper& helper, Notes& notes) {
  bool hung = false;
  while (!hung && !helper.channel().is_closed()) {
    const std::uint64_t calls = notes.calls;
    helper.channel().receive_within(longest_call);
    hung = !helper.channel().is_closed() && notes.calls == calls;
  }
  const std::string ending = helper.end();
  if (notes.finished) return false;
  notes.found(hung
                  ? Mistake{"hang", fmt::format("{} has not returned after {} s",
                                                notes.calling.view(), longest_call.count())}
                  : Mistake{"crash", fmt::format("{} crashed ({})", notes.calling.view(), ending)});
  return !hung;
}

}  // namespace

void explore_game(Channel& parent, const std::function<GameSetup()>& prepare,
                  const Searchers& searchers) {
  SharedMemory::Id id{};
  std::int64_t games = 0;
  std::uint64_t seed = 0;
  unpack(parent.receive().value(), id, games, seed);
  const SharedMemory memory(id);
  auto& notes = memory.as<Notes>();
  notes.calling.assign("start()");
  try {
    const GameSetup game = prepare();
    Explorer(game, searchers, notes).run(games, seed);
  } catch (const InputError& error) {
    notes.refusal.assign(error.what());
  } catch (...) {
    notes.found({"crash", "start() threw an exception: " + current_exception_text()});
  }
  notes.finished = true;
}

CheckReport check_game(const std::function<std::unique_ptr<Helper>()>& start_helper,
                       std::int64_t games, std::uint64_t seed) {
  const SharedMemory memory(sizeof(Notes));
  Notes* const notes = &memory.as<Notes>();
  for (int crashes = 0; crashes < most_crashes; ++crashes) {
    const std::unique_ptr<Helper> helper = start_helper();
    helper->channel().send(pack(memory.id(), games, seed));
    if (!watch(*helper, *notes)) break;
  }
  if (notes->refusal.size > 0) throw InputError(std::string(notes->refusal.view()));

  CheckReport report{.games = std::max<std::int64_t>(notes->next_trial - 1, 0),
                     .positions = notes->positions};
  if (notes->check.size == 0) return report;
  report.mistake = {std::string(notes->check.view()), std::string(notes->detail.view())};
  report.is_general = notes->is_concluding;
  for (const std::string_view token : words(notes->failing_line.view()))
    report.line.emplace_back(token);
  return report;
}

}  // namespace ply
