#pragma once

// One weight row for each piece on each cell cannot see that a shape means the same elsewhere. So a
// network may also look at the board through small windows, which share their rows.

#include <array>

#include <plyboard/detail/board_map.hpp>

namespace ply {

enum class Shapes { none, lines, blocks, all };

inline constexpr std::array<std::string_view, 4> shapes_names{"none", "lines", "blocks", "all"};

/// None for a name that is not one of those.
std::optional<Shapes> shapes_named(std::string_view name);

/// What a window shows is a number, with a digit for each of its cells. Added to the window's first
/// row, it gives the row of that shape. So each feature adds a fixed amount to some windows.
class ShapeWindows {
 public:
  struct Part {
    std::uint32_t window = 0;
    std::uint32_t amount = 0;  ///< that a feature adds; or for a cell, its place in the window

    bool operator==(const Part&) const = default;
  };

  ShapeWindows() = default;
  /// The windows are smaller where a cell can hold more things. The map must fit `features`.
  ShapeWindows(const detail::BoardMap& map, Shapes shapes, int features);

  /// In all, for both sides.
  std::size_t rows() const { return rows_; }
  /// Of all features together.
  std::size_t parts() const;
  /// Each window's row on an empty board.
  std::span<const std::uint32_t> empty_rows(Side viewer) const { return empty_rows_[viewer]; }
  std::span<const Part> of_feature(std::size_t feature) const { return of_feature_[feature]; }
  std::span<const Part> of_cell(std::size_t cell) const {
    return cell < of_cell_.size() ? of_cell_[cell] : std::span<const Part>();
  }
  /// A faulty game may put two things on one cell, which would lead past the last row.
  std::uint32_t within_rows(std::uint32_t row) const { return std::min(row, rows_ - 1); }

  bool operator==(const ShapeWindows&) const = default;

 private:
  void add_window(const detail::BoardMap& map, std::span<const int> cells, std::uint32_t first_row);

  std::uint32_t rows_ = 0;
  PerSide<std::vector<std::uint32_t>> empty_rows_;
  std::vector<std::vector<Part>> of_feature_;
  std::vector<std::vector<Part>> of_cell_;
};

}  // namespace ply
