# Spark, of which only the jars and the launch scripts are used.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - pyspark=4.1.2
  - python=3.12
