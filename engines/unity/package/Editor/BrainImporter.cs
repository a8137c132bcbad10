#nullable enable
using System.IO;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Appetite
{
    /// <summary>Makes a brain file into an <see cref="AppetiteBrain"/>, with its includes merged in.</summary>
    [ScriptedImporter(1, "toml")]
    public sealed class BrainImporter : ScriptedImporter
    {
        /// <summary>Off for a file that is only ever included, or is no brain at all. It is then imported as text.</summary>
        [Tooltip("Turn this off for a file that is only ever included, or is no brain at all. It is then imported as text.")]
        public bool wholeBrain = true;

        /// <inheritdoc/>
        public override void OnImportAsset(AssetImportContext context)
        {
            var text = File.ReadAllText(FileUtil.GetPhysicalPath(context.assetPath));
            var asset = wholeBrain ? Import(context, text) : (Object)new TextAsset(text);
            context.AddObjectToAsset("main", asset);
            context.SetMainObject(asset);
        }

        /// <summary>A broken file still makes an asset, so that scenes keep their references to it.</summary>
        static AppetiteBrain Import(AssetImportContext context, string text)
        {
            var asset = ScriptableObject.CreateInstance<AppetiteBrain>();
            asset.path = context.assetPath;
            try
            {
                using var brain = Brain.Parse(text, context.assetPath, path => Include(context, path));
                asset.text = brain.Toml;
            }
            catch (AppetiteException refusal)
            {
                asset.mistakes = refusal.Message;
                context.LogImportError(ConsoleText.Plain(refusal.Message), asset);
            }
            return asset;
        }

        static string? Include(AssetImportContext context, string path)
        {
            // Even if it is missing, so that making it mends the brain.
            context.DependsOnSourceAsset(path);
            var file = FileUtil.GetPhysicalPath(path);
            return File.Exists(file) ? File.ReadAllText(file) : null;
        }
    }
}
