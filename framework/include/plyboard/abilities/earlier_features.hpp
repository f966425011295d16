#pragma once

#include <plyboard/game/rules.hpp>

namespace ply::ability {

/// The game has changed its features, and keeps the old ones for the networks that learnt them. The
/// rules type has these, where `set` is a place in the first one's list:
///
///     static std::vector<ply::FeatureSet> earlier_feature_sets();
///     void earlier_features(std::size_t set, ply::Side viewer, ply::Features&) const;
///     bool is_beyond_earlier(std::size_t set) const;  // what prefers_own_evaluation() then said
class EarlierFeatures {
 public:
  static constexpr std::string_view name = "earlier features";

  virtual ~EarlierFeatures() = default;

  virtual std::span<const FeatureSet> sets() const = 0;
  virtual void list(const State& state, std::size_t set, Side viewer, Features& features) const = 0;
  virtual bool is_beyond(const State& state, std::size_t set) const = 0;

  template <class R>
  static consteval bool check() {
    PLYBOARD_NEEDS("ability::EarlierFeatures", R::earlier_feature_sets(), std::vector<FeatureSet>,
                   "static std::vector<ply::FeatureSet> earlier_feature_sets()");
    PLYBOARD_NEEDS("ability::EarlierFeatures",
                   rules.earlier_features(0, Side::first, detail::a<Features>()), void,
                   "void earlier_features(std::size_t set, ply::Side, ply::Features&) const");
    PLYBOARD_NEEDS("ability::EarlierFeatures", rules.is_beyond_earlier(0), bool,
                   "bool is_beyond_earlier(std::size_t set) const");
    return true;
  }
  template <class R>
  struct For;
};

template <class R>
struct EarlierFeatures::For final : EarlierFeatures {
  std::span<const FeatureSet> sets() const override {
    static const std::vector<FeatureSet> all = R::earlier_feature_sets();
    return all;
  }
  void list(const State& state, std::size_t set, Side viewer, Features& features) const override {
    position_of<R>(state).earlier_features(set, viewer, features);
  }
  bool is_beyond(const State& state, std::size_t set) const override {
    return position_of<R>(state).is_beyond_earlier(set);
  }
};

}  // namespace ply::ability

namespace ply::detail {

template <class R>
concept HasEarlierFeatures = HasAbility<R, ability::EarlierFeatures>;

}  // namespace ply::detail
