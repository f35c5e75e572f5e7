// RUN: %both-ways %s

static double *sines, *cosines;
double *tabulate(int phase);

static double sine(int at) {
  if (!sines)
    sines = tabulate(0); // EXCUSED
  return sines[at];
}

static double cosine(int at) {
  if (!cosines)
    cosines = tabulate(90); // RACES
  return cosines[at];
}

void wave(double *out, int n) {
  sine(0);
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    out[i] = sine(i) + cosine(i);
}
