// What the C++ examples share: loading tables, and stopping at the first error.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <enfilade.hpp>
#include <fstream>
#include <iterator>

inline void must(enfilade::Result<> result) {
  if (!result) {
    std::fprintf(stderr, "error: %s\n", enfilade::last_error());
    std::exit(1);
  }
}

template <class T> T must(enfilade::Result<T> result) {
  must(enfilade::Result<>{result.code});
  return std::move(result.value);
}

inline enfilade::Tables load(int argc, char **argv) {
  std::ifstream file(argc == 2 ? argv[1] : "", std::ios::binary);
  if (!file) {
    std::fputs("give the path of a baked .enf file\n", stderr);
    std::exit(2);
  }
  std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});
  return must(enfilade::Tables::load(bytes.data(), bytes.size()));
}
