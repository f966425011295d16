#pragma once

// `plyboard check-engine`: whether a program keeps to its protocol.

#include "hosting/client_settings.hpp"

namespace ply::compliance {

enum class StepVerdict { passed, failed, skipped };

struct StepResult {
  std::string name{};
  StepVerdict verdict = StepVerdict::passed;
  std::string cause{};  ///< why it failed, or does not apply
};

/// Runs every step of the settings' protocol, and reports each as it ends. An engine that fails
/// one is started afresh for the next.
void check_engine(const hosting::ClientSettings& settings, Logger& log,
                  const std::function<void(const StepResult&)>& report);

}  // namespace ply::compliance
