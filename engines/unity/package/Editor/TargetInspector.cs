#nullable enable
using UnityEditor;
using UnityEngine;

namespace Appetite
{
    /// <summary>A target's fields and, in play mode, whether agents know of it.</summary>
    [CustomEditor(typeof(AppetiteTarget)), CanEditMultipleObjects]
    internal sealed class TargetInspector : Editor
    {
        public override bool RequiresConstantRepaint() => Application.isPlaying;

        public override void OnInspectorGUI()
        {
            DrawDefaultInspector();
            if (!Application.isPlaying) return;
            var known = ((AppetiteTarget)target).Target;
            if (known != null) EditorGUILayout.HelpBox($"Claims: {known.GetClaimants().Count}", MessageType.None);
            else if (AppetiteWorld.LibraryFailure is string failure) EditorGUILayout.HelpBox(failure, MessageType.Error);
            else EditorGUILayout.HelpBox("Not in the crowd: it is disabled, or no agent's brain declares its kind.", MessageType.Warning);
        }
    }
}
