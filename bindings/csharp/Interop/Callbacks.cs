namespace Gangway;

// Core holds only a callback's address, so its delegate belongs in a static field.

internal unsafe delegate void LogCallback(gw_log_level level, byte* message, void* context);

internal unsafe delegate void DoneCallback(gw_status status, void* context);
