/** CUDA memory objects, on a GPU or with none. */
module dev.gangway {
  requires jdk.unsupported;

  exports dev.gangway;
}
