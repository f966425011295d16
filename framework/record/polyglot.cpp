#include "record/polyglot.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include <plyboard/base/error.hpp>

#include "base/descriptor.hpp"
#include "base/unicode.hpp"

namespace ply {

namespace {

constexpr std::int64_t entry_bytes = 16;

class PolyglotBook final : public Book {
 public:
  explicit PolyglotBook(const std::filesystem::path& path)
      : file_(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)),
        bytes_(::lseek(file_.get(), 0, SEEK_END)) {}

  // No text has a zero byte, and any book's unused fields do.
  bool is_sound() const {
    if (bytes_ <= 0 || bytes_ % entry_bytes != 0) return false;
    constexpr std::int64_t samples = 256;
    bool has_zero = false;
    std::uint64_t last = 0;
    for (std::int64_t index = 0; index < size();
         index += std::max<std::int64_t>(size() / samples, 1)) {
      const Entry entry = at(index);
      if (std::exchange(last, entry.key) > entry.key) return false;
      has_zero = has_zero || entry.has_zero;
    }
    return has_zero;
  }

 private:
  struct Entry {
    std::uint64_t key;
    std::uint64_t move;
    std::uint64_t weight;
    bool has_zero;
  };

  std::int64_t size() const { return bytes_ / entry_bytes; }

  Entry at(std::int64_t index) const {
    std::array<unsigned char, entry_bytes> bytes{};
    if (::pread(file_.get(), bytes.data(), bytes.size(), index * entry_bytes) != entry_bytes)
      return {};
    const auto number = [&bytes](int first, int count) {
      std::uint64_t value = 0;
      for (const unsigned char byte : std::span(bytes).subspan(first, count))
        value = value << 8 | byte;
      return value;
    };
    return {number(0, 8), number(8, 2), number(10, 2), std::ranges::count(bytes, 0) > 0};
  }

  std::vector<BookMove> entries(const State& state) const override {
    const std::uint64_t key = state.polyglot_key().value_or(0);
    std::int64_t low = 0;
    for (std::int64_t high = size(); low < high;) {
      const std::int64_t middle = (low + high) / 2;
      if (at(middle).key < key) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    std::vector<BookMove> found;
    for (; low < size() && at(low).key == key; ++low) {
      const Entry entry = at(low);
      for (const Move move : state.moves()) {
        if (state.polyglot_move(move) == entry.move) found.push_back({move, entry.weight});
      }
    }
    return found;
  }

  Descriptor file_;
  std::int64_t bytes_;
};

void append_number(std::string& out, std::uint64_t value, int bytes) {
  for (int byte = bytes - 1; byte >= 0; --byte) out += static_cast<char>(value >> (8 * byte));
}

}  // namespace

std::unique_ptr<Book> open_polyglot_book(const std::filesystem::path& file, const GameSetup& game) {
  auto book = std::make_unique<PolyglotBook>(file);
  if (!book->is_sound()) {
    throw InputError(
        printable(file.string()),
        "this is no opening book, or a damaged one; 'plyboard book make' builds one from games");
  }
  if (!game.start()->polyglot_key())
    throw InputError(printable(file.string()),
                     "this is a Polyglot book, and " + game.info().name + " has none");
  return book;
}

bool is_polyglot_book(const std::filesystem::path& file) { return PolyglotBook(file).is_sound(); }

std::string write_polyglot_book(const PolyglotWeights& weights) {
  constexpr std::uint64_t largest = 0xffff;
  std::string out;
  for (const auto& [key, by_move] : weights) {
    std::vector<std::pair<std::uint16_t, std::uint64_t>> moves(by_move.begin(), by_move.end());
    std::ranges::stable_sort(moves, std::greater{}, [](const auto& move) { return move.second; });
    const std::uint64_t scale = std::max(moves.front().second, largest);
    for (const auto& [move, weight] : moves) {
      if (weight == 0) break;
      append_number(out, key, 8);
      append_number(out, move, 2);
      append_number(out, std::max<std::uint64_t>(weight * largest / scale, 1), 2);
      append_number(out, 0, 4);
    }
  }
  return out;
}

}  // namespace ply
