using GangwayTests;
using Xunit.Runner.InProc.SystemConsole;

// The tests read process-wide counters.
[assembly: CollectionBehavior(CollectionBehavior.CollectionPerAssembly)]

return args is ["--scenario", var name] ? Scenarios.Run(name) : await ConsoleRunner.Run(args);
