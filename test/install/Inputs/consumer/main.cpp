#include <cstdio>
#include <fj/fj.hpp>
#include <unistd.h>

int main() {
  const auto slow_square = [](int i) { return usleep(1), i * i; };
  const auto add = [](int left, int right) { return left + right; };
  std::printf("sum %d\n", fj::parallel_reduce(0, 10, 0, slow_square, add));
}
