package dev.gangway;

/** The target that data is marshalled for. Only CUDA and KEPLER get device pointers. */
public enum HybridizerFlavor {
  CUDA,
  OMP,
  AVX,
  KEPLER,
  PHI,
  PTX,
  JAVA,
  OPENCL,
  VSX,
  HYBOP,
  AVX512,
  JAVA_BYTECODE,
  HIP
}
