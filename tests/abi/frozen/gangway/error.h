/* The calling thread's last failure. Calls that succeed leave it alone. */
#ifndef GANGWAY_ERROR_H
#define GANGWAY_ERROR_H

#include <gangway/base.h>

GW_BEGIN_DECLS

/** The argument, its value and the limit. Valid until this thread's next failure; never null. */
GW_API const char* gw_error_get_message(void);

/**
 * The CUresult with which the driver refuses the same call, on either device; for
 * GW_ERROR_COMPILATION, the nvrtcResult. Zero where the check is Gangway's alone.
 */
GW_API int32_t gw_error_get_cuda_result(void);

GW_END_DECLS

#endif
