// RUN: %both-ways %s

int is_taken, winner, loser;

void compete(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    if (!__atomic_exchange_n(&is_taken, 1, __ATOMIC_SEQ_CST))
      winner = i; // EXCUSED
    else
      loser = i; // RACES
  }
}
