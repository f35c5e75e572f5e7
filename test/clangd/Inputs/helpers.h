#include <tbb/parallel_for.h>
#include <unistd.h>

inline void pause_briefly() { usleep(10); }

template <class Value> void add_to(Value &total, Value amount) { total += amount; }

template <class Body> void for_each_row(int rows, const Body &body) {
  tbb::parallel_for(0, rows, [&](auto row) { body(row); });
}
