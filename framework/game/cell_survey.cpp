// Finds which bits of a position decide each cell of its view.

#include <algorithm>
#include <bit>
#include <numeric>
#include <unordered_map>
#include <utility>

#include <plyboard/detail/cell_reader.hpp>
#include <plyboard/detail/move_ends.hpp>

namespace ply::detail {

/// A bit belongs to a cell if it never changes unless that cell does. The result is used only if
/// each cell's bits then tell its content in every position that was seen.
class CellSurvey {
 public:
  CellSurvey(const ReadableCells& game, const State& like) : game_(game), like_(like) {
    std::vector<std::byte> unclaimed = game.meaningful_bits();
    // The last word may overlap the one before.
    for (std::size_t first = 0; first < unclaimed.size(); first += 8) {
      const std::size_t offset = std::min(first, unclaimed.size() - 8);
      words_.push_back({offset, Bits{offset, UINT64_MAX}.of(unclaimed)});
      std::fill_n(unclaimed.begin() + static_cast<std::ptrdiff_t>(offset), 8, std::byte{});
    }
  }

  std::unique_ptr<const CellReader> run() {
    if (!play_random_games()) return nullptr;
    for (const Side mover : both_sides) wire(samples_[mover], reader_->wiring_[mover]);
    if (!fill_table()) return nullptr;
    for (std::size_t id = 0; id < usage_.size(); ++id)
      reader_->contents_[id].mobility =
          static_cast<int>(100 * usage_[id].moves / std::max(usage_[id].pieces, 1.0));
    reader_->has_captures_ = captures_ > 0 && captures_ < largest_capture_share * moves_;
    return std::move(reader_);
  }

 private:
  using Bits = CellReader::Bits;
  using ContentId = CellReader::ContentId;

  static constexpr int positions_wanted = 6000;
  static constexpr std::size_t most_moves_listed = 1'000'000;  // keeps a wide game's survey short
  static constexpr double largest_capture_share = 0.4;
  static constexpr int moves_counted_one_in = 7;
  static constexpr std::size_t most_contents = 1000;
  static constexpr std::size_t most_entries = 1 << 16;

  struct Sample {
    std::vector<std::byte> bytes;
    std::vector<ContentId> contents;
  };
  struct Usage {
    double pieces = 0;
    double moves = 0;
  };

  bool play_random_games() {
    Random random(1);
    std::unique_ptr<State> state;
    std::size_t listed = 0;
    for (int seen = 0; seen < positions_wanted && listed < most_moves_listed; ++seen) {
      if (!state || state->outcome()) {
        state = like_.game().random_start(like_.options(), random);
      } else {
        state->push(state->random_move(random));
      }
      if (!take_sample(*state)) return false;
      listed += state->moves().size();
      if (seen % moves_counted_one_in == 0 && !state->chance_to_move())
        count_moves(*state, samples_[state->to_move()].back().contents);
    }
    return !samples_.first.empty() && !samples_.second.empty();
  }

  bool take_sample(const State& state) {
    const PositionBytes bytes = game_.bytes(state);
    Sample& sample = samples_[state.to_move()].emplace_back();
    sample.bytes.assign(bytes.begin(), bytes.end());
    const View view = state.view();
    sample.contents.reserve(view.cells.size());
    for (const Cell& cell : view.cells) sample.contents.push_back(id_of(cell));
    if (reader_->cells_ == 0) reader_->cells_ = static_cast<int>(view.cells.size());
    return std::ssize(view.cells) == reader_->cells_ && reader_->contents_.size() <= most_contents;
  }

  ContentId id_of(const Cell& cell) {
    if (!cell.piece || cell.count <= 0) return CellReader::empty;
    std::vector<CellReader::Content>& known = reader_->contents_;
    auto found = std::ranges::find_if(known, [&](const CellReader::Content& content) {
      return content.count == cell.count && content.owner == cell.piece->owner &&
             content.kind == cell.piece->kind;
    });
    if (found == known.end())
      found = known.insert(found, {cell.piece->owner, cell.piece->kind, cell.count});
    return static_cast<ContentId>(found - known.begin());
  }

  void count_moves(const State& state, std::span<const ContentId> contents) {
    constexpr std::size_t most_moves = 200;
    usage_.resize(reader_->contents_.size());
    const auto owner = [&](int cell) { return reader_->contents_[contents[cell]].owner; };
    for (int cell = 0; cell < reader_->cells_; ++cell) {
      if (owner(cell) == state.to_move()) ++usage_[contents[cell]].pieces;
    }
    for (const Move move : state.moves().first(std::min(state.moves().size(), most_moves))) {
      ++moves_;
      const auto [from, to] = ends_of(state.paths(move), reader_->cells_);
      if (from == MoveEnds::nowhere) continue;
      if (owner(from) == state.to_move()) ++usage_[contents[from]].moves;
      if (owner(to) == opponent(state.to_move())) ++captures_;
    }
  }

