// What the compiler's -fsanitize options call, in place of their run-time libraries.
