// RUN: %both-ways %s

#include <vector>

void grow(std::vector<int> &roomy, std::vector<int> &tight) {
  roomy.reserve(roomy.size() + 1);
  int *stays = &roomy[0], *moves = &tight[0];
#pragma omp parallel sections
  {
#pragma omp section
    {
      roomy.push_back(1); // EXCUSED
      tight.push_back(1); // RACES
    }
#pragma omp section
    *stays = *moves;
  }
}
