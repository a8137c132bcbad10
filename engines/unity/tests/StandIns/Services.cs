#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using StandIns;

namespace UnityEngine
{
    public static class Time
    {
        public static float timeScale { get; set; } = 1;
        public static float deltaTime { get; internal set; }
        public static float unscaledTime { get; internal set; }
    }

    public static class Application
    {
        public static event Action quitting;

        public static bool isPlaying { get; internal set; }

        internal static void RaiseQuitting() => quitting?.Invoke();
    }

    public enum EventType { Repaint = 7, Layout = 8 }

    public sealed class Event
    {
        public static Event current { get; } = new();
        public EventType type { get; set; }
    }

    public static class Debug
    {
        public static void Log(object message) { }
        public static void LogWarning(object message) => Engine.Warnings.Add(message.ToString());
        public static void LogWarning(object message, Object context) => LogWarning(message);
        public static void LogError(object message, Object context) => Engine.Errors.Add(message.ToString());
        public static void LogException(Exception exception) => Engine.Errors.Add(exception.ToString());
        public static void LogException(Exception exception, Object context) => LogException(exception);
    }

    public sealed class Gizmos
    {
        internal static readonly List<(Vector3 from, Vector3 to, Color color)> Lines = new();

        public static Color color { get; set; }

        public static void DrawLine(Vector3 from, Vector3 to) => Lines.Add((from, to, color));
        public static void DrawWireSphere(Vector3 center, float radius) { }
    }

    public static class Resources
    {
        public static T[] LoadAll<T>(string path) where T : Object =>
            Project.Assets.Where(asset => asset.Key.Contains($"/Resources/{path}/")).Select(asset => asset.Value).OfType<T>().ToArray();
    }

    public struct Hash128
    {
        internal string Data;

        public static Hash128 Compute(string data) => new() { Data = data };
    }

    public static class Screen
    {
        public static int height => 600;
    }

    public class GUIContent
    {
        public GUIContent(string text) => this.text = text;

        public string text { get; set; }
    }

    public sealed class GUIStyle
    {
        public GUIStyle() { }
        public GUIStyle(GUIStyle other) => richText = other.richText;

        // The worst case: a skin may turn it on.
        public bool richText { get; set; } = true;
        public bool wordWrap { get; set; }

        public Vector2 CalcSize(GUIContent content) => new(100, 10 * content.text.Split('\n').Length);
    }

    public sealed class GUISkin
    {
        public GUIStyle box { get; } = new();
    }

    public static class GUI
    {
        public static GUISkin skin => Engine.Drawn != null ? new() : throw new ArgumentException("You can only call GUI functions from inside OnGUI.");

        public static void Box(Rect position, GUIContent content, GUIStyle style) => Engine.Draw(position, content.text, style);
    }
}
