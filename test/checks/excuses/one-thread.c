// RUN: %both-ways %s

int once, by_two;
void show(int);

void count(void) {
#pragma omp parallel
  {
#pragma omp single nowait
    {
      ++once;   // EXCUSED
      ++by_two; // RACES
    }
#pragma omp single
    show(by_two);
  }
}
