using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using static Appetite.Tests.Check;

namespace Appetite.Tests
{
    /// <summary>Holds the public enums, and the layouts that a runtime gives the generated structs, to appetite.h.</summary>
    internal static class HeaderTests
    {
        private const string Header = "crates/appetite-c/include/appetite.h";

        public static void TheCCompilerAgreesOnEveryLayoutAndConstant(Fixture fixture)
        {
            var structs = typeof(Native).GetNestedTypes().Where(type => type.IsValueType && !type.IsEnum && type != typeof(Native.Point)).ToArray();
            Equal(Regex.Matches(File.ReadAllText(Header), @"typedef struct \{").Count, structs.Length);
            var claims = structs.SelectMany(Layout)
                .Concat(Constants<Status>("STATUS")).Concat(Constants<Reason>("REASON"))
                .Concat(Constants<Native.Moment>("MOMENT")).Concat(Constants<Native.Outcome>("OUTCOME")).Concat(Constants<Native.Sort>("SORT"))
                .Append($"APPETITE_ABI_VERSION == {Native.AbiVersion} && APPETITE_NONE == {Native.None}ull");
            string source = fixture.Write("layouts.c", string.Concat(claims.Select(claim => $"_Static_assert({claim}, \"{claim}\");\n")));
            using var compiler = Process.Start(new ProcessStartInfo("cc", $"-fsyntax-only -include {Header} \"{source}\"") { UseShellExecute = false });
            compiler.WaitForExit();
            Equal(0, compiler.ExitCode);
        }

        public static void ThePublicEnumsLackNoValue()
        {
            string header = File.ReadAllText(Header);
            int CountOf(string prefix) => Regex.Matches(header, $@"APPETITE_{prefix}_(?!NONE)\w+ = ").Count;
            Equal(CountOf("STATUS"), Enum.GetValues(typeof(Status)).Length);
            Equal(CountOf("REASON"), Enum.GetValues(typeof(Reason)).Length);
        }

        private static IEnumerable<string> Layout(Type type) => type.GetFields()
            .Select(field => $"offsetof(Appetite{type.Name}, {Snake(field.Name)}) == {Marshal.OffsetOf(type, field.Name)}"
                + $" && sizeof(((Appetite{type.Name} *)0)->{Snake(field.Name)}) == {SizeOf(field.FieldType)}")
            .Append($"sizeof(Appetite{type.Name}) == {SizeOf(type)}");

        private static int SizeOf(Type type) => type.IsPointer ? IntPtr.Size : Marshal.SizeOf(type.IsEnum ? type.GetEnumUnderlyingType() : type);

        private static IEnumerable<string> Constants<T>(string prefix) where T : Enum =>
            Enum.GetValues(typeof(T)).Cast<T>().Select(value => $"APPETITE_{prefix}_{Snake(value.ToString()).ToUpperInvariant()} == {value:D}");

        private static string Snake(string name) => Regex.Replace(name, "(?<=.)[A-Z]", "_$0").ToLowerInvariant();
    }
}
