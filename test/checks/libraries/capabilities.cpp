// RUN: %check forkjoin-shared-accumulator %s

class __attribute__((capability("mutex"))) Turnstile {
public:
  void enter() __attribute__((acquire_capability()));
  void peek() __attribute__((acquire_shared_capability()));
  bool squeeze() __attribute__((exclusive_trylock_function(true)));
  void leave() __attribute__((release_generic_capability()));
};
void pass(Turnstile *Which) __attribute__((acquire_capability(*Which)));

class __attribute__((scoped_lockable)) Ticket {
public:
  explicit Ticket(Turnstile &For) __attribute__((acquire_capability(For)));
  ~Ticket() __attribute__((release_capability()));
  void tear() __attribute__((release_capability()));
};

void held(Turnstile &gate, long &a, long &b, long &c, long &d, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    gate.enter();
    a += i;
    gate.leave();
    pass(&gate);
    b += i;
    gate.leave();
    if (gate.squeeze()) {
      c += i;
      gate.leave();
    }
    Ticket ticket(gate);
    d += i;
  }
}

void not_held(Turnstile &gate, long &read_only, long &torn, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    gate.peek();
    read_only += i;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'read_only'
    gate.leave();
    Ticket ticket(gate);
    ticket.tear();
    torn += i;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'torn'
  }
}
