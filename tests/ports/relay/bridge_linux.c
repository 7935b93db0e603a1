// The Linux half of linux_bridge.dll.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bridge.h"

static void* open_library(const char* name) { return dlopen(name, RTLD_NOW); }

static int run(char** arguments, char** output, size_t* length) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) return 127;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
  pid_t child = 0;
  if (posix_spawn(&child, arguments[0], &actions, NULL, arguments, environ) != 0) return 127;
  close(ends[1]);

  FILE* text = open_memstream(output, length);
  char chunk[4096];
  for (ssize_t count; (count = TEMP_FAILURE_RETRY(read(ends[0], chunk, sizeof chunk))) > 0;)
    fwrite(chunk, 1, count, text);
  fclose(text);
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128;
}

// Wine looks for this name.
const struct Bridge __wine_unix_call_funcs = {open_library, dlsym, run};
