#pragma once

// Chooses among the builds of a function that Highway makes, one for each instruction set.
// Highway's own dispatch would have every plugin link its library; this needs only its headers.

#include <string_view>
#include <vector>

namespace ply {

template <class Function>
struct Build {
  std::string_view name;
  Function run;
};

/// Those that were compiled and that this processor can run, the fastest first.
template <class Function>
std::vector<Build<Function>> runnable_builds([[maybe_unused]] Function avx512,
                                             [[maybe_unused]] Function avx2,
                                             [[maybe_unused]] Function sse4, Function baseline) {
  std::vector<Build<Function>> builds;
#ifdef __x86_64__
  const bool has_sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") &&
                        __builtin_cpu_supports("aes");
  const bool has_avx2 = has_sse4 && __builtin_cpu_supports("avx2") &&
                        __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
  const bool has_avx512 = has_avx2 && __builtin_cpu_supports("avx512vl") &&
                          __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  if (has_avx512 && avx512 != nullptr) builds.push_back({"AVX-512", avx512});
  if (has_avx2 && avx2 != nullptr) builds.push_back({"AVX2", avx2});
  if (has_sse4 && sse4 != nullptr) builds.push_back({"SSE4", sse4});
#endif
  builds.push_back({"baseline", baseline});
  return builds;
}

}  // namespace ply

#define PLYBOARD_RUNNABLE_BUILDS(Function, name)                               \
  ply::runnable_builds<Function>(HWY_CHOOSE_AVX3(name), HWY_CHOOSE_AVX2(name), \
                                 HWY_CHOOSE_SSE4(name), &HWY_STATIC_DISPATCH(name))
