#nullable enable
using System;
using UnityEditor;

namespace Appetite
{
    /// <summary>Hands each newly imported brain to the running game.</summary>
    internal sealed class BrainReloader : AssetPostprocessor
    {
        static void OnPostprocessAllAssets(string[] imported, string[] deleted, string[] moved, string[] movedFrom)
        {
            foreach (var path in imported)
            {
                if (!path.EndsWith(".toml", StringComparison.OrdinalIgnoreCase)) continue;
                var asset = AssetDatabase.LoadAssetAtPath<AppetiteBrain>(path);
                if (asset != null) AppetiteWorld.Reimported(asset);
            }
        }
    }
}
