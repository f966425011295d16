#pragma once

#include <algorithm>
#include <cstddef>

namespace ply {

/// Where each of a network's numbers lies in one array, for the trainer and the engine alike.
///
/// Each side's features are summed into `width` numbers, which are clipped to 0..1. Both sums, the
/// mover's first, feed 16 hidden units, which are clipped to 0..8 and feed the output.
///
/// The rest is optional. Heads are further outputs of the hidden units. The row of each shape on
/// the board is added to the first 32 of the sums. A policy scores a move by the rows of its cells
/// times the mover's sums, by how near it is to the last move, and by the shapes that it is in.
struct Layout {
  static constexpr std::size_t hidden = 16;
  static constexpr int hidden_ceiling = 8;
  static constexpr int width_step = 32;  ///< so that the widest vectors divide it
  static constexpr int widest = 2048;

  /// The odds are five heads: the mover's wins by each grade, and its losses by the higher two.
  static constexpr std::size_t odds_heads = 5;
  enum Head : std::size_t { draw_head, margin_head, odds_head, all_heads = odds_head + odds_heads };
  static constexpr int margin_unit = 32;  ///< the margin that an output of 1 stands for
  static constexpr std::size_t shape_width = 32;
  static constexpr std::size_t cells_in_a_shape = 8;  ///< at most
  static constexpr std::size_t nearnesses = 64;

  std::size_t inputs = 0;
  std::size_t width = 0;
  std::size_t heads = 0;
  std::size_t move_rows = 0;
  std::size_t shape_rows = 0;
  bool squares_sums = false;  ///< the hidden units take the squares of the clipped sums

  constexpr std::size_t row(std::size_t feature) const { return feature * width; }
  constexpr std::size_t sum_biases() const { return row(inputs); }
  constexpr std::size_t hidden_row(std::size_t unit) const { return row(inputs + 1 + 2 * unit); }
  constexpr std::size_t hidden_biases() const { return hidden_row(hidden); }
  constexpr std::size_t output_weights() const { return hidden_biases() + hidden; }
  constexpr std::size_t output_bias() const { return output_weights() + hidden; }
  /// A weight for each hidden unit, and then a bias.
  constexpr std::size_t head(std::size_t which) const {
    return padded(output_bias() + 1) + width_step * which;
  }
  constexpr std::size_t move_row(std::size_t number) const { return head(heads) + number * width; }
  constexpr std::size_t move_biases() const { return move_row(move_rows); }
  constexpr std::size_t nearness() const { return padded(move_biases() + move_rows); }
  constexpr std::size_t shape_row(std::size_t number) const {
    return nearness() + (move_rows > 0 ? nearnesses : 0) + number * shape_width;
  }
  /// What a move is worth on each cell of that shape.
  constexpr std::size_t shape_merits(std::size_t number) const {
    return shape_row(shape_rows) + (move_rows > 0 ? number * cells_in_a_shape : 0);
  }
  constexpr std::size_t size() const {
    return heads + move_rows + shape_rows == 0 ? output_bias() + 1
                                               : padded(shape_merits(shape_rows));
  }

  /// The greatest size of the number at `index`. Within these, no 32-bit sum can overflow.
  constexpr int limit(std::size_t index) const {
    const int of_sums = static_cast<int>(std::min<std::size_t>(4, widest / width));
    if (index < hidden_row(0)) return 2;
    if (index < output_weights()) return of_sums;
    if (index >= move_row(0) && index < move_biases()) return of_sums;
    return index >= shape_row(0) && index < shape_row(shape_rows) ? 2 : 8;
  }

  bool operator==(const Layout&) const = default;

 private:
  static constexpr std::size_t padded(std::size_t count) {
    return (count + width_step - 1) / width_step * width_step;
  }
};

}  // namespace ply
