#include "match/journal.hpp"

#include <array>
#include <atomic>

#include "process/serialization.hpp"

namespace ply {

namespace {
enum class Entry : char { tag, move, result };
using Steady = std::chrono::steady_clock;
}  // namespace

struct Journal::Shared {
  std::atomic<Steady::rep> deadline;
  Watch watch;
  std::uint64_t opening_hash;
  PerSide<Usage> usage;
  std::atomic<bool> met_shortage;
  std::atomic<std::size_t> used;
  std::array<char, std::size_t{16} << 20> entries;  // only the pages that are written cost memory
};

/// Writes entries straight into the shared memory. It lasts, as setting up a stream and an archive
/// costs more than a move of a quick game.
class Journal::Writer : private std::streambuf {
 public:
  explicit Writer(Shared& shared) : shared_(shared) {}

  // The length moves last, so a death in mid-entry leaves the entry out.
  void append(const auto&... fields) {
    char* const start = shared_.entries.data();
    setp(start + shared_.used.load(std::memory_order_relaxed), start + shared_.entries.size());
    try {
      archive_(fields...);
    } catch (const cereal::Exception&) {
      return;  // the journal is full
    }
    shared_.used.store(pptr() - start, std::memory_order_release);
  }

 private:
  Shared& shared_;
  std::ostream stream_{this};
  cereal::BinaryOutputArchive archive_{stream_};
};

Journal::Journal() : memory_(sizeof(Shared)), shared_(&memory_.as<Shared>()) {}

Journal::Journal(SharedMemory::Id id)
    : memory_(id), shared_(&memory_.as<Shared>()), writer_(std::make_unique<Writer>(*shared_)) {}

Journal::~Journal() = default;

void Journal::clear() {
  shared_->used = 0;
  shared_->usage = {};
}

Usage& Journal::usage(Side side) { return shared_->usage[side]; }

void Journal::watch(Watch watch, Steady::time_point deadline) {
  shared_->watch = watch;
  shared_->deadline.store(deadline.time_since_epoch().count(), std::memory_order_release);
}

void Journal::write_opening_hash(std::uint64_t hash) { shared_->opening_hash = hash; }
std::uint64_t Journal::opening_hash() const { return shared_->opening_hash; }

void Journal::note_shortage() { shared_->met_shortage = true; }
bool Journal::met_shortage() const { return shared_->met_shortage; }
void Journal::forget_shortage() { shared_->met_shortage = false; }

void Journal::write_tags(const Record& record) {
  for (const Tag& tag : record.tags) writer_->append(Entry::tag, tag.name, tag.value);
}

void Journal::write_move(const RecordMove& move, const std::string& notation) {
  writer_->append(Entry::move, move.text, notation, move.side, move.number,
                  move.notes.empty() ? std::string() : move.notes.front().text);
}

void Journal::write_result(const GameResult& result) { writer_->append(Entry::result, result); }

Steady::time_point Journal::deadline() const {
  return Steady::time_point(Steady::duration(shared_->deadline.load()));
}

Journal::Watch Journal::watched() const { return shared_->watch; }

Journal::Contents Journal::read() const {
  Contents game{.usage = shared_->usage};
  std::stringbuf bytes(
      std::string(shared_->entries.data(), std::min(shared_->used.load(), shared_->entries.size())),
      std::ios::in);
  std::istream stream(&bytes);
  cereal::BinaryInputArchive read(stream);
  while (bytes.in_avail() > 0 && !game.result) {
    Entry entry{};
    read(entry);
    if (entry == Entry::result) {
      read(game.result.emplace());
    } else if (entry == Entry::tag) {
      Tag& tag = game.record.tags.emplace_back();
      read(tag.name, tag.value);
    } else {
      RecordMove& move = game.record.moves.emplace_back();
      std::string comment;
      read(move.text, game.notations.emplace_back(), move.side, move.number, comment);
      if (!comment.empty()) move.notes.push_back({.text = std::move(comment)});
    }
  }
  return game;
}

}  // namespace ply
