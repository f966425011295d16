#include <plyboard/game/move.hpp>

#include <algorithm>

namespace ply {

void MoveList::grow(std::size_t extra) {
  storage_.resize(std::max({size_ + extra, 2 * storage_.size(), std::size_t{16}}));
}

}  // namespace ply
