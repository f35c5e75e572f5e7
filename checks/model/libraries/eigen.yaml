# Eigen. Coefficients and blocks need no rows, since their declarations show them to be accessors.
version: 1
library: Eigen
namespaces: [Eigen]

types:
  - {names: [Eigen::ThreadPoolTempl], role: pool}
  - {names: [Eigen::Barrier], role: thread-safe}

functions:
  - classes: [Eigen::DenseBase, Eigen::MatrixBase, Eigen::PlainObjectBase]
    names: [setZero, setOnes, setConstant, setRandom, setIdentity, setLinSpaced, fill, resize,
            conservativeResize, normalize, transposeInPlace, reverseInPlace, operator<<]
    role: mutates
  - {classes: [Eigen::DenseBase], names: [swap], role: mutates, outputs: [1]}
  # Tasks may insert into different columns of a sparse matrix that has reserved room for them.
  - classes: [Eigen::SparseMatrix]
    names: [setFromTriplets, makeCompressed, setZero, resize, reserve, prune]
    role: mutates
  - {classes: [Eigen::LLT, Eigen::LDLT, Eigen::PartialPivLU, Eigen::FullPivLU, Eigen::HouseholderQR,
               Eigen::ColPivHouseholderQR, Eigen::JacobiSVD, Eigen::BDCSVD,
               Eigen::SelfAdjointEigenSolver], names: [compute], role: mutates}

  - {classes: [Eigen::ThreadPoolTempl], names: [Schedule], role: fork, subject: receiver, terminates: true}
  - {classes: [Eigen::ThreadPoolTempl], names: [CurrentThreadId], role: worker-index}
  - {classes: [Eigen::Barrier], names: [Notify], role: signal}
  - {classes: [Eigen::Barrier], names: [Wait], role: blocking, blocks: condition}
