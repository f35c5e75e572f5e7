// Keys that the shape of the code shows to repeat, beside keys that need not.
// RUN: %check forkjoin-overlapping-access,forkjoin-shared-accumulator %s

void nearest(const float *x, const float *centre, int *count, const int *row, float *weight, int n, int k) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    int best = 0, heaviest = row[i];
    for (int j = 1; j < k; ++j)
      if (x[i] - centre[j] < x[i] - centre[best])
        best = j;
    ++count[best];
    // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}}'count'
    for (int j = row[i]; j < row[i + 1]; ++j)
      if (centre[j] > centre[heaviest])
        heaviest = j;
    weight[heaviest] += 1;
  }
}

void neighbours(int **list, const int *size, double **x, double **force, double **child, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    for (int k = 0; k < size[i]; ++k) {
      const int j = list[i][k];
      const double d = x[i][0] - x[j][0];
      force[i][0] += d;
      force[j][0] -= d;
      // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}}'force'
      child[j][0] -= d;
    }
}

struct Vector {
  double x, y;
  void operator+=(const Vector &other) { x += other.x, y += other.y; }
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}}'normal
};

void normals(const int *corner, const Vector *ofFace, Vector *normal, Vector *place, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    normal[corner[i]] += ofFace[i];
    place[corner[i]] += ofFace[corner[i]];
  }
}

struct Mesh {
  int edges, *node;
  double *flux, *residual;
};

void meshesAndColours(Mesh *all, int n, double *total) {
  for (int m = 0; m < n; ++m) {
#pragma omp parallel for
    for (int i = 0; i < all[m].edges; ++i) {
      all[m].residual[all[m].node[i]] += all[m].flux[i];
      // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}}residual'
      total[all[m].node[i]] += all[m].flux[i];
    }
  }
}

void columns(const float *x, float *sum, float *ring, int rows, int width, int n) {
#pragma omp parallel for
  for (int i = 0; i < rows * width; ++i) {
    sum[i % width] += x[i];
    // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}}'sum'
    ring[i % n] += x[i];
  }
}

void tickets(const int *key, int *count, int *slot, int n) {
  int next = 0;
#pragma omp parallel
  for (int i; (i = __sync_fetch_and_add(&next, 1)) < n;) {
    ++count[key[i]];
    // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}}'count'
    ++slot[i];
  }
}

void clearThenCount(const int *key, int *early, int *late) {
#pragma omp parallel
  {
#pragma omp for
    for (int bin = 0; bin < 256; ++bin)
      early[bin] = 0;
#pragma omp for nowait
    for (int bin = 0; bin < 256; ++bin)
      late[bin] = 0;
    // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}}'late'
#pragma omp for
    for (int i = 0; i < 9999; ++i) {
#pragma omp atomic
      ++early[key[i]];
#pragma omp atomic
      ++late[key[i]];
    }
  }
}
