#pragma once

#include <plyboard/detail/rules_state.hpp>

namespace ply {
class TableFolders;
}

namespace ply::detail {

/// The tables that a game reads by itself, as chess does Syzygy's.
class OwnTables {
 public:
  virtual ~OwnTables() = default;

  virtual std::optional<TableVerdict> judge(const State& state) const = 0;
};

template <class R>
class RulesOwnTables final : public OwnTables {
 public:
  RulesOwnTables(const std::string& folders, Warnings& warnings)
      : tables(open(folders, warnings)) {}

  std::optional<TableVerdict> judge(const State& state) const override {
    return tables.judge(position_of<R>(state));
  }

  typename R::Tablebases tables;

 private:
  static typename R::Tablebases open(const std::string& folders, [[maybe_unused]] Warnings& noted) {
    if constexpr (std::constructible_from<typename R::Tablebases, const std::string&, Warnings&>) {
      return typename R::Tablebases(folders, noted);
    } else {
      return typename R::Tablebases(folders);
    }
  }
};

/// A game's endgame tables: its own, and those from `plyboard tables make`. Safe from any thread.
/// A member that finds a file damaged throws InputError.
class Tablebases {
 public:
  using OpenOwn = std::unique_ptr<OwnTables> (*)(const std::string& folders, Warnings& warnings);

  /// `folders` have colons between them. `open_own` may be null. Throws InputError.
  Tablebases(const Game& game, const std::string& folders, OpenOwn open_own);
  Tablebases(const Tablebases&) = delete;
  Tablebases& operator=(const Tablebases&) = delete;
  ~Tablebases();

  /// Whether they were made with these options. The second throws InputError if not.
  bool fit(const Options& options) const;
  void require_fit(const Options& options) const;
  /// Does that first.
  std::optional<TableVerdict> judge(const State& state) const;

  /// For a search, between turns.
  template <class R>
  std::optional<Prospect> probe([[maybe_unused]] const R& position) const {
    if constexpr (HasTablebases<R>) {
      if (own_) {
        if (const std::optional<Prospect> known = own_tables<R>()->probe(position)) return known;
      }
    }
    if constexpr (HasTables<R>) {
      Placement placement;
      if (rules_ != nullptr &&
          static_cast<const TableRulesFor<R>*>(rules_)->describe(position, placement, most_pieces_))
        return probe_placement(placement);
    }
    return std::nullopt;
  }

  /// Null if none of the folders has those.
  template <class R>
  const typename R::Tablebases* own_tables() const {
    return own_ ? &static_cast<const RulesOwnTables<R>&>(*own_).tables : nullptr;
  }
  /// By the tables that were made, as if the clock had just been set back.
  std::optional<Prospect> judge_with_fresh_clock(const State& state) const;

  Warnings warnings;  ///< about the parts of the path that were left out

 private:
  std::optional<Prospect> probe_placement(const Placement& placement) const;

  std::unique_ptr<OwnTables> own_;
  std::unique_ptr<TableFolders> made_;
  const TableRules* rules_ = nullptr;  // of those
  int most_pieces_ = 0;
};

}  // namespace ply::detail
