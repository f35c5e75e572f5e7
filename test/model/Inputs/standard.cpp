#include <aio.h>
#include <algorithm>
#include <any>
#include <arpa/inet.h>
#include <array>
#include <atomic>
#include <barrier>
#include <bitset>
#include <cassert>
#include <charconv>
#include <chrono>
#include <cmath>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <curl/curl.h>
#include <cwchar>
#include <deque>
#include <err.h>
#include <exception>
#include <execution>
#include <fcntl.h>
#include <filesystem>
#include <forward_list>
#include <fstream>
#include <functional>
#include <future>
#include <getopt.h>
#include <grp.h>
#include <iostream>
#include <iterator>
#include <latch>
#include <libpq-fe.h>
#include <list>
#include <map>
#include <memory>
#include <memory_resource>
#include <mqueue.h>
#include <mutex>
#include <netdb.h>
#include <numeric>
#include <omp.h>
#include <optional>
#include <poll.h>
#include <pthread.h>
#include <pwd.h>
#include <queue>
#include <random>
#include <semaphore.h>
#include <semaphore>
#include <set>
#include <shared_mutex>
#include <signal.h>
#include <span>
#include <sqlite3.h>
#include <sstream>
#include <stack>
#include <string>
#include <strings.h>
#include <sys/epoll.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/select.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <syslog.h>
#include <thread>
#include <threads.h>
#include <unistd.h>
#include <unordered_map>
#include <unordered_set>
#include <valarray>
#include <variant>
#include <vector>

// Clang declares a built-in when it is first used.
template <typename T> void useBuiltins(T *Word) {
  __sync_bool_compare_and_swap(Word, 0, 1);
  __sync_val_compare_and_swap(Word, 0, 1);
  __sync_lock_test_and_set(Word, 1);
  __sync_fetch_and_add(Word, 1);
  __sync_add_and_fetch(Word, 1);
  __sync_fetch_and_sub(Word, 1);
  __sync_sub_and_fetch(Word, 1);
}
template void useBuiltins(char *);
template void useBuiltins(short *);
template void useBuiltins(int *);
template void useBuiltins(long *);
