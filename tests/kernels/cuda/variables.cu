// Each form of a module's variable has 16 bytes. `last_words` gives the last int of each.

struct Quad {
  int a, b, c, d;
};
template <class T, int n>
struct Fixed {
  T values[n];
};

extern "C" __device__ __constant__ int linked[4];
extern __device__ int declared[4];
extern __device__ int declared[4];
extern __constant__ int announced[4];
__constant__ int announced[4] = {1, 2, 3, 4};
extern "C" {
__constant__ int braced[4];
}
extern "C" __device__ int initialized[4] = {5};
__device__ int first[4] = {1, 2}, second[2][2];
Quad __device__ late = {1, 2, 3, 4};
__device__ struct {
  int a, b, c, d;
} nameless;
static __constant__ __align__(16) Fixed<int, 4> templated{{1}};
__device__ struct Quad elaborated{1};
__device__ volatile int4 changing;
__device__ __constant__ const int constant[4] = {1, 2, 3, 4};
__device__ long long (*pointers[2])(int);

// These look like variables, and are none.
__device__ struct Named {
  int member;
};
__device__ struct Derived : Named {};
__device__ enum Choice { one, other };
typedef __device__ int (*Function)(int);
__device__ struct Quad make_quad(int);

extern "C" __global__ void last_words(int* out, int three) {
  const int words[] = {linked[3],      declared[3],
                       announced[3],   braced[3],
                       initialized[3], first[3],
                       second[1][1],   late.d,
                       nameless.d,     templated.values[3],
                       changing.w,     constant[three],
                       elaborated.d,   int((unsigned long long)pointers[1] >> 32)};
  for (const int word : words) *out++ = word;
}

struct Counter {
  __device__ Counter() {}
  int value;
};
__shared__ Counter outer;
extern __shared__ int area[];

template <int a, int b>
struct Product {
  static constexpr int value = a * b;
};

extern "C" __global__ void __launch_bounds__(Product<8, 4>::value, 2) shared_forms(int* out) {
  static struct {
    int x, y;
  } __shared__ pair;
  static __shared__ union {
    int whole;
    char bytes[4];
  };
  __shared__ Counter counters[2], *chosen;
  extern __shared__ unsigned same_area[];
  if (threadIdx.x == 0) {
    pair.y = 1, whole = 20, counters[1].value = 300, chosen = counters + 1;
    outer.value = 4000, area[2] = 50000;
  }
  __syncthreads();
  out[threadIdx.x] = pair.y + bytes[0] + chosen->value + outer.value + same_area[2];
}
