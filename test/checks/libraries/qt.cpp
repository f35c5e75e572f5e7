// RUN: %check forkjoin-shared-accumulator,forkjoin-blocking-call %s -- -fPIC %qt

#include <QtConcurrent/qtconcurrentrun.h>
#include <QtCore/QList>
#include <QtCore/QThread>

void detaches(const QList<int> &source, QList<int> &own, int n) {
  QList<int> copy = source, detached = source, only_read = source;
  detached.detach();
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    copy[i] = i;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'copy'
    detached[i] = own[i] = only_read.at(i);
  }
}

int result_at() {
  int side = 0;
  QFuture<int> answer = QtConcurrent::run([&] { return side = 1; });
  return answer.resultAt(0) + side;
}

void continuations(QFuture<void> first, QFuture<void> second, QObject *window) {
  first.then(window, [] { QThread::sleep(1); });
  second.then([] { QThread::sleep(1); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'QThread::sleep'
}
