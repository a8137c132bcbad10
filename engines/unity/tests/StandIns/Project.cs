using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using Appetite;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;
using Object = UnityEngine.Object;

namespace StandIns
{
    /// <summary>A project's folder and its asset database. A file is imported when its contents, its name or a dependency changes.</summary>
    static class Project
    {
        public static readonly string Folder = Path.Combine(Path.GetTempPath(), $"appetite-unity-{Guid.NewGuid()}");
        public static readonly Dictionary<string, Object> Assets = new();
        public static readonly HashSet<(string asset, string source)> Dependencies = new();
        public static readonly Dictionary<string, string> Guids = new();

        static readonly Dictionary<string, Hash128> CustomDependencies = new();
        static readonly HashSet<string> Changed = new();

        public static void Clear()
        {
            if (Directory.Exists(Folder)) Directory.Delete(Folder, true);
            Assets.Clear();
            Dependencies.Clear();
            Guids.Clear();
            CustomDependencies.Clear();
        }

        /// <summary>Writes a file, and imports it and whatever depends on it.</summary>
        public static AppetiteBrain Save(string path, string text)
        {
            var file = FileUtil.GetPhysicalPath(path);
            Directory.CreateDirectory(Path.GetDirectoryName(file)!);
            File.WriteAllText(file, text);
            Guids.TryAdd(path, Guid.NewGuid().ToString("N"));
            Changed.Add(path);
            Refresh(new[] { path }, new());
            return At(path);
        }

        public static AppetiteBrain At(string path) => AssetDatabase.LoadAssetAtPath<AppetiteBrain>(path);

        /// <summary>Moves a file or a folder. Each file keeps its GUID and what was imported from it.</summary>
        public static void Move(string from, string to)
        {
            var moves = Guids.Keys.Where(path => path == from || path.StartsWith($"{from}/")).ToDictionary(path => path, path => to + path[from.Length..]);
            foreach (var (old, path) in moves)
            {
                Directory.CreateDirectory(Path.GetDirectoryName(FileUtil.GetPhysicalPath(path))!);
                File.Move(FileUtil.GetPhysicalPath(old), FileUtil.GetPhysicalPath(path));
                if (Guids.Remove(old, out var guid)) Guids[path] = guid;
                if (Assets.Remove(old, out var asset)) Assets[path] = asset;
                foreach (var link in Dependencies.Where(link => link.asset == old).ToList())
                {
                    Dependencies.Remove(link);
                    Dependencies.Add((path, link.source));
                }
                Changed.UnionWith(new[] { old, path });
            }
            Refresh(moves.Where(move => Path.GetFileName(move.Key) != Path.GetFileName(move.Value)).Select(move => move.Value), moves);
        }

        /// <summary>As the editor starts, or compiles scripts. What was imported is kept.</summary>
        public static void LoadScripts()
        {
            foreach (var method in typeof(Project).Assembly.GetTypes().SelectMany(type => type.GetMethods(Engine.Statics)))
                if (method.IsDefined(typeof(InitializeOnLoadMethodAttribute))) method.Invoke(null, null);
            Refresh(new string[0], new());
        }

        public static void Register(string dependency, Hash128 value)
        {
            if (!CustomDependencies.TryGetValue(dependency, out var old) || !old.Equals(value)) Changed.Add(dependency);
            CustomDependencies[dependency] = value;
        }

        static void Refresh(IEnumerable<string> due, Dictionary<string, string> moves)
        {
            var imported = due.Union(Dependencies.Where(link => Changed.Contains(link.source)).Select(link => link.asset)).ToArray();
            Changed.Clear();
            foreach (var asset in imported.Where(IsClaimed)) Import(asset);
            var lists = new object[] { imported, new string[0], moves.Values.ToArray(), moves.Keys.ToArray() };
            foreach (var type in typeof(Project).Assembly.GetTypes().Where(type => type.IsSubclassOf(typeof(AssetPostprocessor))))
                type.GetMethod("OnPostprocessAllAssets", Engine.Statics)!.Invoke(null, lists);
        }

        static bool IsClaimed(string path) =>
            typeof(BrainImporter).GetCustomAttribute<ScriptedImporterAttribute>()!.fileExtensions.Any(extension => path.EndsWith($".{extension}"));

        static void Import(string path)
        {
            Dependencies.RemoveWhere(link => link.asset == path);
            var context = new AssetImportContext(path);
            new BrainImporter().OnImportAsset(context);
            // The worst case: scripts are left holding the old object, destroyed.
            if (Assets.Remove(path, out var old)) old.IsDestroyed = true;
            if (context.mainObject != null) Assets[path] = context.mainObject;
        }
    }
}
