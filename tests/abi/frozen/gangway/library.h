/* The library as a whole: version, log and settings. */
#ifndef GANGWAY_LIBRARY_H
#define GANGWAY_LIBRARY_H

#include <gangway/base.h>

GW_BEGIN_DECLS

/** The version, as "major.minor.patch". */
GW_API const char* gw_library_get_version(void);

/** Receives one line, on any thread. It must not call Gangway. */
typedef void (*gw_log_callback)(gw_log_level level, const char* message, void* context);

/** Sends notices and warnings to `callback`; null sends them to stderr again. */
GW_API gw_status gw_log_set_callback(gw_log_callback callback, void* context);

/** Reads a setting. */
GW_API gw_status gw_setting_get(gw_setting setting, uint64_t* value);

/** Changes a setting, for calls that start later. */
GW_API gw_status gw_setting_set(gw_setting setting, uint64_t value);

GW_END_DECLS

#endif
