#nullable enable
using UnityEngine;

namespace Appetite
{
    /// <summary>A brain that agents share: an imported file, or an asset that varies another brain.</summary>
    [CreateAssetMenu(menuName = "Appetite/Brain")]
    public sealed class AppetiteBrain : ScriptableObject
    {
        /// <summary>The brain that this one is laid over, if any.</summary>
        [Tooltip("The brain that this one is laid over, if any.")]
        public AppetiteBrain? basis;

        /// <summary>Anything that a brain file may hold, except includes.</summary>
        [TextArea(3, 30), Tooltip("Anything that a brain file may hold, except includes.")]
        public string text = "";

        /// <summary>Laid over <see cref="text"/>.</summary>
        public Overrides overrides = new();

        /// <summary>The file that the brain was imported from, or empty.</summary>
        [SerializeField, HideInInspector] internal string path = "";

        /// <summary>That file's GUID, which a move does not change.</summary>
        [SerializeField, HideInInspector] internal string guid = "";

        /// <summary>What is wrong with that file, or empty.</summary>
        [SerializeField, HideInInspector] internal string mistakes = "";

        /// <summary>Call this after changing the asset from code. Agents get the new brain before the next tick.</summary>
        public void Refresh() => AppetiteWorld.RefreshAll();

        void OnValidate() => Refresh();
    }
}
