opengl_sources = files('gl_memory.cpp', 'gl_object.cpp', 'graphics.cpp')
