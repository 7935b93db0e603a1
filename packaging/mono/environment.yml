channels:
  - conda-forge
  - nodefaults
dependencies:
  - mono=6.12.0.199
