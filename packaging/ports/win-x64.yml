# The compiler for Windows: MinGW-w64 with the Universal C Runtime.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx_impl_win-64=14.3.0
  # For an import library in Microsoft's format, and for a test that links with it.
  - llvm-tools=22.1.0
  - lld=22.1.0
