// Links Appetite's static library into an Unreal game. No Unreal tool has run it. See docs/engines/unreal.md.

using System.IO;
using UnrealBuildTool;

public class Appetite : ModuleRules
{
    public Appetite(ReadOnlyTargetRules Target) : base(Target)
    {
        Type = ModuleType.External;
        PublicSystemIncludePaths.Add(Path.Combine(ModuleDirectory, "include"));

        bool IsWindows = Target.Platform == UnrealTargetPlatform.Win64;
        string Library = IsWindows ? "appetite_c.lib" : "libappetite_c.a";
        PublicAdditionalLibraries.Add(Path.Combine(ModuleDirectory, "lib", Target.Platform.ToString(), Library));

        // What Rust's standard library needs.
        if (IsWindows)
        {
            PublicSystemLibraries.AddRange(new[] { "ntdll.lib", "userenv.lib", "ws2_32.lib", "dbghelp.lib" });
        }
        else if (Target.Platform == UnrealTargetPlatform.Linux)
        {
            PublicSystemLibraries.AddRange(new[] { "pthread", "dl", "m", "rt", "util" });
        }
    }
}
