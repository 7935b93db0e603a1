package dev.gangway.tests;

import java.io.PrintWriter;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/**
 * Runs the tests that match a tag expression, naming each as it ends so that a crash can be placed.
 */
final class Runner implements TestExecutionListener {
  public static void main(String[] args) {
    // A regular expression for Class#method.
    String names = System.getenv().getOrDefault("GANGWAY_JAVA_TESTS", ".*");
    PostDiscoveryFilter chosen =
        test ->
            FilterResult.includedIf(
                !(test.getSource().orElse(null) instanceof MethodSource method)
                    || (method.getJavaClass().getSimpleName() + "#" + method.getMethodName())
                        .matches(names));
    var request =
        LauncherDiscoveryRequestBuilder.request()
            .selectors(DiscoverySelectors.selectPackage(Runner.class.getPackageName()))
            .filters(TagFilter.includeTags(args[0]), chosen)
            .build();
    var listener = new SummaryGeneratingListener();
    LauncherFactory.create().execute(request, listener, new Runner());
    var summary = listener.getSummary();
    var out = new PrintWriter(System.out, true);
    summary.printFailuresTo(out, 12);
    summary.printTo(out);
    System.exit(
        summary.getTotalFailureCount() == 0 && summary.getTestsSucceededCount() > 0 ? 0 : 1);
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    if (test.isTest()) {
      System.out.println(result.getStatus() + " " + test.getLegacyReportingName());
    }
  }
}
