#include "tables/fingerprint.hpp"

namespace ply {

std::uint64_t digest_of(const detail::Expansion& expansion,
                        const std::function<Placement(const Placement&)>& seen_as) {
  std::uint64_t digest = 0;
  for (const detail::Expansion::Node& node : expansion.nodes) {
    const Placement placement = seen_as ? seen_as(node.placement) : node.placement;
    std::uint64_t pieces = 0;
    for (const Placement::Piece& piece : placement)
      pieces += mix(piece.cell, Material::group_of(piece.kind, piece.owner));
    std::uint64_t hash = mix(pieces, placement.counters);
    for (const int part : {static_cast<int>(placement.mover), placement.clock,
                           static_cast<int>(node.kind), static_cast<int>(node.result)})
      hash = mix(hash, part);
    digest += hash;
  }
  return digest;
}

std::uint64_t fingerprint_of(const detail::TableRules& rules, const TableIndex& index) {
  constexpr int samples = 24;
  std::uint64_t fingerprint = index.size();
  Random random(1);
  detail::Expansion expansion;
  Placement placement;
  for (int sample = 0; sample < samples && index.size() > 0; ++sample) {
    if (index.placement_at(random.below(index.size()), placement) &&
        rules.expand(placement, expansion))
      fingerprint = mix(fingerprint, digest_of(expansion));
  }
  return fingerprint;
}

}  // namespace ply
