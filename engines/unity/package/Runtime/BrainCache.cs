#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Appetite
{
    /// <summary>Keeps a crowd's brains up to date with their assets. A broken edit leaves the old brain in place.</summary>
    internal sealed class BrainCache
    {
        readonly Crowd crowd;
        readonly Dictionary<string, AppetiteBrain> reimported = new();
        readonly BrainNames names = new();
        readonly Dictionary<string, (string? basis, string text, string overrides)> lastTried = new();
        readonly HashSet<string> kinds = new();
        readonly HashSet<(string, string)> reported = new();

        public BrainCache(Crowd crowd) => this.crowd = crowd;

        public bool Declares(string kind) => kinds.Contains(kind);

        /// <summary>Scripts may go on holding the object of an earlier import, so a file is followed by its GUID.</summary>
        public void Replace(AppetiteBrain asset) => reimported[asset.guid] = asset;

        public AppetiteBrain? Newest(AppetiteBrain? asset) =>
            asset?.guid is string guid && reimported.TryGetValue(guid, out var newest) ? newest : asset;

        /// <summary>The crowd's name for the brain, or null if it has never been free of mistakes.</summary>
        public string? Find(AppetiteBrain? asset, Overrides overrides, Object owner)
        {
            var basis = Find(asset, new List<AppetiteBrain>());
            var layer = overrides.ToToml();
            // The name comes from the overrides' contents, so that a thousand copies of a prefab share one brain.
            return basis == null || layer == "" ? basis : Build($"{basis} #{StableId.Of(layer):x}", basis, "", layer, owner);
        }

        /// <summary>Removes the unused brains whose names a save may have given to another asset.</summary>
        public void RemoveAmbiguous()
        {
            foreach (var name in lastTried.Keys.Where(names.IsAmbiguous).Except(crowd.Agents.Select(agent => agent.Brain.Name)).ToList())
            {
                lastTried.Remove(name);
                if (crowd.HasBrain(name)) crowd.RemoveBrain(name);
            }
        }

        /// <summary>Warns, once, of each grid that does not lie on the ground of an agent's world.</summary>
        public void CheckGrids(string brain, bool is2D, Object owner)
        {
            var ground = is2D ? "xy" : "xz";
            foreach (var kind in crowd.GetBrain(brain).Kinds)
            {
                if (kind.Grid == null || kind.Grid.Plane == ground) continue;
                var warning = $"the grid `{kind.Name}` {(is2D ? "runs into the screen in a 2D world" : "stands upright in a 3D world, where y is up")}. "
                    + $"Write plane = \"{ground}\" under [targets.{kind.Name}], or if the game is {(is2D ? "3D" : "2D")}, say so in the agent's Facing.";
                if (reported.Add((brain, warning))) Debug.LogWarning(ConsoleText.Plain($"{brain}: {warning}"), owner);
            }
        }

        string? Find(AppetiteBrain? asset, List<AppetiteBrain> visited)
        {
            asset = Newest(asset);
            if (asset == null) return null;
            var name = names.Of(asset);
            if (visited.Contains(asset)) return Report(name, "it is its own basis", asset);
            if (asset.mistakes != "") return crowd.HasBrain(name) ? name : Report(name, asset.mistakes, asset);

            visited.Add(asset);
            var basis = Find(asset.basis, visited);
            if (basis == null && Newest(asset.basis) != null) return null;
            return Build(name, basis, asset.text, asset.overrides.ToToml(), asset);
        }

        string? Build(string name, string? basis, string text, string overrides, Object owner)
        {
            var basisBrain = basis == null ? null : crowd.GetBrain(basis);
            var sources = (basisBrain?.Toml, text, overrides);
            if (!lastTried.TryGetValue(name, out var last) || last != sources)
            {
                lastTried[name] = sources;
                try
                {
                    using var written = basisBrain == null ? Brain.Parse(text) : basisBrain.WithLayer(text);
                    using var overridden = written.WithLayer(overrides);
                    using var named = overridden.WithName(name);
                    Install(named);
                }
                catch (AppetiteException refusal)
                {
                    Report(name, refusal.Message, owner);
                }
            }
            return crowd.HasBrain(name) ? name : null;
        }

        void Install(Brain brain)
        {
            if (crowd.HasBrain(brain.Name)) crowd.Reload(brain);
            else crowd.AddBrain(brain);
            // Targets wait for a brain that declares their kind.
            if (brain.Kinds.Count(kind => kinds.Add(kind.Name)) > 0) AppetiteWorld.RefreshAll();
        }

        /// <summary>Logs a mistake once, however many agents meet it.</summary>
        string? Report(string name, string mistake, Object owner)
        {
            if (reported.Add((name, mistake))) Debug.LogError(ConsoleText.Plain($"{name}: {mistake}"), owner);
            return null;
        }
    }
}
