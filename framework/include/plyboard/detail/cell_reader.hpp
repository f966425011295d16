#pragma once

// A game that has only the required members shows its board through view(), which builds a hundred
// strings. That is too slow for a search, so the framework finds out once, from random games, which
// bits of the rules type decide each cell, and from then on reads those.

#include <cstring>
#include <map>
#include <mutex>

#include <plyboard/game/rules.hpp>

namespace ply::detail {

using PositionBytes = std::span<const std::byte>;

template <class R>
concept HasPlainBytes = std::is_trivially_copyable_v<R> && sizeof(R) >= 8 && sizeof(R) <= 4096;

template <HasPlainBytes R>
PositionBytes bytes_of(const R& position) {
  return std::as_bytes(std::span(&position, 1));
}

/// What stands on the cells of a view, from the bytes of a position. It never changes, so threads
/// may share it.
class CellReader {
 public:
  /// An index into contents().
  using ContentId = std::uint16_t;
  static constexpr ContentId empty = 0;
  static constexpr ContentId unknown = UINT16_MAX;  ///< bits that the random games never showed

  struct Content {
    std::optional<Side> owner{};
    std::string kind{};
    int count = 0;
    int mobility = 0;  ///< the moves that start at such a piece, on average, in hundredths
  };

  int cells() const { return cells_; }
  std::span<const Content> contents() const { return contents_; }
  /// Whether some moves end on an enemy piece, but not so many that a search could never stop
  /// following them.
  bool has_captures() const { return has_captures_; }

  ContentId read(PositionBytes position, Side mover, int cell) const {
    const std::uint64_t key = key_of(position, mover, cell);
    for (std::size_t at = key >> table_shift_;; at = (at + 1) & (table_.size() - 1)) {
      if (table_[at].key == key || table_[at].content == unknown) return table_[at].content;
    }
  }

 private:
  friend class CellSurvey;
  friend class CellTracker;

  /// Some bits of the eight bytes at an offset.
  struct Bits {
    std::size_t offset = 0;
    std::uint64_t mask = 0;

    std::uint64_t of(PositionBytes position) const {
      std::uint64_t word = 0;
      std::memcpy(&word, position.data() + offset, sizeof word);
      return word & mask;
    }
  };

  /// Each mover has its own, as a game may keep its board from the mover's side.
  struct Wiring {
    std::vector<std::vector<Bits>> of_cell{};
    std::vector<Bits> telling{};                   ///< by word: those of any cell
    std::vector<std::vector<int>> cells_of_bit{};  ///< 64 for each word
    std::vector<Bits> fixed{};  ///< by word: those that were never seen to change
    std::vector<std::uint64_t> fixed_values{};
  };

  struct Entry {
    std::uint64_t key = 0;
    ContentId content = unknown;
  };

  std::uint64_t key_of(PositionBytes position, Side mover, int cell) const {
    constexpr std::uint64_t spread = 0x9e3779b97f4a7c15;
    std::uint64_t key = (2 * cell + static_cast<std::uint64_t>(mover) + 1) * spread;
    for (const Bits& bits : wiring_[mover].of_cell[cell]) {
      const __uint128_t product = static_cast<__uint128_t>(key ^ bits.of(position)) * spread;
      key = static_cast<std::uint64_t>(product >> 64) ^ static_cast<std::uint64_t>(product);
    }
    return key * spread;
  }

  int cells_ = 0;
  std::vector<Content> contents_{1};
  bool has_captures_ = false;
  PerSide<Wiring> wiring_;
  std::vector<Entry> table_;  // open addressing, and never more than half full
  int table_shift_ = 0;
};

/// Follows one thread's positions, and reads only the cells whose bits have changed.
class CellTracker {
 public:
  explicit CellTracker(const CellReader& reader);

  /// Every cell's content, until the next call. Empty if the position has anything unknown.
  std::span<const CellReader::ContentId> read(PositionBytes position, Side mover);

 private:
  struct Last {
    std::vector<std::uint64_t> words{};
    std::vector<CellReader::ContentId> contents{};
    std::ptrdiff_t unknown = 0;
  };

  const CellReader& reader_;
  PerSide<Last> last_;
};

/// An ability of every game whose rules type is plain bytes.
class ReadableCells {
 public:
  static constexpr std::string_view name = "plyboard.readable_cells";

  virtual ~ReadableCells() = default;

  virtual PositionBytes bytes(const State& state) const = 0;
  /// As long as a position, with the bits of its padding clear and all others set.
  virtual std::vector<std::byte> meaningful_bits() const = 0;

  /// For games with the options of `state`. Null if its cells do not follow from bits of their own,
  /// as with a list of pieces. The first call takes some hundredths of a second.
  const CellReader* reader_for(const State& state) const;

  template <class R>
  struct For;

 private:
  mutable std::mutex mutex_;
  mutable std::map<KeyValues, std::unique_ptr<const CellReader>> readers_;
};

template <class R>
struct ReadableCells::For final : ReadableCells {
  PositionBytes bytes(const State& state) const override { return bytes_of(position_of<R>(state)); }

  std::vector<std::byte> meaningful_bits() const override {
    alignas(R) std::array<std::byte, sizeof(R)> bits;
    bits.fill(std::byte{0xff});
#if __has_builtin(__builtin_clear_padding)
    __builtin_clear_padding(reinterpret_cast<R*>(bits.data()));
#endif
    return {bits.begin(), bits.end()};
  }
};

/// Null where there is none.
const CellReader* cell_reader_for(const State& state);

/// Whether alpha-beta takes the move for a capture, in a game that does not name those itself.
bool is_inferred_capture(const State& state, Move move);

}  // namespace ply::detail
