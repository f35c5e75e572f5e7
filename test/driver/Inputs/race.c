long race(int size) {
  long total = 0;
#pragma omp parallel for
  for (int i = 0; i < size; ++i)
    total += i;
  return total;
}
