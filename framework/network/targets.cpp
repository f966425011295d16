#include "network/targets.hpp"

#include <algorithm>

#include <plyboard/base/text.hpp>

namespace ply {

const Extensions& processor_extensions() {
  static const Extensions present{
#ifdef __x86_64__
      // The built-in takes only a literal.
      {"sse2", __builtin_cpu_supports("sse2")},
      {"ssse3", __builtin_cpu_supports("ssse3")},
      {"sse4.1", __builtin_cpu_supports("sse4.1")},
      {"sse4.2", __builtin_cpu_supports("sse4.2")},
      {"pclmul", __builtin_cpu_supports("pclmul")},
      {"aes", __builtin_cpu_supports("aes")},
      {"avx", __builtin_cpu_supports("avx")},
      {"avx2", __builtin_cpu_supports("avx2")},
      {"bmi", __builtin_cpu_supports("bmi")},
      {"bmi2", __builtin_cpu_supports("bmi2")},
      {"fma", __builtin_cpu_supports("fma")},
      {"f16c", __builtin_cpu_supports("f16c")},
      {"avx512f", __builtin_cpu_supports("avx512f")},
      {"avx512cd", __builtin_cpu_supports("avx512cd")},
      {"avx512vl", __builtin_cpu_supports("avx512vl")},
      {"avx512dq", __builtin_cpu_supports("avx512dq")},
      {"avx512bw", __builtin_cpu_supports("avx512bw")},
      {"avx512vnni", __builtin_cpu_supports("avx512vnni")},
#endif
  };
  return present;
}

bool has_all(const Extensions& present, std::string_view wanted) {
  return wanted.empty() || std::ranges::all_of(split(wanted, ','), [&](std::string_view name) {
           return present.contains(name) && present.at(name);
         });
}

}  // namespace ply
