#include "kernels.hpp"

#include <algorithm>

namespace bench {

std::uint64_t scramble(std::uint64_t seed, std::size_t rounds) {
  for (std::size_t round = 0; round < rounds; ++round) {
    seed = (seed + 1) * 0x9E3779B97F4A7C15;
    seed ^= seed >> 29;
  }
  return seed;
}

std::uint64_t count_queens(const board &start) {
  if (start.row == start.size)
    return 1;
  std::uint64_t count = 0;
  for (std::uint32_t free = start.free_squares(); free != 0; free &= free - 1)
    count += count_queens(start.with_queen(free & -free));
  return count;
}

void sort_keys(keys all) { std::ranges::sort(all); }

void merge_keys(keys left, keys right, keys out) {
  std::ranges::merge(left, right, out.begin());
}

void multiply_rows(const float *a, const float *b, float *c, std::size_t order,
                   std::size_t begin, std::size_t end) {
  for (std::size_t i = begin; i < end; ++i) {
    std::fill_n(c + i * order, order, 0.0F);
    for (std::size_t k = 0; k < order; ++k) {
      const float factor = a[i * order + k];
      for (std::size_t j = 0; j < order; ++j)
        c[i * order + j] += factor * b[k * order + j];
    }
  }
}

std::uint64_t sum_of_hashes(std::span<const std::uint32_t> values) {
  std::uint64_t sum = 0;
  for (const std::uint32_t value : values)
    sum += scramble(value, 2);
  return sum;
}

void advance(keys cells) {
  for (std::uint32_t &cell : cells) {
    cell ^= cell << 13;
    cell ^= cell >> 17;
    cell ^= cell << 5;
  }
}

} // namespace bench
