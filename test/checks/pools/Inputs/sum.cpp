#include "crew.h"

long sum(Crew &crew, int n) {
  long total = 0;
  for (int i = 0; i < n; ++i)
    crew.post([&, i] { total += i; });
  crew.settle();
  return total;
}
