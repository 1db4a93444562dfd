// The C++ side of `cargo xtask bench typed`.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <iterator>

#include "game_tables.hpp"

struct Plain {
  double price;
  std::int64_t level;
};

template <class All> double seconds_to_read(const All &rows) {
  static volatile double kept;
  auto start = std::chrono::steady_clock::now();
  double sum = kept;
  for (const auto &row : rows) sum += row.price + static_cast<double>(row.level);
  kept = sum;
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

int main() {
  std::ifstream file("studio.enf", std::ios::binary);
  std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});
  auto game = enfilade::generated::GameTables::bind(enfilade::Tables::load(bytes.data(), bytes.size()).value);
  if (!game) return std::fputs(enfilade::last_error(), stderr), 1;

  std::vector<Plain> plain;
  for (const auto &row : game.value.goods0) plain.push_back({row.price, row.level});
  std::vector<double> ours, baseline;
  for (int round = 0; round < 201; round++) {
    ours.push_back(seconds_to_read(game.value.goods0));
    baseline.push_back(seconds_to_read(plain));
  }
  std::sort(ours.begin(), ours.end());
  std::sort(baseline.begin(), baseline.end());
  std::printf("read %g %g\n", ours[100], baseline[100]);
}
