# What runs the tests under Wine. The JDK also has the JNI header for Windows.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - openjdk=17.0.18
  - dotnet-runtime=10.0.0
