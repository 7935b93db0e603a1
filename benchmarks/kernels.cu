// As little work as four arguments allow, with a result that shows every launch.
extern "C" __global__ void tally(float* total, int index, float add, float subtract) {
  total[index] += add - subtract;
}
