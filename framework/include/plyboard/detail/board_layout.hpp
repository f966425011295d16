#pragma once

// The part of the board kit that is compiled once: names, text, drawing and the numbering of
// features, for a board whose size and equipment are known only at run time.

#include <atomic>
#include <memory>
#include <mutex>

#include <plyboard/board/board_move.hpp>
#include <plyboard/board/equipment.hpp>
#include <plyboard/detail/board_map.hpp>
#include <plyboard/game/features.hpp>
#include <plyboard/game/placement.hpp>

namespace ply::detail {

/// Throws std::out_of_range for a kind, counter or the like that the Equipment lacks.
[[noreturn]] void throw_undeclared(const char* what, int index);

/// A lattice, or if `graph` is given, a Graph.
struct BoardPlan {
  Shape shape = Shape::square;
  int columns = 0;
  int rows = 0;
  int stride = 0;
  std::string_view graph{};
};

/// A position in plain form.
struct BoardContents {
  struct Placed {
    int cell = 0;
    int kind = 0;
    Side owner = Side::first;  ///< means nothing for a neutral kind
  };

  std::vector<Placed> pieces{};
  Side mover = Side::first;
  PerSide<std::vector<int>> hands{};  ///< by kind
  std::vector<int> counters{};
};

/// A `cell` is a number in a CellSet. An `index` is a place in View::cells, which has no gaps.
class BoardLayout {
 public:
  /// `equipment` must outlive this. Throws InputError if the plan makes no board.
  BoardLayout(const BoardPlan& plan, const Equipment& equipment);

  // In board_layout.cpp.
  int index_of(int cell) const { return index_of_[cell]; }
  int cell_at(int index) const { return cell_at_[index]; }
  const std::string& name_of(int cell) const { return blank_.cells[index_of_[cell]].name; }
  /// Throws std::invalid_argument for a name that the board lacks.
  std::vector<int> cells_named(std::string_view names) const;
  const View& blank_view() const { return blank_; }
  const Piece& piece(int kind, Side owner) const { return pieces_[kind][owner]; }
  void show_hand(View& view, Side side, int kind, int count) const;
  Paths paths(BoardMove move, Side mover) const;

  // In board_text.cpp. Reading throws InputError.
  std::string text(const BoardContents& contents) const;
  BoardContents parse(std::string_view written, const BoardContents& start) const;
  static std::string text_of(const View& view, Side mover, const Equipment& equipment);
  /// `last_cell` is where the turn's last step ended, if this is not its first.
  std::string notate(BoardMove move, bool captures, std::optional<int> last_cell) const;

  // In board_features.cpp. For each viewer, its pieces come first and then the opponent's, a plane
  // of cells for each kind; then hands and counters, counted in ones; then whether it is first.
  FeatureSet feature_set() const;
  int plane(Side viewer, int kind, bool is_own) const {
    return first_feature_[viewer] + planes_[kind][is_own ? Side::first : Side::second];
  }
  /// A cell's place in a plane.
  int seen_as(Side viewer, int cell) const { return seen_as_[viewer][cell]; }
  bool sees_cells_as_numbered(Side viewer) const { return sees_cells_as_numbered_[viewer]; }
  /// `hands` are by kind.
  void add_other_features(Side viewer, PerSide<std::span<const std::uint8_t>> hands,
                          std::span<const std::uint16_t> counters, Features& features) const;
  BoardMap board_map() const;
  Symmetries feature_symmetries() const;
  /// For each of those, what each cell becomes.
  const Symmetries& cell_symmetries() const { return cell_symmetries_; }

  // In board_tables.cpp. The cells of endgame tables are indexes.
  TablePieces table_pieces() const;
  void pack_counters(std::span<const std::uint16_t> counters, Placement& placement) const;
  void unpack_counters(const Placement& placement, std::span<std::uint16_t> counters) const;

 private:
  /// Where a cell is, in columns and rows from a1.
  struct Place {
    double column = 0;
    double row = 0;
  };
  /// Exchanges columns and rows, and then reverses them.
  struct Turning {
    bool transposes = false;
    bool reverses_columns = false;
    bool reverses_rows = false;
  };

  void lay_out_lattice(const BoardPlan& plan);
  void draw_lines(const BoardPlan& plan);
  void lay_out_graph(std::string_view lines);
  void add_cell(int cell, Place place, Cell drawn);
  void add_trays();
  void number_features();
  /// None unless the board comes back onto itself.
  std::optional<Symmetry> turned(Turning turning) const;
  void order_rows();
  void read_rows(std::string_view text, BoardContents& contents) const;

  const Equipment& equipment_;
  View blank_;
  std::vector<int> index_of_;                // -1 for a number that is no cell
  std::vector<int> cell_at_;                 // by index; trays have none
  std::vector<Place> places_;                // likewise
  std::vector<std::vector<int>> text_rows_;  // indexes, from the top left
  std::vector<PerSide<Piece>> pieces_;
  std::vector<PerSide<int>> trays_;  // by kind: an index, or -1

  PerSide<std::vector<int>> seen_as_;
  PerSide<bool> sees_cells_as_numbered_;
  std::vector<PerSide<int>> planes_;  // by kind: the viewer's, and then the opponent's
  PerSide<int> first_feature_;
  int plane_features_ = 0;
  int viewer_features_ = 0;
  Symmetries cell_symmetries_;
};

/// One game's layouts, each made when its size is first played. Safe from any thread.
class BoardLayouts {
 public:
  const BoardLayout& of(const BoardPlan& plan, const Equipment& equipment) {
    const BoardLayout* known = by_size_[plan.columns * sizes + plan.rows];
    return known != nullptr ? *known : make(plan, equipment);
  }

 private:
  static constexpr int sizes = 27;

  const BoardLayout& make(const BoardPlan& plan, const Equipment& equipment);

  std::array<std::atomic<const BoardLayout*>, std::size_t{sizes} * sizes> by_size_{};
  std::mutex mutex_;
  std::vector<std::unique_ptr<BoardLayout>> kept_;
};

}  // namespace ply::detail
