// The sequential leaves. They are compiled once, so that every runtime calls
// the same machine code.
#ifndef FJ_BENCH_KERNELS_HPP
#define FJ_BENCH_KERNELS_HPP

#include <cstddef>
#include <cstdint>
#include <span>

namespace bench {

/// Scrambles `seed` `rounds` times; each round waits for the one before.
std::uint64_t scramble(std::uint64_t seed, std::size_t rounds = 1);

/// A partly filled board, as the squares of the next row that are attacked.
struct board {
  std::uint32_t size = 0;
  std::uint32_t row = 0;
  std::uint32_t columns = 0;
  std::uint32_t rising = 0;
  std::uint32_t falling = 0;

  [[nodiscard]] std::uint32_t free_squares() const {
    return ~(columns | rising | falling) & ((1U << size) - 1);
  }
  [[nodiscard]] board with_queen(std::uint32_t square) const {
    return {size, row + 1, columns | square, (rising | square) << 1,
            (falling | square) >> 1};
  }
};
std::uint64_t count_queens(const board &start);

using keys = std::span<std::uint32_t>;
void sort_keys(keys all);
void merge_keys(keys left, keys right, keys out);

/// Rows [begin, end) of c = a * b, where b is square.
void multiply_rows(const float *a, const float *b, float *c, std::size_t order,
                   std::size_t begin, std::size_t end);

std::uint64_t sum_of_hashes(std::span<const std::uint32_t> values);

/// One step of a random number generator in each cell.
void advance(keys cells);

} // namespace bench

#endif // FJ_BENCH_KERNELS_HPP
