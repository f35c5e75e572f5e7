// RUN: %both-ways %s

void scatter(double *out, int *count, const int *place, const int *key, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    out[place[i]] = i; // EXCUSED
    count[key[i]]++;   // RACES
  }
}
