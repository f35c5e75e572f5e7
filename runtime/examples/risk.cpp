// Scores loans under economic scenarios. The two nested loops become one, a bad
// record is traced to its rows, and the total has the same bits on any pool.
#include <fj/fj.hpp>

#include <array>
#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <random>
#include <span>
#include <stdexcept>
#include <vector>

namespace {

struct loan {
  double balance;
  double income;
};

constexpr std::size_t scenarios = 32;
using losses = std::array<double, scenarios>;

double expected_loss(const loan &scored, std::size_t scenario) {
  if (scored.income <= 0)
    throw std::domain_error("the income is not positive");
  const double stress = 1 + 0.02 * static_cast<double>(scenario);
  const double burden = stress * scored.balance / scored.income;
  return scored.balance / (1 + std::exp(7 - burden));
}

std::vector<losses> score(std::span<const loan> loans,
                          fj::index_range *failed_loans = nullptr) {
  std::vector<losses> table(loans.size());
  fj::parallel_for_2d(0, loans.size(), 0, scenarios,
                      [&](std::size_t row, std::size_t scenario) {
                        table[row][scenario] =
                            expected_loss(loans[row], scenario);
                      },
                      {.grain = 4096, .failed_range = failed_loans});
  return table;
}

double worst_case_loss(std::span<const loan> loans) {
  const std::vector<losses> table = score(loans);
  return fj::parallel_reduce(
      0, table.size(), 0.0, [&](std::size_t row) { return table[row].back(); },
      std::plus<>());
}

/// Spoils one record, and returns whether the loop led back to it.
bool traces_bad_record(fj::pool &pool, std::vector<loan> loans,
                       std::int64_t spoiled) {
  loans[static_cast<std::size_t>(spoiled)].income = 0;
  fj::index_range failed;
  try {
    pool.invoke([&] { score(loans, &failed); });
  } catch (const std::domain_error &error) {
    std::printf("in loans [%" PRId64 ", %" PRId64 "): %s\n", failed.first,
                failed.last, error.what());
  }
  return failed.first <= spoiled && spoiled < failed.last;
}

} // namespace

int main() {
  std::minstd_rand random;
  std::uniform_real_distribution<double> amount(30'000, 120'000);
  std::vector<loan> loans(20'000);
  double serial = 0;
  for (loan &each : loans) {
    each = {amount(random), amount(random)};
    serial += expected_loss(each, scenarios - 1);
  }

  fj::pool one(1);
  fj::pool several(4);
  const double alone = one.invoke([&] { return worst_case_loss(loans); });
  const double shared = several.invoke([&] { return worst_case_loss(loans); });
  std::printf("worst-case loss: %.17g on 1 worker, %.17g on 4\n", alone,
              shared);

  // The serial loop groups its additions differently, so it rounds differently.
  const bool right = alone == shared && std::abs(shared / serial - 1) < 1e-9;
  const bool traced = traces_bad_record(several, loans, 12'345);
  return right && traced ? EXIT_SUCCESS : EXIT_FAILURE;
}
