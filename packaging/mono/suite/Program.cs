using Xunit.Runner.InProc.SystemConsole;

// The tests read process-wide counters.
[assembly: CollectionBehavior(CollectionBehavior.CollectionPerAssembly)]

// After a plain return, Mono can crash as it aborts the timer that xunit starts last.
Environment.Exit(await ConsoleRunner.Run(args));
