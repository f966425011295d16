#include "record/book.hpp"

#include <algorithm>
#include <unordered_map>

#include "record/book_text.hpp"
#include "record/polyglot.hpp"

namespace ply {

namespace {

/// A book from rows of text, held in memory.
class RowBook final : public Book {
 public:
  void add(const BookRow& row, State& state) {
    if (!row.name.name.empty()) names_.try_emplace(state.hash(), row.name);
    unwind(row, state, [this](const State& before, Move move, std::uint64_t weight) {
      std::vector<BookMove>& known = moves_[before.hash()];
      const auto found = std::ranges::find(known, move, &BookMove::move);
      (found == known.end() ? known.emplace_back(BookMove{move}) : *found).weight += weight;
    });
  }

  const OpeningName* name_of(const State& state) const override {
    const auto found = names_.find(state.hash());
    return found == names_.end() ? nullptr : &found->second;
  }

 private:
  std::vector<BookMove> entries(const State& state) const override {
    const auto found = moves_.find(state.hash());
    return found == moves_.end() ? std::vector<BookMove>{} : found->second;
  }

  std::unordered_map<std::uint64_t, std::vector<BookMove>> moves_;
  std::unordered_map<std::uint64_t, OpeningName> names_;
};

}  // namespace

std::vector<BookMove> Book::moves(const State& state) const {
  std::vector<BookMove> found = entries(state);
  std::erase_if(found, [&](const BookMove& entry) {
    return entry.weight == 0 || std::ranges::count(state.moves(), entry.move) == 0;
  });
  std::ranges::stable_sort(found, std::greater{}, &BookMove::weight);
  return found;
}

std::optional<Move> Book::pick(const State& state, Random& random) const {
  const std::vector<BookMove> choices = moves(state);
  if (choices.empty()) return std::nullopt;
  std::uint64_t total = 0;
  for (const BookMove& choice : choices) total += choice.weight;
  std::uint64_t drawn = random.below(total);
  for (const BookMove& choice : choices) {
    if (drawn < choice.weight) return choice.move;
    drawn -= choice.weight;
  }
  return std::nullopt;
}

const OpeningName* Book::opening_of(const State& state) const {
  const std::unique_ptr<State> past = state.clone();
  while (name_of(*past) == nullptr && !past->history().empty()) past->pop();
  return name_of(*past);
}

OptionSpec book_option(std::string help) {
  return {.name = "book",
          .kind = OptionKind::path,
          .help = std::move(help),
          .choices = {"default", "none"}};
}

std::unique_ptr<Book> open_book(const std::string& choice, const GameSetup& game) {
  auto book = std::make_unique<RowBook>();
  const bool built_in = choice == "default";
  if (choice == "none" || (built_in && game.info().book.empty())) return book;
  if (!built_in && !is_text_book(choice)) return open_polyglot_book(choice, game);
  BookReader reader(built_in ? LineReader("the default book", std::string(game.info().book))
                             : LineReader(choice));
  if (built_in && differing_rule(reader.setup(*game.game).options, game.options)) return book;
  reader.for_each_row(game, [&](const BookRow& row, State& state) { book->add(row, state); });
  return book;
}

}  // namespace ply
