using GangwayTests;
using Xunit.Runner.InProc.SystemConsole;

// The tests read process-wide counters.
[assembly: CollectionBehavior(CollectionBehavior.CollectionPerAssembly)]

return args switch
{
    ["--scenario", var name] => Scenarios.Run(name),
    ["--client", .. var rest] => Client.Run(UpstreamTests.Assembly, rest),
    _ => await ConsoleRunner.Run(args),
};
