#include "jobs.h"
#include <unistd.h>

long total(const int *sizes, int count) {
  long sum = 0;
  jobs::for_range(0, count, [&](int i) { sum += sizes[i]; });
  return sum;
}

void fetch(const char **urls, int count) {
  jobs::Batch batch;
  for (int i = 0; i < count; ++i)
    batch.add([=] { jobs::download(urls[i], 5000); });
  batch.finish();
}

void pace(int count) {
  jobs::for_range(0, count, [](int) { usleep(10); });
}

void look_alikes(const char **urls, int *sizes, int count) {
  jobs::for_range(0, count, [&](int i) { sizes[i] += 1; });
  jobs::for_range(0, count, [&](int i) { jobs::download(urls[i], 0); });
}
