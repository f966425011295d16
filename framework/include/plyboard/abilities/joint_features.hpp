#pragma once

#include <plyboard/abilities/features.hpp>

namespace ply::ability {

/// Much of the work of features() is the same for both viewers, so the rules type can also do it
/// once for the two:
///
///     void joint_features(ply::PerSide<ply::Features>& seen_by) const;
class JointFeatures {
 public:
  static constexpr std::string_view name = "joint features";

  virtual ~JointFeatures() = default;

  virtual void list(const State& state, PerSide<Features>& seen_by) const = 0;

  template <class R>
  static consteval bool check() {
    static_assert(detail::HasFeatures<R>, "ability::JointFeatures needs features()");
    PLYBOARD_NEEDS("ability::JointFeatures", rules.joint_features(detail::a<PerSide<Features>>()),
                   void, "void joint_features(ply::PerSide<ply::Features>&) const");
    return true;
  }
  template <class R>
  struct For;
};

template <class R>
struct JointFeatures::For final : JointFeatures {
  void list(const State& state, PerSide<Features>& seen_by) const override {
    position_of<R>(state).joint_features(seen_by);
  }
};

}  // namespace ply::ability

namespace ply::detail {

template <class R>
concept HasJointFeatures = HasAbility<R, ability::JointFeatures>;

}  // namespace ply::detail
