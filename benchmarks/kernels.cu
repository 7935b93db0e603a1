// As little work as four arguments allow, with a result that shows every launch.
extern "C" __global__ void tally(float* total, int index, float add, float subtract) {
  total[index] += add - subtract;
}

extern "C" __global__ void nothing() {}

// Takes a time that grows with `turns`, and then adds the input to the total.
extern "C" __global__ void dwell(unsigned* total, const volatile unsigned* input, unsigned long long turns) {
  unsigned value = *input;
  for (unsigned long long turn = 0; turn < turns; ++turn) value &= *input;
  *total += value;
}
