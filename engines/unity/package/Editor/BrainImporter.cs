#nullable enable
using System.IO;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Appetite
{
    /// <summary>Makes a brain file into an <see cref="AppetiteBrain"/>, with its includes merged in.</summary>
    /// <remarks>Unity allows one importer for each extension, so for other TOML files this importer is only a choice.</remarks>
    [ScriptedImporter(1, new[] { "brain.toml" }, new[] { "toml" })]
    public sealed class BrainImporter : ScriptedImporter
    {
        /// <inheritdoc/>
        public override void OnImportAsset(AssetImportContext context)
        {
            var text = File.ReadAllText(FileUtil.GetPhysicalPath(context.assetPath));
            var asset = Import(context, text);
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
            // A missing file is a dependency too, so that creating the file mends the brain.
            context.DependsOnSourceAsset(path);
            var file = FileUtil.GetPhysicalPath(path);
            return File.Exists(file) ? File.ReadAllText(file) : null;
        }
    }
}
