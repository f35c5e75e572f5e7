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

long tablesMade, layersRun;

struct Kernel {
  virtual void prepare() {}
};
struct TabledKernel : Kernel {
  void prepare() override { ++tablesMade; } // EXCUSED
};
struct Layer {
  virtual void forward(Kernel &) = 0;
};
template <int> struct Plain : Layer {
  void forward(Kernel &) override {}
};
template struct Plain<1>;
template struct Plain<2>;
template struct Plain<3>;
template struct Plain<4>;
template struct Plain<5>;
template struct Plain<6>;
struct Convolution : Layer {
  void forward(Kernel &kernel) override {
    kernel.prepare();
    ++layersRun; // RACES
  }
};

void infer(Layer &layer, Kernel &kernel) {
#pragma omp parallel
  layer.forward(kernel);
}
