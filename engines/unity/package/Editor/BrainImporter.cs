#nullable enable
using System;
using System.IO;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Appetite
{
    /// <summary>Makes a brain file into an <see cref="AppetiteBrain"/>, with its includes merged in.</summary>
    /// <remarks>Unity allows one importer for each extension, so for other TOML files this importer is only a choice.</remarks>
    [ScriptedImporter(2, new[] { "brain.toml" }, new[] { "toml" })]
    public sealed class BrainImporter : ScriptedImporter
    {
        const string ScriptLoad = "Appetite/ScriptLoad";

        /// <inheritdoc/>
        public override void OnImportAsset(AssetImportContext context)
        {
            // Unity imports a moved file again only if it depends on its own path, as its name and its includes do.
            context.DependsOnSourceAsset(context.assetPath);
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
            asset.guid = AssetDatabase.AssetPathToGUID(context.assetPath);
            try
            {
                using var brain = Brain.Parse(text, context.assetPath, path => Include(context, path));
                asset.text = brain.Toml;
            }
            catch (AppetiteException refusal)
            {
                // Unity keeps an import's result, and would keep this one after the native library has been mended.
                if (refusal.Status == Status.System) context.DependsOnCustomDependency(ScriptLoad);
                asset.mistakes = refusal.Message;
                context.LogImportError(ConsoleText.Plain(refusal.Message), asset);
            }
            return asset;
        }

        /// <summary>Has the files that were imported without the native library tried again, whenever Unity starts or compiles.</summary>
        [InitializeOnLoadMethod]
        static void RetryFailedImports()
        {
            if (!AssetDatabase.IsAssetImportWorkerProcess())
                AssetDatabase.RegisterCustomDependency(ScriptLoad, Hash128.Compute(Guid.NewGuid().ToString()));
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
