#include <fj/fj.hpp>

int main() {
  auto half = fj::fork([] { return 21; });
  return half.join() == 21 ? 0 : 1;
}
