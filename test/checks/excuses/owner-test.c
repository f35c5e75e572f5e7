// RUN: %both-ways %s

void gather(double *owned, double *positive, const int *owner, int parts, int n) {
#pragma omp parallel for
  for (int part = 0; part < parts; ++part)
    for (int j = 0; j < n; ++j) {
      if (owner[j] == part)
        owned[j] += part; // EXCUSED
      if (owner[j] > 0)
        positive[j] += part; // RACES
    }
}
