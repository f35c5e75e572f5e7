// To read the console while a thread runs is the parent's share of the work.
// RUN: %check forkjoin-fork-fork-join %s

#include <iostream>
#include <string>
#include <thread>

void serve();

void until_a_key_is_pressed() {
  std::thread server(serve);
  std::cin.get();
  server.join();
}

int while_a_number_is_typed() {
  int number = 0;
  std::thread server(serve);
  std::cin >> number;
  server.join();
  return number;
}

void while_a_line_is_typed(std::string &line) {
  std::thread server(serve);
  std::getline(std::cin, line);
  server.join();
}

void read_after_the_join() {
  std::thread server(serve);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this thread is joined before the parent does anything else
  server.join();
  std::cin.get();
}
