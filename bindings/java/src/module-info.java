/** CUDA memory objects, on a GPU or with none. */
module dev.gangway {
  exports dev.gangway;
}
