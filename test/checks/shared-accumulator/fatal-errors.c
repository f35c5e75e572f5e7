// RUN: %check forkjoin-shared-accumulator %s
// What a program calls as it dies of an error is not judged.

void exit(int), abort(void);
int broken(int);
int open_files, reports, results, served;

void shut_down(void) { open_files = open_files - 1; }
void report(void) { ++reports; }
// CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: 'reports' is modified
void publish(void) { ++results; }
// CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: 'results' is modified
void serve(void) { ++served; }
// CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: 'served' is modified

void run(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    if (broken(i) == 1) {
      shut_down();
      exit(1);
    }
    if (broken(i) == 2) {
      report();
      continue;
    }
    if (broken(i) == 3) {
      publish();
      exit(0);
    }
    if (broken(i) == 4) {
      while (!broken(i))
        serve();
      abort();
    }
  }
}
