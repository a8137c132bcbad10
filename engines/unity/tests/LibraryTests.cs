using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using StandIns;
using UnityEngine;
using static Appetite.Tests.Helpers;

namespace Appetite.Tests
{
    /// <summary>A process loads a native library only once, so each test runs a copy of this program beside a bad library.</summary>
    static class LibraryTests
    {
        const string NotLoaded = "could not be loaded", OtherVersion = "another version";

        static string Library => Path.Combine(Project.Folder, Path.GetFileName(Directory.GetFiles(AppContext.BaseDirectory, "*appetite_c.*").Single()));

        public static void AMissingLibraryIsExplained() => RunCopy(NotLoaded, () => { });

        public static void ALibraryForAnotherSystemIsExplained() => RunCopy(NotLoaded, () => File.WriteAllText(Library, "not for this system"));

        public static void ALibraryOfAnotherAbiIsExplained() => RunCopy(OtherVersion, () => Compile(Native.AbiVersion + 1));

        /// <summary>Unity keeps the old library loaded when the package is updated.</summary>
        public static void AnOlderLibraryThatLacksFunctionsIsExplained() => RunCopy(OtherVersion, () => Compile(Native.AbiVersion));

        public static void ABrainThatWasImportedWithALibraryIsNotImportedAgain()
        {
            var brain = Import();
            Project.LoadScripts();
            Equal(brain, Project.At("Assets/npc.brain.toml"));
        }

        internal static void PlayWithout(string cause)
        {
            Project.LoadScripts();
            Import();
            Contains("restart Unity", Engine.Errors.Single());
            Logged(cause);
            Project.LoadScripts();
            Logged(cause);

            var brain = Project.At("Assets/npc.brain.toml");
            var npcs = new[] { Npc(brain), Npc(brain) };
            npcs[0].gameObject.AddComponent<AppetiteOverlay>();
            npcs[0].gameObject.AddComponent<AppetiteLineOfSight>();
            var pie = Food();
            Engine.Frames(3);
            AppetiteWorld.Emit("food", Vector3.up, 5);
            SenseGizmos.Draw(npcs[0].Component, UnityEditor.GizmoType.Selected);
            Contains(cause, Engine.Paint(new AgentInspector { target = npcs[0].Component }.OnInspectorGUI).Single().text);
            Contains(cause, Engine.Paint(new TargetInspector { target = pie }.OnInspectorGUI).Single().text);
            Logged(cause);

            Contains(cause, Refusal(() => _ = AppetiteWorld.Crowd));
            Contains(cause, Refusal(() => Brain.Parse("actions.idle = {}")));
            Contains(cause, Refusal(() => Brain.Load("npc.toml")));
            Contains(cause, Refusal(() => Save.Read("game.save")));
            Contains(cause, Refusal(() => Save.FromBytes(new byte[1])));
        }

        static void Compile(uint abi)
        {
            var source = Path.Combine(Project.Folder, "library.c");
            File.WriteAllText(source, $"unsigned appetite_abi_version(void) {{ return {abi}; }}");
            Run("cc", "-shared", "-fPIC", "-o", Library, source);
        }

        static void RunCopy(string cause, Action placeLibrary)
        {
            var program = typeof(LibraryTests).Assembly.Location;
            var copy = Path.Combine(Directory.CreateDirectory(Project.Folder).FullName, Path.GetFileName(program));
            File.Copy(program, copy);
            placeLibrary();
            using var self = Process.GetCurrentProcess();
            var runtime = self.MainModule.FileName;
            if (RuntimeInformation.FrameworkDescription.StartsWith("Mono")) Run(runtime, copy, cause);
            else Run(runtime, "exec", "--runtimeconfig", "engines/dotnet/Tests/runtimeconfig.json", copy, cause);
        }

        static void Run(string program, params string[] arguments)
        {
            var start = new ProcessStartInfo(program, string.Join(" ", arguments.Select(argument => $"\"{argument}\"")))
            {
                UseShellExecute = false,
                RedirectStandardOutput = true,
            };
            // Cargo adds its own folders, where the real library would be found.
            start.Environment.Remove("LD_LIBRARY_PATH");
            start.Environment.Remove("DYLD_FALLBACK_LIBRARY_PATH");
            using var process = Process.Start(start);
            var printed = process.StandardOutput.ReadToEnd();
            process.WaitForExit();
            Equal((0, ""), (process.ExitCode, printed));
        }
    }
}
