// RUN: %check forkjoin-blocking-call %s
// RUN: %check forkjoin-blocking-call %s --check-prefixes=CHECK,STRICT --config='{CheckOptions: {forkjoin.StrictMode: true}}'

#include <stdio.h>
#include <unistd.h>

void load(const char **paths, int *first, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    FILE *own = fopen(paths[i], "r");
    // STRICT: :[[@LINE-1]]:17: warning: 'fopen' waits for file I/O
    first[i] = fgetc(own);
    fclose(own);
    sleep(1);
    // CHECK: :[[@LINE-1]]:5: warning: 'sleep' sleeps
  }
}

void print(FILE *shared, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    fprintf(shared, "%d", i);
  // CHECK: :[[@LINE-1]]:5: warning: 'fprintf' waits for file I/O
}
