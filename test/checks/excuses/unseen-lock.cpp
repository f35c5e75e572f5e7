// RUN: %both-ways %s

struct Log {
  int lines;
};
void show(const Log &);

void print(int n) {
  Log locked{}, bare{};
#pragma omp parallel sections
  {
#pragma omp section
    {
#pragma omp critical
      locked = Log{n}; // EXCUSED
      bare = Log{n};   // RACES
    }
#pragma omp section
    {
      show(locked);
      show(bare);
    }
  }
}