  /// For each bit, the cells that changed whenever it did; none for a bit that never changed.
  std::vector<std::optional<std::vector<int>>> owners_in(std::span<const Sample> samples) const {
    std::vector<std::optional<std::vector<int>>> owners(64 * words_.size());
    for (std::size_t at = 1; at < samples.size(); ++at) {
      const Sample& before = samples[at - 1];
      const Sample& after = samples[at];
      const auto is_unchanged = [&](int cell) {
        return before.contents[cell] == after.contents[cell];
      };
      for (std::size_t word = 0; word < words_.size(); ++word) {
        std::uint64_t changed = words_[word].of(before.bytes) ^ words_[word].of(after.bytes);
        for (; changed != 0; changed &= changed - 1) {
          auto& cells = owners[64 * word + std::countr_zero(changed)];
          if (!cells) {
            cells.emplace(reader_->cells_);
            std::iota(cells->begin(), cells->end(), 0);
          }
          std::erase_if(*cells, is_unchanged);
        }
      }
    }
    return owners;
  }

  void wire(std::span<const Sample> samples, CellReader::Wiring& wiring) const {
    const auto owners = owners_in(samples);
    wiring.of_cell.resize(reader_->cells_);
    wiring.cells_of_bit.resize(owners.size());
    for (std::size_t word = 0; word < words_.size(); ++word) {
      const std::size_t offset = words_[word].offset;
      Bits& telling = wiring.telling.emplace_back(Bits{offset});
      Bits& fixed = wiring.fixed.emplace_back(words_[word]);
      for (std::size_t bit = 0; bit < 64; ++bit) {
        const std::optional<std::vector<int>>& cells = owners[64 * word + bit];
        if (!cells) continue;
        const std::uint64_t mask = std::uint64_t{1} << bit;
        fixed.mask &= ~mask;
        wiring.cells_of_bit[64 * word + bit] = *cells;
        for (const int cell : *cells) {
          std::vector<Bits>& own = wiring.of_cell[cell];
          if (own.empty() || own.back().offset != offset) own.push_back({offset});
          own.back().mask |= mask;
          telling.mask |= mask;
        }
      }
      wiring.fixed_values.push_back(fixed.of(samples.front().bytes));
    }
  }

  bool fill_table() {
    std::unordered_map<std::uint64_t, ContentId> known;
    for (const Side mover : both_sides) {
      for (int cell = 0; cell < reader_->cells_; ++cell) {
        std::optional<std::pair<std::uint64_t, ContentId>> last;
        for (const Sample& sample : samples_[mover]) {
          const std::pair seen(reader_->key_of(sample.bytes, mover, cell), sample.contents[cell]);
          if (std::exchange(last, seen) == seen) continue;
          if (known.insert(seen).first->second != seen.second || known.size() > most_entries)
            return false;
        }
      }
    }
    std::vector<CellReader::Entry>& table = reader_->table_;
    table.resize(std::bit_ceil(4 * known.size() + 2));
    reader_->table_shift_ = 64 - std::countr_zero(table.size());
    for (const auto& [key, content] : known) {
      std::size_t at = key >> reader_->table_shift_;
      while (table[at].content != CellReader::unknown) at = (at + 1) % table.size();
      table[at] = {key, content};
    }
    return true;
  }

  const ReadableCells& game_;
  const State& like_;
  std::vector<Bits> words_;
  PerSide<std::vector<Sample>> samples_;  // by mover, in the order of play
  std::vector<Usage> usage_;              // by content
  double moves_ = 0;
  double captures_ = 0;
  std::unique_ptr<CellReader> reader_ = std::make_unique<CellReader>();
};

const CellReader* ReadableCells::reader_for(const State& state) const {
  KeyValues options;
  for (const auto& [key, value] : state.options().values()) {
    options.emplace_back(key, value.text);
    options.insert(options.end(), value.items.begin(), value.items.end());
  }
  const std::scoped_lock lock(mutex_);
  auto found = readers_.find(options);
  if (found == readers_.end())
    found = readers_.emplace(std::move(options), CellSurvey(*this, state).run()).first;
  return found->second.get();
}

const CellReader* cell_reader_for(const State& state) {
  const auto* readable = state.ability<ReadableCells>();
  return readable != nullptr ? readable->reader_for(state) : nullptr;
}

bool is_inferred_capture(const State& state, Move move) {
  if (state.game().has_chance()) return false;
  const CellReader* reader = cell_reader_for(state);
  if (reader == nullptr || !reader->has_captures()) return false;
  const MoveEnds ends = ends_of(state.paths(move), reader->cells());
  if (ends.from == MoveEnds::nowhere) return false;
  const CellReader::ContentId met =
      reader->read(state.ability<ReadableCells>()->bytes(state), state.to_move(), ends.to);
  return met != CellReader::unknown && reader->contents()[met].owner == opponent(state.to_move());
}

}  // namespace ply::detail
