// RUN: %check forkjoin-pool-in-hot-path %s

#include <algorithm>
#include <fj/annotations.h>
#include <memory>
#include <mutex>
#include <vector>

struct FJ_POOL Pool {
  explicit Pool(int threads);
  ~Pool();
  template <class F> FJ_PARALLEL_FOR void for_each_index(int, F) {}
};

void use(Pool &);

void in_a_loop(int n) {
  for (int i = 0; i < n; ++i) {
    Pool pool(4);
    // CHECK: :[[@LINE-1]]:10: warning: a 'Pool' is made in every iteration of a loop, {{.*}}; make it once, and pass it in
    // CHECK: :[[@LINE-3]]:3: note: the loop is here
    use(pool);
  }
}

void before_the_loop(int n) {
  Pool pool(4);
  for (int i = 0; i < n; ++i)
    use(pool);
}

void on_the_heap(int n) {
  while (n--) {
    Pool *pool = new Pool(4);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: a 'Pool' is made in every iteration
    use(*pool);
    delete pool;
  }
}

void in_a_task(int n, Pool &outer) {
  outer.for_each_index(n, [](int) {
    Pool inner(2);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: a 'Pool' is made inside a task
    use(inner);
  });
}

static void handle(int) {
  auto pool = std::make_shared<Pool>(4);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: a 'Pool' is made in every iteration
  use(*pool);
}

void in_a_callee(const std::vector<int> &requests) {
  std::for_each(requests.begin(), requests.end(), [](int id) { handle(id); });
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: note: 'handle' is called here
}

static void set_up() {
  Pool pool(4);
  use(pool);
}

void in_a_statement_macro() {
  do {
    set_up();
  } while (0);
}

void statics(int n) {
  for (int i = 0; i < n; ++i) {
    static Pool shared(4);
    thread_local Pool own(2);
    use(i % 2 ? shared : own);
  }
}

class Engine {
public:
  Pool &pool() {
    if (!pool_)
      pool_ = std::make_unique<Pool>(4);
    return *pool_;
  }

private:
  std::unique_ptr<Pool> pool_;
};

void made_on_demand(int n, Engine &engine) {
  static std::once_flag once;
  static Pool *global;
  for (int i = 0; i < n; ++i) {
    use(engine.pool());
    std::call_once(once, [] { global = new Pool(4); });
  }
}

static void use_or_make(Pool *given) {
  if (given)
    return use(*given);
  Pool own(4);
  use(own);
}

void always_given(int n) {
  Pool pool(4);
  for (int i = 0; i < n; ++i)
    use_or_make(&pool);
}

void tries_each_size() {
  for (int threads = 1; threads <= 8; threads *= 2) {
    Pool pool(threads);
    use(pool);
  }
}

int main() {
  for (int round = 0; round < 3; ++round) {
    Pool pool(4);
    use(pool);
  }
}

void kept_for_later(std::vector<std::unique_ptr<Pool>> &pools) {
  for (int node = 0; node < 4; ++node)
    pools.push_back(std::make_unique<Pool>(2));
}

void only_a_result_is_kept(int n, std::vector<int> &seen) {
  for (int i = 0; i < n; ++i) {
    Pool pool(4);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: a 'Pool' is made in every iteration
    seen.push_back(i);
    use(pool);
  }
}
