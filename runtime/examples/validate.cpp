// Checks orders against rules. Each task returns a list of its own, so nothing
// is shared, and the violations come out in the order of the input.
#include <fj/fj.hpp>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <span>
#include <vector>

namespace {

struct order {
  int id;
  int quantity;
  int price;
  int discount;
};

struct rule {
  const char *complaint;
  bool (*holds)(const order &);
};

constexpr std::array rules{
    rule{"nothing is ordered",
         [](const order &each) { return each.quantity > 0; }},
    rule{"the discount exceeds the price",
         [](const order &each) { return each.discount <= each.price; }},
    rule{"the total needs approval", [](const order &each) {
           return each.quantity * each.price < 4'900'000;
         }}};

struct violation {
  int order_id;
  const rule *broken;

  bool operator==(const violation &) const = default;
};
using violations = std::vector<violation>;

violations check(std::span<const order> orders) {
  violations found;
  for (const order &each : orders)
    for (const rule &tested : rules)
      if (!tested.holds(each))
        found.push_back({each.id, &tested});
  return found;
}

violations check_in_parallel(std::span<const order> orders) {
  return fj::parallel_reduce(
      0, orders.size(), violations(),
      [=](std::size_t begin, std::size_t end) {
        return check(orders.subspan(begin, end - begin));
      },
      [](violations left, const violations &right) {
        left.insert(left.end(), right.begin(), right.end());
        return left;
      });
}

std::vector<order> make_orders(int count) {
  std::minstd_rand random;
  const auto below = [&](unsigned limit) { return int(random() % limit); };
  std::vector<order> orders;
  for (int id = 0; id < count; ++id)
    orders.push_back({id, below(500), below(10'000), below(20)});
  return orders;
}

} // namespace

int main() {
  const std::vector<order> orders = make_orders(500'000);

  fj::pool pool;
  const violations found =
      pool.invoke([&] { return check_in_parallel(orders); });

  std::printf("%zu violations in %zu orders\n", found.size(), orders.size());
  for (std::size_t i = 0; i < found.size() && i < 3; ++i)
    std::printf("order %d: %s\n", found[i].order_id,
                found[i].broken->complaint);
  return found == check(orders) ? EXIT_SUCCESS : EXIT_FAILURE;
}
