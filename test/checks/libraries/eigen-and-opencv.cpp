// RUN: %check forkjoin-shared-accumulator,forkjoin-overlapping-access %s -- -isystem/usr/include/eigen3 -isystem/usr/include/opencv4 -DEIGEN_DONT_VECTORIZE

#include <Eigen/Core>
#include <opencv2/core/utility.hpp>

void eigen_apart(Eigen::MatrixXd &m, Eigen::VectorXd &v, const Eigen::VectorXd &b) {
#pragma omp parallel for
  for (int i = 0; i < m.cols(); ++i) {
    for (int j = 0; j < m.rows(); ++j)
      m(j, i) = b(j) * v.size();
    v[i] = m.col(i).sum();
    m.col(i).setZero();
    m.col(i) += b;
    Eigen::Vector3d own;
    own.x() = i;
  }
}

void eigen_shared(Eigen::MatrixXd &m, Eigen::MatrixXd &first, Eigen::Vector3d &p, Eigen::VectorXd &scratch, const Eigen::VectorXd &b, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    m(0, 0) += i;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'m'
    first.col(0) += b;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'first
    p.x() += i;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'p
    scratch.setZero();
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'scratch'
  }
}

void blur(cv::Mat image);

void opencv(cv::Mat &image, cv::Mat &column, long &lit) {
  cv::parallel_for_(cv::Range(0, image.rows), [&](const cv::Range &rows) {
    for (int r = rows.start; r < rows.end; ++r) {
      float *line = image.ptr<float>(r);
      for (int c = 0; c < image.cols; ++c)
        line[c] = image.at<float>(r, c) * image.channels();
      blur(image);
    }
  });
  cv::parallel_for_(cv::Range(0, image.rows), [&](const cv::Range &rows) {
    for (int r = rows.start; r < rows.end; ++r)
      lit += image.at<float>(r, 0) > 0;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'lit'
    for (int r = rows.start; r < rows.end; ++r)
      column.at<float>(r, 0) = column.at<float>(r + 1, 0);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'column
  });
}

struct Darken : cv::ParallelLoopBody {
  cv::Mat &image;
  mutable float last = 0;
  explicit Darken(cv::Mat &image) : image(image) {}
  void operator()(const cv::Range &rows) const override {
    for (int r = rows.start; r < rows.end; ++r)
      last = image.at<float>(r, 0) /= 2;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}last'
  }
};
void darken(cv::Mat &image) { cv::parallel_for_(cv::Range(0, image.rows), Darken(image)); }
