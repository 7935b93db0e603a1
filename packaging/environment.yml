# The tools that ./dev builds, tests and lints with.
channels:
  - conda-forge
  - nodefaults
dependencies:
  # conda's compiler and sysroot keep the library's needs down to glibc 2.28.
  - gxx=14.4.0
  - sysroot_linux-64=2.28
  - meson=1.12.0
  - ninja=1.13.2
  - pkg-config=0.29.2
  # A 12.x toolkit, since code from a 13.x one does not load on a 12.x driver.
  - cuda-version=12.9
  - cuda-cudart-dev=12.9.79
  - cuda-driver-dev=12.9.79
  - cuda-nvcc=12.9.86
  - cuda-nvrtc-dev=12.9.86
  - cuda-nvtx-dev=12.9.79
  - dlpack=1.3
  # The C# typemaps depend on what this version emits.
  - swig=4.5.1
  - dotnet-sdk=10.0.401
  - dotnet-runtime=10.0.12
  - openjdk=21.0.10
  - catch2=3.16.0
  - rapidcheck=2023.4.13
  - libboost-devel=1.91.0
  - numpy=2.5.5
  # libFuzzer needs clang.
  - clangxx=22.1.0
  - compiler-rt=22.1.0
  - clang-tools=22.1.0
  - ruff=0.16.9
  - mypy=1.20.0
  - checkstyle=13.3.0
  - google-java-format=1.35.0
  # For the test of the CMake package.
  - cmake=4.4.4
  - shellcheck=0.11.0
