import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** One thing to measure, such as "array:512x512x512". run.py describes the protocol. */
record Work(String name, String who) {
  private static final double COLD = 0.02;

  /** Seconds in which the JIT optimises a short run. */
  private static final double HOT = 0.4;

  static float[] randomFloats(int count) {
    var random = new SplittableRandom();
    var values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = random.nextInt();
    }
    return values;
  }

  String kind() {
    return name.split(":")[0];
  }

  int number(int index) {
    return Integer.parseInt(name.split(":")[1].split("x")[index]);
  }

  void verify(boolean correct) {
    if (!correct) {
      throw new IllegalStateException(who + " gave a wrong result for " + name);
    }
  }

  void roundTrip(int count, Consumer<float[]> up, Consumer<float[]> down) {
    float[] source = randomFloats(count);
    float[] result = new float[count];
    measure("up", count == 1 ? HOT : COLD, 1, () -> up.accept(source), () -> {});
    measure("down", count == 1 ? HOT : COLD, 1, () -> down.accept(result), () -> {});
    verify(Arrays.equals(source, result));
  }

  void measure(String part, Runnable run) {
    measure(part, run, () -> {});
  }

  /** What is between runs is not timed. */
  void measure(String part, Runnable run, Runnable between) {
    measure(part, COLD, 1, run, between);
  }

  private void measure(String part, double warmUp, int repeats, Runnable run, Runnable between) {
    sample(warmUp, 1, Integer.MAX_VALUE, run, between);
    System.out.println(
        sample(0.06, 5, 1000, run, between).stream()
            .map(nanoseconds -> Float.toString(nanoseconds / 1e9f / repeats))
            .collect(Collectors.joining("\t", name + "\t" + part + "\t" + who + "\t", "")));
  }

  void measureLoop(String part, int elements, Runnable loop) {
    measure(part, HOT, elements, loop, () -> {});
  }

  /** Times batches of calls, with an untimed wait after each. */
  void measureCalls(String part, int repeats, Runnable call, Runnable wait) {
    Runnable batch =
        () -> {
          for (int i = 0; i < repeats; i++) {
            call.run();
          }
        };
    measure(part, HOT, repeats, batch, wait);
  }

  private static List<Long> sample(
      double seconds, int fewest, int most, Runnable run, Runnable between) {
    List<Long> samples = new ArrayList<>();
    long end = System.nanoTime() + (long) (seconds * 1e9);
    while (samples.size() < fewest || (System.nanoTime() < end && samples.size() < most)) {
      long start = System.nanoTime();
      run.run();
      samples.add(System.nanoTime() - start);
      between.run();
    }
    return samples;
  }
}
