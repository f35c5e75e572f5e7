// RUN: %both-ways %s

int latest, calls;

struct Inner {
  virtual void use(int) {}
};
struct Recording : Inner {
  void use(int value) override {
    latest = value; // EXCUSED
    ++calls;        // RACES
  }
};
struct Outer {
  virtual void pass(int) {}
};
struct Forwarding : Outer {
  void pass(int value) override { next->use(value); }
  Inner *next;
};

void pass_all(Outer &outer, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    outer.pass(i);
}
