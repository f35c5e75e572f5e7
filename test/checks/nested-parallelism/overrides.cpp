// RUN: %check forkjoin-nested-parallelism %s

struct Layer {
  virtual void run(float *) = 0;
};
struct Double : Layer {
  void run(float *row) override {
#pragma omp parallel for
    for (int i = 0; i < 99; ++i)
      row[i] *= 2;
  }
};
struct Halve : Layer {
  void run(float *row) override {
#pragma omp parallel for
    for (int i = 0; i < 99; ++i)
      row[i] /= 2;
  }
};

void one_finding_for_all_overrides(Layer &any, float **rows) {
#pragma omp parallel for
  for (int i = 0; i < 9; ++i)
    any.run(rows[i]);
  // CHECK: :[[@LINE-1]]:5: warning: a parallel region inside another
}
