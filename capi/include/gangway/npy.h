/* NumPy's .npy files. They have no bfloat16: save and load its bits as GW_ELEMENT_UINT16. */
#ifndef GANGWAY_NPY_H
#define GANGWAY_NPY_H

#include <gangway/base.h>

GW_BEGIN_DECLS

/** Saves a buffer that is not pitched as one dimension of `element`. A failed save leaves the old file whole.
 */
GW_API gw_status gw_buffer_save_npy(gw_buffer buffer, gw_element element, const char* path);

/** Loads a file of `element`, of any shape and byte order, into new device memory, flattened in C order. */
GW_API gw_status gw_buffer_load_npy(gw_device device, gw_element element, const char* path,
                                    gw_buffer* buffer);

GW_END_DECLS

#endif
