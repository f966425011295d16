#pragma once

#include <plyboard/detail/cell_reader.hpp>

#include "network/inputs.hpp"

namespace ply::detail {

/// Keeps the features of a view up to date from the bytes of positions, without building the view.
class CellFeatures {
 public:
  CellFeatures(const ViewFeatures& view, const CellReader& reader);

  /// `words` has both sides' features as the last call left them. False, with nothing done, for a
  /// position that only its view can tell; the caller may then overwrite them.
  bool update(PositionBytes position, Side mover, std::span<std::uint64_t> words);

 private:
  void toggle(int cell, CellReader::ContentId content, std::span<std::uint64_t> words) const;

  CellTracker tracker_;
  std::vector<ViewFeatures::Slots> slots_;  // by content
  int per_cell_;
  int per_side_;
  std::vector<CellReader::ContentId> listed_;  // empty while `words` are not its own
};

/// One that can stand in for the view in a game like that; null if there is none, or these inputs
/// are not the view's.
const CellReader* cell_reader_for(const Inputs& inputs, const State& like);

}  // namespace ply::detail
