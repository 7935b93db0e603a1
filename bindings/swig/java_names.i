// The methods that do not simply take their C function's name, and those that users do not see.

%rename(synchronize) wait;
%rename(getContext) DeviceHandle::getRaw;
%rename(getDeviceName) DeviceHandle::getName;
%rename(getFreeDeviceMemorySize) DeviceHandle::getFreeMemory;
%rename(pushContext) DeviceHandle::pushCurrent;
%rename(readMemoryStats) DeviceHandle::getMemoryStats;
%rename(setPoolCap) DeviceHandle::setMemoryPoolCap;
%rename(trim) DeviceHandle::trimMemory;
%rename(refreshHost) ResidentHandle::refreshHostRange;
%rename(refreshDevice) ResidentHandle::refreshDeviceRange;
%rename(getCuArray) ArrayHandle::getRaw;
%rename(getCuMipmappedArray) MipmapHandle::getRaw;
%rename(getSurfObject) SurfaceHandle::getRaw;
%rename(getTexObject) TextureHandle::getRaw;
%rename(getStream) StreamHandle::getRaw;
%rename(waitEvent) StreamHandle::follow;
%rename(getEvent) EventHandle::getRaw;
%rename(getCuModule) ModuleHandle::getRaw;
%rename(getCuGraphicsResource) GraphicsHandle::getRaw;
%rename(getCuFunction) KernelHandle::getRaw;
%rename(getKernelName) KernelHandle::getName;
%rename(copy) GraphHandle::clone;
%rename(setMaxDynamicSharedMemory) KernelHandle::setMaxDynamicShared;

%define %gw_internal(METHOD)
%javamethodmodifiers METHOD "/* package-private */";
%enddef

// The hand-written classes call these.
%gw_internal(access)
%gw_internal(dispose)
%gw_internal(DeviceHandle::retain)
%gw_internal(DeviceHandle::release)
%gw_internal(BufferHandle::getHostPointer)
%gw_internal(ResidentHandle::marshal)
%gw_internal(ArrayHandle::saveNpy)
%gw_internal(EventHandle::getElapsed)
%gw_internal(GraphicsHandle::setMapFlags)
%gw_internal(GraphHandle::beginNode)
%gw_internal(GraphHandle::addNode)
%gw_internal(GraphHandle::setNode)
%gw_internal(GraphHandle::getDevice)

// jni/ serves these: the last error, and the functions that take a callback.
%ignore gw_error_get_message;
%ignore gw_error_get_cuda_result;
%ignore gw_log_set_callback;
%ignore StreamHandle::whenDone;

// A Java thread must not hold up a stream: whenDone serves instead.
%ignore StreamHandle::addCallback;

// These may wait, so they cannot hold a Java array. Bulk access goes through gw_resident_access.
%ignore ResidentHandle::get;
%ignore ResidentHandle::set;
