// What the analysis makes of a function can be printed.
// RUN: %dump-facts --summary=record %s -- -fopenmp | FileCheck %s --check-prefix=SUMMARY
// RUN: %dump-facts --trace=record_all %s -- -fopenmp | FileCheck %s --check-prefix=TRACE

long total;

int record(long *slots, int at, int amount) {
  if (amount > 0)
    slots[at + 1] = amount;
#pragma omp critical
  total += amount;
  return 2 * at;
}

void record_all(long *slots, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    record(slots, i, 7);
}

// SUMMARY: summary of record
// SUMMARY-NEXT: 9: write slots[(at + 1)] = amount when positive(amount)
// SUMMARY-NEXT: 10: lock &omp critical
// SUMMARY-NEXT: 11: write &total = {{.*}} holding &omp critical
// SUMMARY: returns (2*at + 0)

// TRACE: trace of record_all
// TRACE: 16: fork
// TRACE: 18: call {{.*}}'record' when positive(
// TRACE: 9: write slots[([[I:i[0-9]+]] + 1)] = 7{{$}}
// TRACE: 11: write &total = {{.*}} holding &omp critical
// TRACE: 12: jump = (2*[[I]] + 0)
// TRACE: 16: join 'omp parallel for'
