package dev.gangway;

/** Source that does not compile. The message holds the compiler's log. */
public class NvrtcException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The nvrtcResult. */
  private final int nvrtcError;

  NvrtcException(int nvrtcError, String message) {
    super(message);
    this.nvrtcError = nvrtcError;
  }

  /** The nvrtcResult. */
  public int getNvrtcError() {
    return nvrtcError;
  }
}
