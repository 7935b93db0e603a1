/* A libgangway of another version, for the binding to refuse. */
#include <gangway/library.h>

const char* gw_library_get_version(void) { return "0.0.0"; }
