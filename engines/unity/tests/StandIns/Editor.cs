#nullable disable
using System;
using System.IO;
using StandIns;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public class Editor : ScriptableObject
    {
        public Object target { get; set; }

        public virtual void OnInspectorGUI() { }
        public virtual bool RequiresConstantRepaint() => false;
        public bool DrawDefaultInspector() => false;
    }

    [AttributeUsage(AttributeTargets.Class)]
    public class CustomEditor : Attribute { public CustomEditor(Type inspectedType) { } }

    public sealed class CanEditMultipleObjects : Attribute { }

    public enum GizmoType { Selected = 4 }

    public sealed class DrawGizmo : Attribute { public DrawGizmo(GizmoType gizmo) { } }

    public static class EditorStyles
    {
        public static GUIStyle label { get; } = new();
    }

    public static class EditorGUILayout
    {
        public static void Space() { }
        public static void LabelField(string label, GUIStyle style) => Engine.Draw(default, label, style);
        public static void HelpBox(string message, MessageType type) => Engine.Draw(default, message, new GUIStyle());
        public static Rect GetControlRect() => default;
    }

    public enum MessageType { None, Info, Warning, Error }

    public static class EditorGUI
    {
        public static int indentLevel { get; set; }

        public static void ProgressBar(Rect position, float value, string text) => Engine.Draw(new Rect(0, 0, value, 0), text, new GUIStyle());
    }

    public class AssetPostprocessor { }

    [AttributeUsage(AttributeTargets.Method)]
    public class InitializeOnLoadMethodAttribute : Attribute { }

    public static class AssetDatabase
    {
        public static T LoadAssetAtPath<T>(string assetPath) where T : Object => Project.Assets.TryGetValue(assetPath, out var asset) ? asset as T : null;
        public static string AssetPathToGUID(string path) => Project.Guids.TryGetValue(path, out var guid) ? guid : "";
        public static bool IsAssetImportWorkerProcess() => false;
        public static void RegisterCustomDependency(string dependency, Hash128 hashOfValue) => Project.Register(dependency, hashOfValue);
    }

    public static class FileUtil
    {
        public static string GetPhysicalPath(string logicalPath) => Path.Combine(Project.Folder, logicalPath);
    }
}

namespace UnityEditor.AssetImporters
{
    [AttributeUsage(AttributeTargets.Class)]
    public class ScriptedImporterAttribute : Attribute
    {
        public ScriptedImporterAttribute(int version, string[] exts, string[] overrideExts) => fileExtensions = exts;

        public string[] fileExtensions { get; }
    }

    public abstract class ScriptedImporter : Object
    {
        public abstract void OnImportAsset(AssetImportContext ctx);
    }

    public class AssetImportContext
    {
        Object added;

        internal AssetImportContext(string path) => assetPath = path;

        public string assetPath { get; }
        public Object mainObject { get; private set; }

        public void AddObjectToAsset(string identifier, Object obj) => added = obj;
        public void SetMainObject(Object obj) => mainObject = obj == added ? obj : throw new ArgumentException("It was not added.");
        public void DependsOnSourceAsset(string path) => Project.Dependencies.Add((assetPath, path));
        public void DependsOnCustomDependency(string dependency) => Project.Dependencies.Add((assetPath, dependency));
        public void LogImportError(string msg, Object obj) => Engine.Errors.Add(msg);
    }
}
