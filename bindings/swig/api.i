// The C API, as every language sees it. A language's module defines %gw_handle and its typemaps,
// then includes this file. Each header is the interface of one handle kind.

%include <gangway/values.h>
%include <gangway/base.h>

%gw_handle(device, Device)
%gw_handle(buffer, Buffer)
%gw_handle(resident, Resident)
%gw_handle(array, Array)
%gw_handle(mipmap, Mipmap)
%gw_handle(surface, Surface)
%gw_handle(texture, Texture)
%gw_handle(stream, Stream)
%gw_handle(event, Event)
%gw_handle(program, Program)
%gw_handle(module, Module)
%gw_handle(kernel, Kernel)
%gw_handle(graph, Graph)
%gw_handle(linker, Linker)
%gw_handle(graphics, Graphics)

%include <gangway/error.h>
%include <gangway/library.h>
%include <gangway/handle.h>
%include <gangway/device.h>
%include <gangway/memory.h>
%include <gangway/view.h>
%include <gangway/buffer.h>
%include <gangway/resident.h>
%include <gangway/array.h>
%include <gangway/mipmap.h>
%include <gangway/surface.h>
%include <gangway/texture.h>
%include <gangway/stream.h>
%include <gangway/event.h>
%include <gangway/copy.h>
%include <gangway/program.h>
%include <gangway/module.h>
%include <gangway/kernel.h>
%include <gangway/graph.h>
%include <gangway/linker.h>
%include <gangway/npy.h>
%include <gangway/dlpack.h>
%include <gangway/graphics.h>
