# OpenCV's core. Mat::at and Mat::ptr need no rows, since their declarations show them to be accessors.
version: 1
library: OpenCV
words:
  parallel-for: cv::parallel_for_
  per-worker: cv::TLSData

types:
  - {names: [cv::Range], role: range}
  - {names: [cv::TLSData], role: per-worker}

functions:
  - {names: [cv::parallel_for_], role: parallel-for, first: 1, body: 2}
  - {classes: [cv::Mat], names: [forEach], role: parallel-for, subject: none, body: 1}
  - {names: [cv::getThreadNum], role: worker-index}
  - {names: [cv::getNumThreads], role: worker-count}

  - {classes: [cv::Mat], names: [push_back], role: appends}
  - {classes: [cv::Mat], names: [release, pop_back], role: removes}
  - {classes: [cv::Mat], names: [create, resize, reserve], role: mutates}
  # A mask may confine each task to elements of its own.
  - {classes: [cv::Mat], names: [setTo], when: {argument: 2, types: [cv::Mat]}, role: none}
  - {classes: [cv::Mat], names: [setTo], role: mutates}
  - {classes: [cv::RNG], names: [next, uniform, gaussian, fill, operator()], role: mutates}
