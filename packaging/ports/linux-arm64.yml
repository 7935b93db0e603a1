# The compiler for arm64, whose sysroot keeps the library's needs down to glibc 2.28.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx_impl_linux-aarch64=14.3.0
  - sysroot_linux-aarch64=2.28
