/* Attaches to NVTX as a profiler does, and writes the ranges down. */
#define NVTX_NO_IMPL
#include <nvtx3/nvToolsExt.h>
#include <stdio.h>
#include <string.h>

char heard[1024];

static void hear(const char* prefix, const char* text) {
  const size_t used = strlen(heard);
  snprintf(heard + used, sizeof heard - used, "%s%s", prefix, text);
}

static nvtxDomainHandle_t create(const char* name) {
  hear(name, ":");
  return (nvtxDomainHandle_t)heard;
}

static int push(nvtxDomainHandle_t domain, const nvtxEventAttributes_t* range) {
  (void)domain;
  hear("[", range->message.ascii);
  return 0;
}

static int pop(nvtxDomainHandle_t domain) {
  (void)domain;
  hear("]", "");
  return 0;
}

int InitializeInjectionNvtx2(NvtxGetExportTableFunc_t get_table) {
  const NvtxExportTableCallbacks* callbacks = get_table(NVTX_ETID_CALLBACKS);
  NvtxFunctionTable table = NULL;
  unsigned size = 0;
  callbacks->GetModuleFunctionTable(NVTX_CB_MODULE_CORE2, &table, &size);
  *table[NVTX_CBID_CORE2_DomainCreateA] = (NvtxFunctionPointer)create;
  *table[NVTX_CBID_CORE2_DomainRangePushEx] = (NvtxFunctionPointer)push;
  *table[NVTX_CBID_CORE2_DomainRangePop] = (NvtxFunctionPointer)pop;
  return 1;
}
