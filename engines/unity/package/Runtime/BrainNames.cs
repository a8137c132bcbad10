#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Appetite
{
    /// <summary>The crowd's names for brains. Saves hold them, so they must not depend on the order in which assets are met.</summary>
    internal sealed class BrainNames
    {
        readonly Dictionary<AppetiteBrain, string> names = new();
        readonly HashSet<string> sharedStems = new();

        /// <summary>A built game knows only the paths of imported assets. Others go by their names, and by their contents too if two share a name.</summary>
        public string Of(AppetiteBrain asset)
        {
            if (asset.path != "") return Brain.NameOf(asset.path);
            if (names.TryGetValue(asset, out var name)) return name;
            var stem = Brain.NameOf($"{asset.name}.asset");
            if (names.FirstOrDefault(known => known.Value == stem).Key is { } namesake)
            {
                sharedStems.Add(stem);
                names[namesake] = Distinct(stem, namesake);
                AppetiteWorld.RefreshAll();
            }
            return names[asset] = sharedStems.Contains(stem) ? Distinct(stem, asset) : stem;
        }

        /// <summary>Whether a name, with or without overrides, could stand for either of two assets.</summary>
        public bool IsAmbiguous(string name) => sharedStems.Any(stem => name == stem || name.StartsWith($"{stem} #", StringComparison.Ordinal));

        string Distinct(string stem, AppetiteBrain asset)
        {
            var layers = new List<AppetiteBrain>();
            for (var layer = asset; layer is not null && !layers.Contains(layer); layer = layer.basis) layers.Add(layer);
            var contents = string.Join("\n", layers.Select(layer => layer.path != "" ? layer.path : $"{layer.text}\n{layer.overrides.ToToml()}"));
            var hashed = $"{stem} ({StableId.Of(contents):x})";
            // Assets with equal contents can stand for each other, so their order does not matter.
            var name = hashed;
            for (var number = 2; names.ContainsValue(name); number++) name = $"{hashed} {number}";
            return name;
        }
    }
}
