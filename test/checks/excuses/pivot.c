// RUN: %both-ways %s

void shortest_paths(int n, int path[n][n], int sum[n][n]) {
  for (int k = 0; k < n; ++k) {
#pragma omp parallel for
    for (int i = 0; i < n; ++i)
      for (int j = 0; j < n; ++j) {
        if (path[i][k] + path[k][j] < path[i][j])
          path[i][j] = path[i][k] + path[k][j]; // EXCUSED
        sum[i][j] += sum[k][j];                 // RACES
      }
  }
}
