using System.Runtime.InteropServices;
using Xunit.Runner.InProc.SystemConsole;

// The tests read process-wide counters.
[assembly: CollectionBehavior(CollectionBehavior.CollectionPerAssembly)]

// Mono's own shutdown can crash or deadlock as it stops the timer that xunit starts last.
ExitAtOnce(await ConsoleRunner.Run(args));

[DllImport("libc", EntryPoint = "_exit")]
static extern void ExitAtOnce(int status);
